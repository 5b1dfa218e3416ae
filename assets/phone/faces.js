// Portraits and names. A face reacts only to what everyone at the table can see.

import { icon } from "./controls.js";
import { el } from "./dom.js";
import { change, state } from "./state.js";

const MOODS = ["calm", "thinking", "glad", "sad", "shocked"]; // fetched early; the rest are rare
const REACTION_MS = 2600;

const reactions = new Map(); // by seat

export const portraitFile = (picture, mood = "calm") => `portraits/${picture}/${mood}.svg`;

export const portraitFiles = () =>
  state.faces.flatMap(({ picture }) => (picture ? MOODS.map((mood) => portraitFile(picture, mood)) : []));

export function react(seat, mood) {
  clearTimeout(reactions.get(seat)?.timer);
  const calmDown = () => reactions.delete(seat) && change();
  reactions.set(seat, { mood, timer: setTimeout(calmDown, REACTION_MS) });
  change();
}

export function isAwaited(seat) {
  const { deal, phase, hold } = state.table;
  return !hold && (phase === "pass" ? deal?.passed[seat] === false : phase === "play" && deal?.turn === seat);
}

function moodOf(seat) {
  const { seats, phase, winners } = state.table;
  const result = phase === "between" && state.results.at(-1);
  if (seats[seat].away) return "asleep";
  if (winners.includes(seat)) return "glad";
  if (result && result.shooter !== null) return state.rules.sides[seat].includes(result.shooter) ? "glad" : "shocked";
  if (reactions.has(seat)) return reactions.get(seat).mood;
  if (result) return result.taken[seat].includes("QS") ? "sad" : result.points[seat] > 0 ? "calm" : "glad";
  return isAwaited(seat) ? "thinking" : "calm";
}

/** Partners share a colour. */
export const colourOf = (seat) => `var(--seat-${state.rules.sides[seat][0]})`;

export const portrait = (picture, mood) =>
  el("img", { src: portraitFile(picture, mood), alt: "", draggable: "false" });

export const avatar = (seat) =>
  el("span", { class: "avatar", style: `--seat:${colourOf(seat)}`, "aria-hidden": true },
    state.table.seats[seat] ? portrait(state.faces[seat].picture, moodOf(seat)) : icon("plus"));

/** A name that wraps, and shrinks so that it needs neither to break a word nor to be cut. */
export function fitted(name) {
  const letters = Math.max(name.length / 1.8, ...name.split(/[\s…]/).map((word) => word.length));
  return el("bdi", { class: "name", style: `--letters:${letters.toFixed(1)}` }, name);
}

export const shortName = (seat) => fitted(state.faces[seat].short);

/** One list of seats for each score that is kept. */
export const sides = () => state.rules.sides.filter((side, seat) => side[0] === seat);
