// The table's screen: draws its parts in order, and the bar above them.

import { buzz } from "./alerts.js";
import { Camera } from "./camera.js";
import { preload } from "./cards.js";
import { hasUnread, headlineText, openChat, showNewLines } from "./chat.js";
import { icon, iconButton } from "./controls.js";
import { drawDock } from "./dock.js";
import { byId, classes, el, patch } from "./dom.js";
import { portraitFiles } from "./faces.js";
import { clearHand, drawHand, updateChoice } from "./hand.js";
import { t } from "./labels.js";
import { openMenu } from "./menu.js";
import { drawPlates } from "./plates.js";
import { invitation, offer } from "./room.js";
import { openScores } from "./scores.js";
import { isMyTurn, isOnline, state, turnId } from "./state.js";
import { summaryView } from "./summary.js";
import { clearTrick, drawTrick, isTrickShowing } from "./trick.js";

let tableId = null;
let lastTurn = "";

export function drawGame() {
  const { table } = state;
  if (table.id !== tableId) forgetGame();
  tableId = table.id;
  const summary = !isTrickShowing() && summaryView();
  const playing = !summary && table.you !== null && !table.queued && table.phase !== "waiting";
  byId("game").className = classes({ playing, summary, "must-move": isMyTurn(), offline: !isOnline() });
  byId("game").dataset.phase = table.phase;
  updateChoice();
  drawBar(table);
  drawDock(playing, Boolean(summary));
  patch(byId("offer"), !playing && !summary && isOnline() && offer(table));
  patch(byId("summary"), summary);
  const camera = new Camera(table, playing);
  camera.frame();
  patch(byId("centre"),
    table.phase === "waiting" && invitation(table),
    table.phase === "dealing" && el("div", { class: "shuffle" }, el("i"), el("i"), el("i")),
    table.phase === "pass" && passArrow(table, camera));
  drawPlates(camera);
  drawTrick(camera); // before the hand, which still knows where a played card was
  drawHand(camera);
  showNewLines(camera);
  alertToTurn();
  preload(table.phase === "waiting" ? [] : portraitFiles());
}

/** The laptop left its table, or went to another. */
export function forgetGame() {
  tableId = null;
  clearTrick();
  clearHand();
}

function alertToTurn() {
  if (!isMyTurn() || turnId() === lastTurn) return;
  lastTurn = turnId();
  buzz();
}

function heading({ deal, phase }) {
  if (headlineText()) return el("p", { class: "headline" }, headlineText());
  if (phase === "waiting") return el("h1", {}, t("waitingRoom"));
  const number = deal && phase !== "dealing" ? deal.number : state.results.length + 1;
  const hearts = deal?.hearts_played ? "broken" : "unbroken";
  return [
    el("h1", {}, t("deal", { number })),
    phase === "pass" && el("p", {}, t("passing", state.words)),
    phase === "play" && deal && el("p", { class: hearts }, icon("heart"), t(hearts)),
  ];
}

function drawBar(table) {
  patch(byId("bar"),
    iconButton("menu", t("menu"), openMenu),
    el("div", { class: "heading" }, heading(table)),
    iconButton("scores", t("scores"), openScores, { hidden: table.phase === "waiting" }),
    iconButton("chat", t("chat"), openChat, { "data-unread": hasUnread() }));
}

function passArrow({ deal }, camera) {
  const { x, y } = camera.spot(camera.bottom + deal.pass_offset + camera.count);
  const angle = Math.atan2(y, x);
  return el("div", { class: "pass-arrow", style: `--angle:${angle}rad` }, icon("send"));
}
