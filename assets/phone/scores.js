// The scores: the sheet by deal, and the summary after a deal or a match.

import { printed, signed, sorted } from "./cards.js";
import { button, icon } from "./controls.js";
import { byId, classes, el, patch, svg } from "./dom.js";
import { t } from "./labels.js";
import { send } from "./link.js";
import { avatar, colourOf } from "./plates.js";
import { openSheet } from "./sheet.js";
import { change, ownSeat, state } from "./state.js";

const DASHES = ["", "7 3", "2 3", "9 3 2 3", "4 4", "12 4"];

let opened = null; // the deal whose hands are shown

const gained = (result, seat) => result.scores[seat] - result.before[seat];
const moon = (alt = "") => el("img", { class: "emote", src: "emotes/moon.svg", alt });
const mark = ({ verified }) =>
  el("span", { class: verified ? "good" : "bad", role: "img",
    "aria-label": t(verified ? "verified" : "unverified") }, icon(verified ? "check" : "warning"));

export function openScores() {
  opened = null;
  openSheet("scores", () => {
    const { seats } = state.table;
    const { names } = state.words;
    if (!state.results.length) return el("p", {}, t("noScores"));
    return [
      el("table", { class: "score-sheet" },
        el("thead", {}, el("tr", {},
          el("th", {}, el("span", { class: "unseen" }, t("dealColumn"))),
          names.map((name, seat) => el("th", { scope: "col" }, avatar(seat), el("bdi", {}, name))))),
        el("tbody", {}, state.results.map(dealRows)),
        el("tfoot", {}, el("tr", {},
          el("th", { scope: "row", "aria-label": t("total") }, "Σ"),
          seats.map((seat) => el("td", {}, seat?.score ?? 0))))),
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
      result.scores.map((_, seat) => el("td", { class: gained(result, seat) ? "" : "nil" },
        seat === result.shooter && moon(result.moon), String(gained(result, seat)).replace("-", "−")))),
    opened === index && el("tr", { class: "details" },
      el("td", { colspan: result.scores.length + 1 },
        el("p", {}, `${result.moon} ${result.verdict}`),
        result.hands.map((hand, seat) => hand && [
          el("bdi", {}, state.words.names[seat]),
          el("p", { class: "open-hand" }, sorted(hand).map((card) => el("span", {
            class: classes({ red: "DH".includes(card[1]), gave: result.passes[seat]?.includes(card) }),
          }, printed(card)))),
        ]))),
  ];
}

/** One seat of each side. */
const sides = () => state.rules.sides.filter((side, seat) => side[0] === seat);

function chart() {
  if (state.results.length < 2) return null;
  const totals = [state.results[0].before, ...state.results.map((result) => result.scores)];
  const [low, high] = [Math.min(0, ...totals.flat()), Math.max(1, ...totals.flat())];
  const x = (deal) => 30 + (deal / (totals.length - 1)) * 262;
  const y = (score) => 82 - ((score - low) / (high - low)) * 74;
  return svg("svg", { class: "chart", viewBox: "0 0 300 90", role: "img", "aria-label": t("chart") },
    [0, high].map((score) => [
      svg("path", { class: "rule", d: `M30 ${y(score)}H292` }),
      svg("text", { x: 24, y: y(score) + 3.5 }, score),
    ]),
    sides().map(([seat]) => svg("polyline", {
      style: `stroke:${colourOf(seat)}`,
      "stroke-dasharray": DASHES[seat] || null,
      points: totals.map((scores, deal) => `${x(deal)},${y(scores[seat])}`).join(" "),
    })));
}

function standings(result) {
  const { seats, you, winners } = state.table;
  const score = ([seat]) => seats[seat]?.score ?? 0;
  return el("ol", { class: "standings" }, sides().sort((a, b) => score(a) - score(b)).map((side) =>
    el("li", { class: classes({ own: side.includes(you), winner: winners.includes(side[0]) }) },
      avatar(side[0]),
      el("bdi", {}, side.map((seat) => state.words.names[seat]).join(" + ")),
      winners.includes(side[0]) && icon("crown"),
      result && el("small", {}, signed(gained(result, side[0]))),
      el("b", {}, score(side)))));
}

export function drawSummary() {
  const { phase, rematch } = state.table;
  const result = state.results.at(-1);
  const over = phase === "over";
  const asked = rematch.includes(ownSeat()?.name);
  patch(byId("summary"), (over || (phase === "between" && result)) &&
    el("section", { class: classes({ panel: true, over }) },
      el("div", { class: "outcome" },
        over ? el("span", { class: "trophy" }, icon("crown")) : result.moon && moon(),
        el("h2", {}, over ? state.words.status : t("deal", { number: state.results.length })),
        result?.moon && el("p", { class: "lead" }, result.moon),
        result && (!over || !result.verified) && el("p", { class: "fine" },
          mark(result), result.verified ? t("verified") : result.verdict),
        over && chart()),
      standings(result),
      over && el("div", { class: "row" },
        ownSeat() && state.link === "open" && !state.deserted &&
          button(t("rematch"), () => send("Rematch"), asked ? "" : "primary"),
        button(t("scores"), openScores),
        rematch.length > 0 &&
          el("p", { class: "fine" }, t("wantRematch", { names: rematch.join(", ") })))));
}
