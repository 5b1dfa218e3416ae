// The end of a deal, with the cards that each took, and the end of a match.

import { face, signed, sorted } from "./cards.js";
import { chart } from "./chart.js";
import { button, icon } from "./controls.js";
import { classes, el } from "./dom.js";
import { avatar, sides } from "./faces.js";
import { t } from "./labels.js";
import { openLastTrick } from "./last-trick.js";
import { send } from "./link.js";
import { figure, gained, mark, moon, openScores } from "./scores.js";
import { isOnline, ownSeat, state } from "./state.js";

const CONFETTI = 36;

export function summaryView() {
  const { phase } = state.table;
  const result = state.results.at(-1);
  if (phase === "over") return endOfMatch(result);
  return phase === "between" && result && endOfDeal(result);
}

function takenBy(side, result) {
  const cards = sorted(side.flatMap((seat) => result.taken[seat]));
  // The costly ones last, where they lie on top and show whole.
  const weight = (card) => (card[1] === "H" ? 0 : Math.abs(state.rules.values[card]));
  return cards.length > 0 && el("div", { class: "taken" }, cards.sort((a, b) => weight(a) - weight(b)).map((card) =>
    el("span", { class: classes({ heavy: weight(card) }), "data-card": card }, face(card))));
}

function standings(result, withCards) {
  const { seats, you, winners } = state.table;
  const score = ([seat]) => seats[seat]?.score ?? 0;
  return el("ol", { class: "standings" }, sides().sort((a, b) => score(a) - score(b)).map((side) =>
    el("li", { class: classes({ own: side.includes(you), winner: winners.includes(side[0]) }) },
      el("span", { class: "together" }, side.map(avatar)),
      el("span", { class: "who" }, side.map((seat) => el("bdi", {}, state.words.names[seat]))),
      result && el("small", {}, signed(gained(result, side[0]))),
      el("b", {}, figure(score(side))),
      withCards && takenBy(side, result))));
}

function story(result) {
  const queen = result.taken.findIndex((cards) => cards.includes("QS"));
  return [
    result.moon ? el("p", { class: "lead" }, moon(), result.moon)
      : queen >= 0 && el("p", {}, t("tookQueen", { name: result.names[queen] })),
    !result.verified && el("p", { class: "fine" }, mark(result), result.verdict),
  ];
}

const panel = (look, body, buttons) =>
  el("section", { id: look, class: "panel" }, el("div", { class: "scroll" }, body), el("div", { class: "row" }, buttons));

const endOfDeal = (result) =>
  panel("end-of-deal", [el("div", { class: "outcome" }, story(result)), standings(result, true)], [
    button(t("lastTrick"), openLastTrick),
  ]);

// The same at each redraw, so that no piece jumps.
const confetti = () =>
  el("div", { id: "confetti", "aria-hidden": true }, Array.from({ length: CONFETTI }, (_, piece) =>
    el("i", { style: `left:${(piece * 37) % 100}%;background:var(--seat-${piece % 6});animation-delay:${(piece * 173) % 2200}ms;--spin:${(piece % 7) - 3}turn` })));

function endOfMatch(result) {
  const { winners, rematch } = state.table;
  const asked = rematch.includes(ownSeat()?.name);
  return [
    panel("end-of-match", [
      el("div", { class: "outcome" },
        el("div", { class: "podium" }, icon("crown"), el("span", { class: "together" }, winners.map(avatar))),
        el("h2", {}, state.words.status)),
      standings(result, false),
      chart(),
      result && el("div", { class: "outcome" },
        el("h3", {}, t("deal", { number: state.results.length })), story(result)),
      result && standings(result, true),
    ], [
      button(t("scores"), openScores),
      ownSeat() && isOnline() && button(t("rematch"), () => send("Rematch"), asked ? "" : "primary"),
      rematch.length > 0 && el("p", { class: "fine" }, t("wantRematch", { names: rematch.join(", ") })),
    ]),
    confetti(),
  ];
}
