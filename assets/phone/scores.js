// The score sheet: a row for each deal, and a column for each player or team.

import { printed, sorted } from "./cards.js";
import { chart } from "./chart.js";
import { icon } from "./controls.js";
import { classes, el } from "./dom.js";
import { avatar, shortName, sides } from "./faces.js";
import { t } from "./labels.js";
import { openSheet } from "./sheet.js";
import { change, state } from "./state.js";

let opened = null; // the deal whose hands are shown

export const gained = (result, seat) => result.scores[seat] - result.before[seat];

export const moon = (alt = "") => el("img", { class: "emote", src: "emotes/moon.svg", alt });

export const figure = (number) => String(number).replace("-", "−");

export const mark = ({ verified }) =>
  el("span", { class: verified ? "good" : "bad", role: "img",
    "aria-label": t(verified ? "verified" : "unverified") }, icon(verified ? "shield" : "warning"));

export function openScores() {
  opened = null;
  openSheet("scores", () => {
    if (!state.results.length) return el("p", {}, t("noScores"));
    return [
      el("table", { class: "score-sheet", style: `--room:${17 / sides().length}rem` },
        el("thead", {}, el("tr", {},
          el("th", {}, el("span", { class: "unseen" }, t("dealColumn"))),
          sides().map((side) => el("th", { scope: "col" },
            el("span", { class: "together" }, side.map(avatar)), side.map(shortName))))),
        el("tbody", {}, state.results.map(dealRows)),
        el("tfoot", {}, el("tr", {},
          el("th", { scope: "row", "aria-label": t("total") }, "Σ"),
          sides().map(([seat]) => el("td", {}, figure(state.table.seats[seat]?.score ?? 0)))))),
      el("p", { class: "fine" }, t("tapDeal")),
      chart(),
    ];
  });
}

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
        side.includes(result.shooter) && moon(result.moon), figure(gained(result, side[0]))))),
    opened === index && el("tr", { class: "details" }, el("td", { colspan: sides().length + 1 }, details(result))),
  ];
}

const details = (result) => [
  el("p", {}, `${result.moon} ${result.verdict}`),
  result.hands.map((hand, seat) => hand && [
    el("bdi", {}, result.names[seat]),
    el("p", { class: "open-hand" }, sorted(hand).map((card) => el("span", {
      class: classes({ red: "DH".includes(card[1]), gave: result.passes[seat]?.includes(card) }),
    }, printed(card)))),
  ]),
];
