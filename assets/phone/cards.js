// Card pictures, and the order in which a hand is held.

import { el } from "./dom.js";
import { t } from "./labels.js";
import { isOn } from "./memory.js";

export const ASPECT = 1.4;
const RANKS = "23456789TJQKA";
const SIGNS = { C: "♣", D: "♦", S: "♠", H: "♥" }; // in alternating colours
const SUITS = Object.keys(SIGNS);

const place = (card) => SUITS.indexOf(card[1]) * RANKS.length + RANKS.indexOf(card[0]);

export const sorted = (cards) => [...cards].sort((a, b) => place(a) - place(b));

export const sign = (suit) => SIGNS[suit];

export const printed = (card) => card[0].replace("T", "10") + SIGNS[card[1]];

export const spoken = (card) => t(`card.${card}`);

export function picture(card) {
  const recoloured = isOn("fourColours") && "CD".includes(card[1]);
  return `cards/${recoloured ? "four-colour/" : ""}${card}.svg`;
}

export const face = (card, alt = spoken(card)) =>
  el("img", { class: "face", src: picture(card), alt, draggable: "false" });

export const signed = (points) => (points < 0 ? `−${-points}` : `+${points}`);

const kept = new Map();

/** Fetch the deck and these other pictures ahead of time, so that none lands blank. */
export function preload(others) {
  const deck = SUITS.flatMap((suit) => Array.from(RANKS, (rank) => picture(rank + suit)));
  for (const src of [...deck, ...others]) {
    if (!kept.has(src)) kept.set(src, el("img", { src }));
  }
}
