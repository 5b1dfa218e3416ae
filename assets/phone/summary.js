// The end of a deal, with the cards that each took, and the end of a match.

import { chime } from "./alerts.js";
import { face, signed, sorted } from "./cards.js";
import { chart } from "./chart.js";
import { button, icon, iconButton } from "./controls.js";
import { classes, el } from "./dom.js";
import { standingsButton, tallyView } from "./evening.js";
import { avatar, sides } from "./faces.js";
import { t } from "./labels.js";
import { openLastTrick } from "./last-trick.js";
import { coachButtons } from "./learning.js";
import { offer } from "./offers.js";
import { reviewButton } from "./review.js";
import { figure, gained, mark, moon } from "./scores.js";
import { change, state } from "./state.js";

const CONFETTI = 36;

let celebrated = ""; // the table whose last deal the guest has finished looking at

export function summaryView() {
  const { id, phase } = state.table;
  const result = state.results.at(-1);
  if (state.coaching?.lesson) return null;
  if (phase === "over" && (celebrated === id || !result)) return endOfMatch();
  return (phase === "between" || phase === "over") && result && endOfDeal(result);
}

function takenBy(side, result) {
  const cards = sorted(side.flatMap((seat) => result.taken[seat]));
  // The costly ones last, where they lie on top and show whole.
  const weight = (card) => (card[1] === "H" ? 0 : Math.abs(state.rules.values[card]));
  return cards.length > 0 && el("div", { class: "taken" }, cards.sort((a, b) => weight(a) - weight(b)).map((card) =>
    el("span", { class: classes({ heavy: weight(card) }), "data-card": card }, face(card))));
}

function standings(result) {
  const { seats, you, winners } = state.table;
  const score = ([seat]) => seats[seat]?.score ?? 0;
  return el("ol", { class: "standings" }, sides().sort((a, b) => score(a) - score(b)).map((side) =>
    el("li", { class: classes({ own: side.includes(you), winner: winners.includes(side[0]) }) },
      el("span", { class: "together" }, side.map(avatar)),
      el("span", { class: "who" }, side.map((seat) => el("bdi", {}, state.words.names[seat]))),
      result && el("small", {}, signed(gained(result, side[0]))),
      el("b", {}, figure(score(side))),
      result && takenBy(side, result))));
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

function celebrate() {
  celebrated = state.table.id;
  chime([523, 659, 784, 1047]);
  change();
}

function wayOn() {
  if (state.table.phase === "over") return button(t("proceed"), celebrate, "primary", { id: "celebrate" });
  if (state.coaching) return coachButtons();
  return offer("proceed", "primary") || el("p", { class: "fine", role: "status" }, state.words.status);
}

const endOfDeal = (result) =>
  panel("end-of-deal", [
    el("div", { class: "outcome" }, story(result)),
    standings(result),
    result.verified && !state.coaching && el("details", { class: "fine" },
      el("summary", {}, mark(result), t("checked")), result.verdict),
  ], [
    iconButton("trick", t("lastTrick"), openLastTrick),
    reviewButton(state.results.length - 1),
    wayOn(),
  ]);

// The same at each redraw, so that no piece jumps.
const confetti = () =>
  el("div", { id: "confetti", "aria-hidden": true }, Array.from({ length: CONFETTI }, (_, piece) =>
    el("i", { style: `left:${(piece * 37) % 100}%;background:var(--seat-${piece % 6});animation-delay:${(piece * 173) % 2200}ms;--spin:${(piece % 7) - 3}turn` })));

const awards = () => state.awards.length > 0 &&
  el("ul", { class: "awards" }, state.awards.map(({ seat, title, reason }) =>
    el("li", {}, avatar(seat), el("span", {}, el("b", {}, title), reason))));

function nextMatch({ next_match }) {
  const { ready = [], started, you_ready } = next_match ?? {};
  const news = started ? t("nextStarted") : ready.length > 0 && t("readyAre", { names: ready.join(", ") });
  const rules = state.words.next_rules;
  return [
    rules && el("p", { id: "next-rules", class: "lead", role: "status" }, t("nextRules", { rules })),
    (news || you_ready) && el("p", { class: "fine", role: "status" }, news || t("ready")),
    offer("move_on", "quiet", (label) => (started ? t("toTheTable") : label)),
    offer("sit_out"),
    offer("unready"),
    offer("ready", "primary"),
  ];
}

const endOfMatch = () => [
  panel("end-of-match", [
    el("div", { class: "outcome victory" },
      el("div", { class: "podium" }, icon("crown"), el("span", { class: "together" }, state.table.winners.map(avatar))),
      el("h2", {}, state.words.status)),
    standings(),
    chart(),
    awards(),
    tallyView(),
    standingsButton(),
  ], state.coaching ? coachButtons() : nextMatch(state.table)),
  confetti(),
];
