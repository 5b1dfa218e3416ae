// The cards on the table: each flies in, a finished trick rests a moment, then goes to its winner.

import { speak } from "./alerts.js";
import { TILT, middleOf } from "./camera.js";
import { face, picture, signed, spoken } from "./cards.js";
import { icon } from "./controls.js";
import { byId, el, move } from "./dom.js";
import { floatAt, highlight } from "./effects.js";
import { react } from "./faces.js";
import { boxInHand } from "./hand.js";
import { t } from "./labels.js";
import { change, state } from "./state.js";

const FLIGHT_MS = 380;
const REST_MS = 1300;
const HEAVY = 10; // points that make a card land with a thud

const layer = byId("trick");
let camera;
let shown = null; // which deal, and how far into it
let lying = new Map(); // by card
let resting = null; // the finished trick that is still on the table
let gathering = 0; // tricks on their way to a winner

const pose = ({ x, y, z = 0, spin = 0, lift = 0, turn = 0, scale = 1 }) =>
  `rotateX(${TILT}deg) translate3d(${x}px,${y}px,${z}px) rotateX(${-lift}deg) ` +
  `rotateZ(${spin}deg) rotateY(${turn}deg) scale(${scale})`;

// The same slight slant at each redraw, and on every phone.
function restOf({ seat, card }) {
  const spot = camera.spot(seat);
  return { ...spot, spin: spot.spin + ((card.charCodeAt(0) * 7 + card.charCodeAt(1) * 3) % 7) - 3 };
}

const dealName = ({ id, deal, you }) => deal && `${id} ${deal.attempt} ${you}`;

/** Whether a finished trick is on the table, or is about to be: a summary waits for it. */
export function isTrickShowing() {
  const { table } = state;
  return shown?.name === dealName(table) && Boolean(resting || gathering || table.deal.tricks.length > shown.tricks);
}

export function clearTrick() {
  clearTimeout(resting?.timer);
  layer.replaceChildren();
  lying = new Map();
  shown = resting = null;
}

export function drawTrick(newCamera) {
  camera = newCamera;
  const { deal } = state.table;
  layer.setAttribute("aria-label", t("trick"));
  const name = dealName(state.table);
  const played = deal && deal.tricks.length * camera.count + deal.trick.length;
  const live = shown?.name === name && played >= shown.played; // Practice can take a card back.
  if (!live) clearTrick();
  if (!deal) return;
  if (live && deal.tricks.length > shown.tricks) finish(deal.tricks.at(-1));
  if (deal.trick.length && resting) gather();
  for (const play of deal.trick) lay(play, live);
  if (live && deal.hearts_played && !shown.broken) highlight(document.querySelector(".heading .broken"));
  shown = { name, played, tricks: deal.tricks.length, broken: deal.hearts_played };
  for (const [card, { node }] of lying) {
    node.classList.toggle("winning", card === deal.winning);
    node.classList.toggle("off-suit", card[1] !== deal.led);
  }
  for (const { node, play } of [...lying.values(), ...(resting?.cards ?? [])]) {
    node.style.transform = pose(restOf(play));
    const image = node.firstChild;
    image.alt = describe(play) + (node.matches(".winning") ? `, ${t("winning")}` : "");
    if (!image.src.endsWith(picture(play.card))) image.src = picture(play.card);
  }
}

const describe = ({ seat, card }) =>
  t("played", { name: state.words.names[seat], card: spoken(card) });

function lay([seat, card], live) {
  if (lying.has(card)) return;
  const play = { seat, card };
  const node = layer.appendChild(el("div", { class: "played", "data-card": card }, face(card), el("i", {}, icon("crown"))));
  lying.set(card, { node, play, landsAt: performance.now() + FLIGHT_MS });
  if (!live) return;
  speak(describe(play));
  node.classList.toggle("heavy", Math.abs(state.rules.values[card] ?? 0) >= HEAVY);
  const [from, to] = [startOf(play), restOf(play)];
  const top = { x: (from.x + 2 * to.x) / 3, y: (from.y + 2 * to.y) / 3, z: 60, lift: 18 };
  const frames = [from, top, to].map((each) => ({ transform: pose(each) }));
  move(node, frames, FLIGHT_MS, { easing: "cubic-bezier(.3,.5,.4,1)" });
}

function startOf({ seat, card }) {
  const held = boxInHand(card);
  if (!held) return { ...camera.onTable(camera.plateAt(seat)), scale: 0.4, turn: 85, spin: -40 };
  const point = camera.onTable(middleOf(held));
  return { ...point, lift: TILT, scale: held.width / camera.cardWidth / point.zoom };
}

function finish({ plays, winner, points }) {
  if (resting) gather();
  for (const [card, { node }] of lying) {
    // Left over from a trick whose end this page never saw.
    if (plays.some((play) => play[1] === card)) continue;
    node.remove();
    lying.delete(card);
  }
  for (const play of plays) lay(play, true);
  const cards = [...lying.values()];
  lying = new Map();
  layer.getBoundingClientRect(); // Styles settle, so that even the newest card is marked gradually.
  for (const { node, play } of cards) {
    node.classList.remove("winning", "off-suit");
    node.classList.add(play.seat === winner ? "wins" : "loses");
  }
  if (points) react(winner, points < 0 ? "glad" : plays.some(([, card]) => card === "QS") ? "shocked" : "sad");
  speak(t("takes", { name: state.words.names[winner] }));
  const rest = FLIGHT_MS + REST_MS * Math.min(state.table.pace, 3);
  const least = state.table.deal.counts.some(Boolean) ? 0 : REST_MS; // The last trick is always seen.
  resting = { cards, winner, points, timer: setTimeout(() => isExplained() || gather(), Math.max(rest, least)) };
}

/** A lesson that has stopped to talk about a trick leaves it lying. */
const isExplained = () => state.coaching?.lesson && state.coaching.actions.some(([name]) => name === "retry");

function gather() {
  const { cards, winner, points, timer } = resting;
  clearTimeout(timer);
  resting = null;
  const plate = camera.plateAt(winner);
  const to = { ...camera.onTable(plate), scale: 0.35, spin: 25 };
  const delay = Math.max(0, ...cards.map(({ landsAt }) => landsAt - performance.now()));
  const flights = cards.map(({ node, play }) => {
    node.style.transform = pose(restOf(play));
    node.removeAttribute("data-card");
    const frames = [{ opacity: 1, offset: 0.7 }, { transform: pose(to), opacity: 0 }];
    const timing = { delay, easing: "cubic-bezier(.5,0,.6,1)", fill: "forwards" };
    return move(node, frames, FLIGHT_MS, timing).then(() => node.remove());
  });
  gathering += 1;
  Promise.all(flights).then(() => {
    gathering -= 1;
    change();
  });
  if (points && state.table.phase === "play") floatAt(plate, signed(points), points > 0 ? "cost" : "gain");
}
