// The guest's own cards: choose with a tap, then confirm with the button, a second tap or a flick.

import { clearToast, toast } from "./alerts.js";
import { middleOf } from "./camera.js";
import { ASPECT, face, sorted, spoken } from "./cards.js";
import { icon } from "./controls.js";
import { byId, classes, el, move, patch } from "./dom.js";
import { t } from "./labels.js";
import { send } from "./link.js";
import { remember } from "./memory.js";
import { change, isMyTurn, on, state } from "./state.js";

const THUMB_PX = 43; // the narrowest strip of a card before the hand goes into two rows
const SLIP_MS = 350; // a second tap sooner than this is a slip of the finger
const FLICK_PX = 70;

const area = byId("hand");
const nodes = new Map();
let chosen = [];
let chosenAt = 0;
let moment = ""; // a choice lasts as long as this stays the same
let hinted = "";
let dragged = false;
let sent = ""; // the turn whose move is on its way

on("refused", () => (sent = ""));

export const chosenCards = () => chosen;

export const boxInHand = (card) => nodes.get(card)?.getBoundingClientRect();

const isSent = () => sent !== "" && sent === state.table.turn_id;

/** The cards that were passed to the guest, until the guest has played one card. */
export function justReceived() {
  const { deal, you } = state.table;
  return deal && !deal.tricks.length && !deal.trick.some(([seat]) => seat === you) ? deal.received : [];
}

export const canConfirm = () =>
  isMyTurn() && !isSent() && chosen.length === (state.table.deal.passing ? state.rules.pass_size : 1);

export function confirm() {
  if (!canConfirm()) return;
  const { deal, turn_id } = state.table;
  const left = deal.passing ? send("PassCards", { cards: chosen, turn_id }) : send("PlayCard", { card: chosen[0], turn_id });
  if (left) sent = turn_id;
  if (!deal.passing) remember("hasPlayed", "yes");
  change();
}

function refuses(card) {
  const reason = state.words.refusals[state.table.deal.refusals[card]];
  if (!reason) return false;
  toast(reason, "refusal");
  move(nodes.get(card).firstChild, { translate: ["0", "-5px", "5px", "-3px", "0"] }, 300);
  return true;
}

function tap(card, { timeStamp }) {
  if (dragged || isSent() || !nodes.has(card) || refuses(card)) return;
  clearToast();
  const { deal } = state.table;
  const again = chosen.includes(card);
  if (again && isMyTurn() && !deal.passing) {
    if (timeStamp - chosenAt > SLIP_MS) confirm();
    return;
  }
  const room = deal.passing ? state.rules.pass_size : 1;
  chosen = again ? chosen.filter((other) => other !== card) : [...chosen, card].slice(-room);
  chosenAt = timeStamp;
  change();
}

function drag(card, node, down) {
  dragged = false;
  if (!isMyTurn() || isSent() || state.table.deal.passing) return;
  node.setPointerCapture(down.pointerId);
  node.onpointermove = ({ clientX, clientY }) => {
    dragged ||= down.clientY - clientY > FLICK_PX / 3;
    if (dragged) node.style.translate = `${clientX - down.clientX}px ${clientY - down.clientY}px`;
  };
  node.onpointerup = node.onpointercancel = ({ type, clientY }) => {
    node.onpointermove = node.onpointerup = node.onpointercancel = null;
    node.style.translate = "";
    setTimeout(() => (dragged = false)); // after the click that ends this drag
    const flicked = type === "pointerup" && down.clientY - clientY > FLICK_PX;
    if (!flicked || !nodes.has(card) || refuses(card)) return;
    chosen = [card];
    change();
    confirm();
  };
}

const isTall = ({ width, height }) => height > width / 3.2;

/** One row, or two that part between suits if that leaves them about even. */
function rowsOf(cards, width, height) {
  if (!isTall({ width, height }) || cards.length * THUMB_PX <= width) return [cards];
  const half = Math.ceil(cards.length / 2);
  const longest = Math.max(half, Math.floor(width / THUMB_PX));
  const cut = [half, half - 1, half + 1].find((at) =>
    Math.max(at, cards.length - at) <= longest && cards[at - 1][1] !== cards[at]?.[1]) ?? half;
  return [cards.slice(0, cut), cards.slice(cut)];
}

function arrange(cards, { width, height }) {
  const rows = rowsOf(cards, width, height);
  const roomy = isTall({ width, height });
  const share = !roomy ? 0.78 : rows.length > 1 ? 0.45 : 0.54;
  const spare = width - 20 - (rows[0].length - 1) * THUMB_PX * 0.88;
  const size = Math.min(height * share, roomy ? Math.max(spare, height * 0.42) : Infinity);
  const places = new Map();
  rows.forEach((row, level) => {
    const step = Math.min(size * 0.8, (width - size - 20) / Math.max(1, row.length - 1));
    const top = rows.length > 1 ? height * (0.07 + level * 0.43) : height * (roomy ? 0.15 : 0.12);
    row.forEach((card, index) => {
      const offset = (index - (row.length - 1) / 2) * step;
      const bend = offset / (width / 2);
      const y = top + bend * bend * size * 0.09;
      places.set(card, { x: (width - size) / 2 + offset, y, spin: bend * 4 });
    });
  });
  return { size, places };
}

export function askHint() {
  send("AskHint");
  hinted = ""; // so that a hint which is already here chooses its cards again
  change();
}

/** Call before anything is drawn: the new view may undo the choice, or make it. */
export function updateChoice() {
  const { id, deal, hint, you } = state.table;
  const cards = deal?.hands[you] ?? [];
  const now = deal ? `${id} ${deal.attempt} ${deal.passing} ${cards.length}` : "";
  if (now !== moment && moment) clearToast();
  if (now !== moment) chosen = [];
  if (!isMyTurn()) sent = ""; // A move may be lost with the link, or to a pause.
  moment = now;
  if (hint.length && hint.join() !== hinted && !isSent()) chosen = [...hint];
  hinted = hint.join();
  chosen = chosen.filter((card) => cards.includes(card) && !deal.refusals[card]);
}

export function clearHand() {
  area.replaceChildren();
  nodes.clear();
}

export function drawHand(camera) {
  const { deal, you } = state.table;
  const cards = sorted(deal?.hands[you] ?? []);
  const box = area.getBoundingClientRect();
  const { size, places } = arrange(cards, box);
  const poseAt = ({ x, y }) =>
    `translate(${x - box.left - size / 2}px,${y - box.top - (size * ASPECT) / 2}px) scale(.3)`;
  const neighbour = (turns) => camera.plateAt((you + turns + camera.count) % camera.count);
  area.setAttribute("aria-label", t("hand"));
  area.style.setProperty("--card", `${size}px`);

  for (const [card, node] of nodes) {
    if (places.has(card)) continue;
    nodes.delete(card);
    dismiss(node, deal?.gave.includes(card) && poseAt(neighbour(deal.pass_offset)));
  }
  const dealt = nodes.size === 0;
  cards.forEach((card, index) => {
    const isNew = !nodes.has(card);
    if (isNew) add(card, nodes.get(cards[index - 1]));
    dress(card, places.get(card), index);
    if (!isNew) return;
    const from = dealt ? middleOf(camera.stage) : neighbour(-deal.pass_offset);
    const start = [{ transform: poseAt(from), opacity: 0, offset: 0 }, { opacity: 1, offset: 0.3 }];
    move(nodes.get(card), start, dealt ? 380 : 650, { delay: dealt ? index * 28 : 0 });
  });
}

function add(card, after) {
  const node = el("button", { type: "button", "data-card": card, onclick: (event) => tap(card, event) });
  node.onpointerdown = (event) => drag(card, node, event);
  nodes.set(card, node);
  if (after) after.after(node);
  else area.prepend(node);
}

function dismiss(node, toward) {
  if (node === document.activeElement) {
    (node.nextElementSibling ?? node.previousElementSibling)?.focus({ preventScroll: true });
  }
  node.removeAttribute("data-card");
  node.disabled = true;
  if (!toward) return node.remove();
  move(node, [{ transform: toward, opacity: 0 }], 500).then(() => node.remove());
}

function dress(card, { x, y, spin }, index) {
  const { deal, hint } = state.table;
  const node = nodes.get(card);
  const marks = {
    received: justReceived().includes(card),
    hinted: hint.includes(card),
  };
  const refused = card in deal.refusals;
  const notes = [marks.received && t("received"), marks.hinted && t("hinted"), refused && t("refused")];
  node.className = classes({ card: true, refused, legal: deal.legal.includes(card), ...marks });
  node.style.transform = `translate(${x}px,${y}px) rotate(${spin}deg)`;
  node.style.zIndex = index;
  node.setAttribute("aria-pressed", chosen.includes(card));
  node.setAttribute("aria-label", [spoken(card), ...notes.filter(Boolean)].join(", "));
  patch(node, el("span", {}, face(card, ""), (marks.hinted || marks.received) && el("i", {}, icon(marks.hinted ? "hint" : "gift"))));
}

area.addEventListener("keydown", ({ key, target }) => {
  if (key === "ArrowLeft") target.previousElementSibling?.focus();
  if (key === "ArrowRight") target.nextElementSibling?.focus();
});
