// The score sheet: a row for each deal, and a column for each player or team.

import { printed, sorted } from "./cards.js";
import { chart } from "./chart.js";
import { icon } from "./controls.js";
import { classes, el } from "./dom.js";
import { standingsButton, tallyView } from "./evening.js";
import { avatar, shortName, sides } from "./faces.js";
import { t } from "./labels.js";
import { reviewButton } from "./review.js";
import { openSheet } from "./sheet.js";
import { change, state } from "./state.js";

let opened = null; // the deal whose hands are shown

export const gained = (result, seat) => result.scores[seat] - result.before[seat];

export const moon = (alt = "") => el("img", { class: "emote", src: "emotes/moon.svg", alt });

export const figure = (number) => String(number).replace("-", "−");

// Only a shuffle that others checked earns the shield.
export function mark({ verified, checked_by_others, verdict }) {
  const [look, sign] = !verified ? ["bad", "warning"] : checked_by_others ? ["good", "shield"] : ["alone", "check"];
  return el("span", { class: look, role: "img", "aria-label": verdict }, icon(sign));
}

const voidRows = (after) => state.voids.filter((deal) => deal.after === after).map(({ sentence }) =>
  el("tr", { class: "void" }, el("td", { colspan: sides().length + 1 }, sentence)));

const sheet = () => [
  el("table", { class: "score-sheet", style: `--room:${17 / sides().length}rem` },
    el("thead", {}, el("tr", {},
      el("th", {}, el("span", { class: "unseen" }, t("dealColumn"))),
      sides().map((side) => el("th", { scope: "col" },
        el("span", { class: "together" }, side.map(avatar)), side.map(shortName))))),
    el("tbody", {}, voidRows(0), state.results.map((result, index) => [dealRows(result, index), voidRows(index + 1)])),
    el("tfoot", {}, el("tr", {},
      el("th", { scope: "row", "aria-label": t("total") }, "Σ"),
      sides().map(([seat]) => el("td", {}, figure(state.table.seats[seat]?.score ?? 0)))))),
  el("p", { class: "fine" }, t("tapDeal")),
  chart(),
];

export function openScores() {
  opened = null;
  openSheet("scores", () => [
    state.results.length + state.voids.length ? sheet() : !state.tally.length && el("p", {}, t("noScores")),
    tallyView(),
    standingsButton(),
  ]);
}

/** Whoever played a deal in a seat that is another's now. */
const formerly = (result, side) =>
  side.map((seat) => result.names[seat] !== state.words.names[seat] && el("small", {}, result.names[seat]));

function dealRows(result, index) {
  const flip = () => {
    opened = opened === index ? null : index;
    change();
  };
  return [
    el("tr", { onclick: flip },
      el("th", { scope: "row" },
        el("button", { type: "button", "aria-expanded": opened === index }, index + 1, mark(result))),
      sides().map((side) => el("td", { class: gained(result, side[0]) ? "" : "nil" },
        side.includes(result.shooter) && moon(result.moon), figure(gained(result, side[0])), formerly(result, side)))),
    opened === index && el("tr", { class: "details" }, el("td", { colspan: sides().length + 1 }, details(result, index))),
  ];
}

const details = (result, index) => [
  reviewButton(index),
  el("p", {}, `${result.moon} ${result.verdict}`),
  result.hands.map((hand, seat) => hand && [
    el("bdi", {}, result.names[seat]),
    el("p", { class: "open-hand" }, sorted(hand).map((card) => el("span", {
      class: classes({ red: "DH".includes(card[1]), gave: result.passes[seat]?.includes(card) }),
    }, printed(card)))),
  ]),
  result.passes.some(Boolean) && el("p", { class: "fine" }, t("underlined")),
];
