// The table's screen: draws its parts in order, and the bar above them.

import { buzz } from "./alerts.js";
import { Camera } from "./camera.js";
import { preload } from "./cards.js";
import { hasUnread, openChat, showNewLines } from "./chat.js";
import { icon, iconButton } from "./controls.js";
import { drawDock } from "./dock.js";
import { byId, classes, el, patch } from "./dom.js";
import { portraitFiles } from "./faces.js";
import { clearHand, drawHand, updateChoice } from "./hand.js";
import { headlineText, showNews } from "./headline.js";
import { followIdentity } from "./identity.js";
import { t } from "./labels.js";
import { noticeEndOfLearning, stopLearning } from "./learning.js";
import { openMenu } from "./menu.js";
import { drawPlates } from "./plates.js";
import { invitation, roomOffer } from "./room.js";
import { openScores } from "./scores.js";
import { isMyTurn, isOnline, state } from "./state.js";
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
  noticeEndOfLearning();
  drawDock(playing, Boolean(summary));
  patch(byId("offer"), !playing && !summary && isOnline() && roomOffer(table));
  patch(byId("summary"), summary);
  drawBar(table);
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
  showNews();
  followIdentity();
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
  if (!isMyTurn() || state.coaching || state.table.turn_id === lastTurn) return;
  lastTurn = state.table.turn_id;
  buzz();
}

function heading({ deal, phase, match_number, name }) {
  if (headlineText()) return el("p", { class: "headline" }, headlineText());
  if (state.coaching?.lesson) return el("h1", { class: "lesson" }, state.coaching.title);
  if (phase === "waiting") return [el("h1", {}, t("waitingRoom")), match_number > 1 && el("p", {}, t("match", { number: match_number }))];
  if (phase === "over" && !byId("end-of-deal")) return el("h1", {}, state.coaching?.title ?? name);
  const number = deal && phase !== "dealing" ? deal.number : state.results.length + 1;
  const hearts = deal?.hearts_played ? "broken" : "unbroken";
  return [
    el("h1", {}, state.coaching?.title ?? t("deal", { number })),
    phase === "pass" && el("p", {}, t("passing", state.words)),
    phase === "play" && deal && el("p", { class: hearts }, icon("heart"), t(hearts)),
  ];
}

function drawBar(table) {
  patch(byId("bar"),
    iconButton("menu", t("menu"), openMenu),
    el("div", { class: "heading" }, heading(table)),
    state.coaching ? iconButton("close", t("toTheTable"), stopLearning) : [
      iconButton("scores", t("scores"), openScores),
      iconButton("chat", t("chat"), openChat, { "data-unread": hasUnread() }),
    ]);
}

function passArrow({ deal }, camera) {
  const { x, y } = camera.spot(camera.bottom + deal.pass_offset + camera.count);
  const angle = Math.atan2(y, x);
  return el("div", { class: "pass-arrow", style: `--angle:${angle}rad` }, icon("send"));
}
