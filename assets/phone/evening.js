// What outlasts a match: tonight's tally, and the household's standings.

import { button, icon, strip, waiting } from "./controls.js";
import { el } from "./dom.js";
import { portrait } from "./faces.js";
import { t } from "./labels.js";
import { send } from "./link.js";
import { openSheet } from "./sheet.js";
import { isOnline, state } from "./state.js";

const person = ({ picture, name }) =>
  el("th", { scope: "row" }, el("div", {},
    el("span", { class: "avatar" }, portrait(picture)),
    el("bdi", {}, name)));

const ranking = (title, headings, rows) =>
  el("table", { class: "ranking" },
    el("thead", {}, el("tr", {}, el("th", {}, title), headings.map((heading) => el("th", { scope: "col" }, heading)))),
    el("tbody", {}, rows));

export const tallyView = () => state.tally.length > 0 &&
  ranking(t("tonight"), [t("matches"), t("wins")], state.tally.map((row) =>
    el("tr", {}, person(row), el("td", {}, row.matches), el("td", {}, row.wins))));

export const standingsButton = () => isOnline() && !state.coaching &&
  button([icon("scores"), t("standings")], openStandings, "quiet");

export function tallyLine() {
  const wins = state.tally.filter(({ wins }) => wins).slice(0, 3).map(({ name, wins }) => `${name} ${wins}`).join(" · ");
  return wins && strip("crown", t("winsTonight", { wins }), null, { "data-kind": "tally" });
}

export function openStandings() {
  if (!send("AskStandings")) return;
  openSheet("standings", () => {
    if (!state.standings) return waiting(t("counting"));
    const { headings, rows, note } = state.standings;
    return [
      !rows.length ? el("p", {}, t("noStandings")) : ranking("", headings, rows.map((row) => [
        el("tr", {}, person({ ...row, name: `${row.rank}. ${row.name}` }), row.figures.map((figure) => el("td", {}, figure))),
        row.rivals && el("tr", { class: "rivals" }, el("td", { colspan: 4 }, row.rivals)),
      ])),
      el("p", { class: "fine" }, note),
    ];
  });
}
