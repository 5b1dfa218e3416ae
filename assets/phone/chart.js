// The scores, deal by deal. The lowest score leads, so it is drawn at the top.

import { svg } from "./dom.js";
import { colourOf, portraitFile, sides } from "./faces.js";
import { t } from "./labels.js";
import { state } from "./state.js";

const DASHES = ["", "7 3", "2 3", "9 3 2 3", "4 4", "12 4"];
const [LEFT, RIGHT, TOP, BOTTOM] = [42, 272, 12, 100];
const FACE = 15;

/** Where each line's face goes: at its end, but never on top of the one above. */
function spaced(ends) {
  let free = TOP - FACE;
  const places = ends.map((end) => (free = Math.max(end, free + FACE)));
  free = BOTTOM + FACE + 4;
  return places.reverse().map((place) => (free = Math.min(place, free - FACE))).reverse();
}

export function chart() {
  const { results, faces } = state;
  if (results.length < 2) return null;
  const totals = [results[0].before, ...results.map((result) => result.scores)];
  const [low, high] = [Math.min(0, ...totals.flat()), Math.max(1, ...totals.flat())];
  const x = (deal) => LEFT + (deal / results.length) * (RIGHT - LEFT);
  const y = (score) => TOP + ((score - low) / (high - low)) * (BOTTOM - TOP);
  const every = Math.ceil(results.length / 12);
  const seats = sides().map(([seat]) => seat).sort((a, b) => totals.at(-1)[a] - totals.at(-1)[b]);
  const places = spaced(seats.map((seat) => y(totals.at(-1)[seat])));
  return svg("svg", { class: "chart", viewBox: "0 0 300 128", role: "img", "aria-label": t("chart") },
    [...new Set([0, Math.round(high / 2), high])].map((score) => [
      svg("path", { class: "rule", d: `M${LEFT} ${y(score)}H${RIGHT}` }),
      svg("text", { class: "score", x: LEFT - 5, y: y(score) + 3.5 }, score),
    ]),
    results.map((_, index) => (index + 1) % every === 0 && svg("text", { x: x(index + 1), y: BOTTOM + 13 }, index + 1)),
    svg("text", { x: (LEFT + RIGHT) / 2, y: BOTTOM + 25 }, t("dealColumn")),
    svg("text", { transform: `translate(10 ${(TOP + BOTTOM) / 2}) rotate(-90)` }, t("score")),
    seats.map((seat, place) => svg("g", { style: `stroke:${colourOf(seat)}` },
      svg("polyline", {
        "stroke-dasharray": DASHES[place] || null,
        points: totals.map((scores, deal) => `${x(deal)},${y(scores[seat])}`).join(" "),
      }),
      svg("image", { href: portraitFile(faces[seat].picture), x: RIGHT + 7, y: places[place] - FACE / 2, width: FACE, height: FACE }),
      svg("circle", { cx: RIGHT + 7 + FACE / 2, cy: places[place], r: FACE / 2 }))));
}
