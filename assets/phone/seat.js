// What is known about one seat, and what the guest can do about it.

import { button, choice } from "./controls.js";
import { el } from "./dom.js";
import { avatar, isAwaited } from "./faces.js";
import { named, t } from "./labels.js";
import { send } from "./link.js";
import { askFirst, may } from "./offers.js";
import { openProfile } from "./profile.js";
import { andClose, openSheet } from "./sheet.js";
import { state } from "./state.js";

export const isPartner = (index) => index !== state.table.you && state.rules.sides[index].includes(state.table.you);

export function facts(index) {
  const { seats, you, deal, phase } = state.table;
  const seat = seats[index];
  if (!seat) return [];
  return [
    index === you ? t("you") : isPartner(index) && t("partner"),
    !seat.person && `${t("bot")} · ${t(`level.${seat.level}`)}`,
    seat.phone && t("phone"),
    seat.ready && t("ready"),
    seat.away && t("away"),
    seat.person && seat.bot && t("standIn"),
    phase !== "waiting" && `${t("score")}: ${seat.score}`,
    phase === "play" && deal && `${t("points")}: ${deal.points[index]}`,
    phase === "pass" && deal?.passed[index] && t("passed"),
    phase === "play" && isAwaited(index) && t("toPlay"),
  ].filter(Boolean);
}

const act = (label, intent, fields, look) =>
  button(t(label), andClose(() => send(intent, fields)), look);

const seatLine = (index, onclick, figure) =>
  button([avatar(index), el("bdi", {}, state.words.names[index]), figure], onclick, "line", { id: `line-${index}` });

function arranging(index) {
  const { seats, you } = state.table;
  const opposite = seats.findIndex((_, seat) => isPartner(seat));
  return [
    opposite >= 0 && index !== you && index !== opposite && seats[index] &&
      act("bePartner", "SwapSeats", { first: index, second: opposite }, "primary"),
    el("h3", {}, t("swapWith")),
    el("div", { class: "list" }, seats.map((seat, other) => other !== index && (seat || seats[index]) &&
      seatLine(other, andClose(() => send("SwapSeats", { first: index, second: other })), other === you && el("small", {}, t("you"))))),
  ];
}

function askToSendAway(index) {
  const { name } = state.table.seats[index];
  const question = () => may("send_away", index) && state.table.seats[index].name === name && t("sendAwaySure", { name });
  askFirst("sendAway", question, "cancel", () => act("sendAway", "SendAway", { seat: index }, "danger"));
}

export function openSeat(index) {
  openSheet(() => state.words.names[index], () => {
    const { seats, you, chair_levels } = state.table;
    if (index >= seats.length) return null;
    const seat = seats[index];
    return [
      seat && el("div", { class: "about" },
        avatar(index), el("ul", { class: "chips" }, facts(index).map((fact) => el("li", {}, fact)))),
      seat?.keeper && el("p", {}, t("keeper", { name: seat.keeper })),
      seat?.claimed_by && el("p", {}, t("claimed", { name: seat.claimed_by })),
      index === you && button(t("profile"), openProfile),
      may("sit", index) && act("sitHere", "Sit", { seat: index }, "primary"),
      may("nudge", index) && act("nudge", "Nudge", { seat: index }),
      may("set_bot", index) && [
        el("h3", {}, t("botLevel")),
        choice(t("botLevel"), named("level"), chair_levels[index], (level) => send("SetBot", { seat: index, level })),
      ],
      may("swap_seats") && arranging(index),
      may("send_away", index) && button(t("sendAway"), () => askToSendAway(index), "danger"),
    ];
  });
}

/** For a latecomer: the bots, each with the score that comes with its seat. */
export function openFreeSeats() {
  openSheet("sit", () => may("sit") && [
    el("p", {}, t("replace")),
    el("div", { class: "list" }, state.table.actions.sit.map((seat) =>
      seatLine(seat, andClose(() => send("Sit", { seat })), el("b", {}, state.table.seats[seat]?.score ?? 0)))),
  ]);
}
