// What is known about one seat, and what the guest can do about it.

import { button, choice } from "./controls.js";
import { el } from "./dom.js";
import { avatar, isAwaited } from "./faces.js";
import { named, t } from "./labels.js";
import { send } from "./link.js";
import { andClose, openSheet } from "./sheet.js";
import { isFree, state } from "./state.js";

export const isPartner = (index) => index !== state.table.you && state.rules.sides[index].includes(state.table.you);

/** Only its holder knows who has the opening card. */
function mayBeAwaited(index) {
  return isAwaited(index) || (state.table.phase === "play" && state.table.deal?.turn === null);
}

function canSit(index) {
  const { you, queued, phase, seats } = state.table;
  return you === null && !queued && phase !== "over" && isFree(seats[index]);
}

export function facts(index) {
  const { seats, you, deal, phase } = state.table;
  const seat = seats[index];
  if (!seat) return [];
  return [
    index === you ? t("you") : isPartner(index) && t("partner"),
    !seat.person && `${t("bot")} · ${t(`level.${seat.level}`)}`,
    seat.phone && t("phone"),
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

export function openSeat(index) {
  openSheet(() => state.words.names[index], () => {
    const { seats, you, phase, creator, chair_levels } = state.table;
    if (index >= seats.length) return null;
    const seat = seats[index];
    const arranging = phase === "waiting" && you !== null && index !== you;
    return [
      seat && el("div", { class: "about" },
        avatar(index), el("ul", { class: "chips" }, facts(index).map((fact) => el("li", {}, fact)))),
      seat?.keeper && el("p", {}, t("keeper", { name: seat.keeper })),
      seat?.claimed_by && el("p", {}, t("claimed", { name: seat.claimed_by })),
      arranging && !seat?.person && [
        el("h3", {}, t("botLevel")),
        choice(t("botLevel"), named("level"), chair_levels[index],
          (level) => send("SetBot", { seat: index, level })),
      ],
      arranging && act(seat ? "swap" : "sitHere", "SwapSeats", { first: you, second: index }),
      canSit(index) && act("sitHere", "Sit", { seat: index }, "primary"),
      seat?.person && index !== you && mayBeAwaited(index) && act("nudge", "Nudge", { seat: index }),
      creator && seat?.person && index !== you &&
        act("sendAway", "SendAway", { seat: index }, "danger"),
    ];
  });
}

/** For a latecomer: the bots, each with the score that comes with its seat. */
export function openFreeSeats() {
  openSheet("sit", () => [
    el("p", {}, t("replace")),
    state.table.seats.map((seat, index) => canSit(index) && button(
      [avatar(index), el("bdi", {}, state.words.names[index]), el("b", {}, seat?.score ?? 0)],
      andClose(() => send("Sit", { seat: index })), "line", { id: `free-${index}` })),
  ]);
}
