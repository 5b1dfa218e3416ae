// A name plate for each seat, and the sheet that a tap on one opens.

import { signed } from "./cards.js";
import { button, choice, icon } from "./controls.js";
import { byId, classes, el, patch } from "./dom.js";
import { t } from "./labels.js";
import { send } from "./link.js";
import { andClose, openSheet } from "./sheet.js";
import { isFree, state } from "./state.js";

const LEVELS = ["easy", "normal", "expert"];

/** Partners share a colour. */
export const colourOf = (index) => `var(--seat-${state.rules.sides[index][0]})`;

export function avatar(index) {
  const seat = state.table.seats[index];
  const initial = seat && (/[\p{L}\p{N}\p{Emoji_Presentation}]/u.exec(seat.name)?.[0] ?? "?");
  return el("span", { class: "avatar", style: `--seat:${colourOf(index)}`, "aria-hidden": true },
    !seat ? icon("plus") : seat.bot ? icon("bot") : initial);
}

function isAwaited(index) {
  const { deal, phase } = state.table;
  return phase === "pass" ? deal?.passed[index] === false : phase === "play" && deal?.turn === index;
}

/** Only its holder knows who has the opening card. */
function mayBeAwaited(index) {
  return isAwaited(index) || (state.table.phase === "play" && state.table.deal?.turn === null);
}

function canSit(index) {
  const { you, queued, phase, seats } = state.table;
  return you === null && !queued && phase !== "over" && isFree(seats[index]);
}

function facts(index) {
  const { seats, you, deal, phase } = state.table;
  const seat = seats[index];
  if (!seat) return [];
  return [
    index === you ? t("you") : state.rules.sides[index].includes(you) && t("partner"),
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

export function drawPlates(camera) {
  patch(byId("plates"), state.table.seats.map((_, index) => plate(index, camera)));
}

function plate(index, camera) {
  const { seats, you, deal, phase } = state.table;
  const seat = seats[index];
  const { x, y } = camera.plateAt(index);
  const inviting = !seat && you === null;
  const name = inviting ? t("sitHere") : state.words.names[index];
  const points = phase === "play" || phase === "audit" ? deal?.points[index] : 0;
  return el("button", {
    type: "button",
    class: classes({
      plate: true, wide: camera.sideways || index === camera.bottom, own: index === you,
      empty: !seat, inviting, away: seat?.away, awaited: phase === "play" && isAwaited(index),
    }),
    style: `left:${x}px;top:${y}px`,
    "aria-label": [name, ...facts(index)].join(", "),
    onclick: inviting ? () => send("Sit", { seat: index }) : () => openSeat(index),
  },
  el("span", { class: "portrait" },
    fan(index === you ? 0 : (deal?.counts[index] ?? 0)), avatar(index), badge(index)),
  el("span", { class: "tag" },
    el("bdi", { class: "name" }, name),
    el("span", { class: "figures" },
      phase === "waiting" ? el("small", {}, chairNote(index)) : el("b", {}, seat?.score ?? 0),
      points ? el("span", { class: points > 0 ? "cost" : "gain" }, signed(points)) : null)));
}

function chairNote(index) {
  const { seats, you, chair_levels } = state.table;
  if (index === you) return t("you");
  return !seats[index]?.person && you !== null && t(`level.${chair_levels[index] ?? "normal"}`);
}

function fan(count) {
  const step = Math.min(13, 130 / count);
  return el("span", { class: "fan" }, Array.from({ length: count }, (_, index) =>
    el("i", { style: `transform:rotate(${(index - (count - 1) / 2) * step}deg)` })));
}

function badge(index) {
  const { seats, deal, phase, winners } = state.table;
  const sign = (winners.includes(index) && "crown") || (seats[index]?.away && "away") ||
    (phase === "pass" && deal?.passed[index] && "check");
  return sign && el("span", { class: `badge ${sign}` }, icon(sign));
}

const act = (label, intent, fields, look) =>
  button(t(label), andClose(() => send(intent, fields)), look);

function openSeat(index) {
  openSheet(() => state.words.names[index], () => {
    const { seats, you, phase, creator, chair_levels } = state.table;
    const seat = seats[index];
    const arranging = phase === "waiting" && you !== null && index !== you;
    const levels = Object.fromEntries(LEVELS.map((level) => [level, t(`level.${level}`)]));
    return [
      seat && el("ul", { class: "chips" }, facts(index).map((fact) => el("li", {}, fact))),
      seat?.keeper && el("p", {}, t("keeper", { name: seat.keeper })),
      seat?.claimed_by && el("p", {}, t("claimed", { name: seat.claimed_by })),
      arranging && !seat?.person && [
        el("h3", {}, t("botLevel")),
        choice(t("botLevel"), levels, chair_levels[index],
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
      andClose(() => send("Sit", { seat: index })), "line")),
  ]);
}
