// The sheet that looks back: the last trick, and the cards that the guest passed and received.

import { face, signed, sorted } from "./cards.js";
import { el } from "./dom.js";
import { fitted } from "./faces.js";
import { t } from "./labels.js";
import { openSheet } from "./sheet.js";
import { state } from "./state.js";

const trickView = ({ plays, winner, points }, names) => [
  el("div", { class: "spread" }, plays.map(([seat, card]) =>
    el("figure", { class: seat === winner ? "wins" : "" },
      face(card), el("figcaption", {}, fitted(names[seat]))))),
  el("p", { class: "lead" }, t("takes", { name: names[winner] }), points ? ` (${signed(points)})` : ""),
];

function latest({ deal }) {
  if (deal?.tricks.length) return trickView(deal.tricks.at(-1), state.words.names);
  const result = state.results.at(-1);
  if (!result?.last_trick) return el("p", {}, t("noTrick"));
  return [el("p", {}, t("endOfDeal", { number: state.results.length })), trickView(result.last_trick, result.names)];
}

function passes({ deal, you, seats }) {
  const spread = (label, turns, cards) => cards.length > 0 && el("section", {},
    el("h3", {}, t(label, { name: state.words.names[(you + turns + seats.length) % seats.length] })),
    el("div", { class: "spread" }, sorted(cards).map((card) => el("figure", {}, face(card)))));
  return deal && el("div", { class: "pair" },
    spread("gave", deal.pass_offset, deal.gave), spread("got", -deal.pass_offset, deal.received));
}

export const openLastTrick = () => openSheet("lastTrick", () => [latest(state.table), passes(state.table)]);
