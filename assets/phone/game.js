// The table's screen: the bar above, the prompt below, and what is on offer without cards.

import { buzz } from "./alerts.js";
import { Camera } from "./camera.js";
import { preload, printed, spoken } from "./cards.js";
import { hasUnread, openChat, showNewLines } from "./chat.js";
import { button, icon, iconButton } from "./controls.js";
import { byId, classes, el, patch } from "./dom.js";
import {
  askHint, canConfirm, chosenCards, clearHand, confirm, drawHand, updateChoice,
} from "./hand.js";
import { t } from "./labels.js";
import { send } from "./link.js";
import { openLastTrick, openMenu, openRules } from "./menu.js";
import { drawPlates, openFreeSeats } from "./plates.js";
import { drawSummary, openScores } from "./scores.js";
import { closeSheet, isShowing } from "./sheet.js";
import { change, isFree, isStranded, ownSeat, state } from "./state.js";
import { clearTrick, drawTrick } from "./trick.js";

let tableId = null;
let lastTurn = "";
let justWatching = false;

export function drawGame() {
  const { table } = state;
  if (table.id !== tableId) forgetGame();
  tableId = table.id;
  const playing = table.you !== null && !table.queued && table.phase !== "waiting";
  byId("game").className = classes({
    playing, "must-move": table.must_move, offline: isStranded(),
  });
  byId("game").dataset.phase = table.phase;
  updateChoice();
  drawBar(table);
  drawDock(table, playing);
  patch(byId("offer"), !playing && offer(table));
  const camera = new Camera(table, playing);
  camera.frame();
  patch(byId("centre"),
    table.phase === "waiting" && invitation(table),
    table.phase === "dealing" && el("div", { class: "shuffle" }, el("i"), el("i"), el("i")),
    table.phase === "pass" && passArrow(table, camera));
  drawPlates(camera);
  drawTrick(camera); // before the hand, which still knows where a played card was
  drawHand(camera);
  drawSummary();
  showNewLines(camera);
  alertToTurn(table);
  preload();
}

/** The laptop left its table, or went to another. */
export function forgetGame() {
  if (tableId && !isShowing("getGame")) closeSheet();
  tableId = null;
  clearTrick();
  clearHand();
}

function alertToTurn({ id, deal, must_move }) {
  const turn = must_move && `${id} ${deal.attempt} ${deal.passing} ${deal.tricks.length}`;
  if (!turn || turn === lastTurn) return;
  lastTurn = turn;
  buzz();
}

function drawBar({ deal, phase }) {
  const inDeal = deal && phase !== "dealing";
  const number = inDeal ? deal.number : state.results.length + 1;
  const hearts = inDeal && (deal.hearts_broken ? "broken" : "unbroken");
  patch(byId("bar"),
    iconButton("menu", t("menu"), openMenu),
    el("div", { class: "heading" },
      el("h1", {}, phase === "waiting" ? t("waitingRoom") : t("deal", { number })),
      phase === "pass" && el("p", {}, t("passing", state.words)),
      phase === "play" && hearts && el("p", { class: hearts }, icon("heart"), t(hearts))),
    iconButton("scores", t("scores"), openScores, { hidden: phase === "waiting" }),
    iconButton("chat", t("chat"), openChat, { "data-unread": hasUnread() }));
}

function drawDock(table, playing) {
  patch(byId("status"), state.words.status);
  patch(byId("tools"), table.phase !== "waiting" && [
    iconButton("undo", t("lastTrick"), openLastTrick, { disabled: !table.deal }),
    playing && iconButton("hint", t("hint"), askHint, { disabled: !table.must_move }),
  ]);
  patch(byId("action"), playing && action(table));
}

function action({ deal, must_move, phase }) {
  if (ownSeat().bot && phase !== "over") {
    return button(t("takeBack"), () => send("Autopilot", { on: false }));
  }
  if (!must_move) return null;
  const chosen = chosenCards();
  const attributes = { id: "confirm", disabled: !canConfirm() };
  if (deal.passing) {
    const count = el("small", {}, `${chosen.length}/${state.rules.pass_size}`);
    return button([t("pass"), " ", count], confirm, "primary", attributes);
  }
  const [card] = chosen;
  attributes["aria-label"] = card && t("playCard", { card: spoken(card) });
  return button(card ? t("playCard", { card: printed(card) }) : t("play"),
    confirm, "primary", attributes);
}

const invitation = ({ name }) => [
  el("h2", {}, name),
  el("p", {}, state.rules.summary),
  button([icon("book"), t("rules")], openRules, "quiet"),
];

function passArrow({ deal }, camera) {
  const { x, y } = camera.spot(camera.bottom + deal.pass_offset + camera.count);
  const angle = Math.atan2(y, x);
  return el("div", { class: "pass-arrow", style: `--angle:${angle}rad` }, icon("send"));
}

function offer({ you, seats, phase, queued, spectators }) {
  const note = (text) => el("p", {}, text);
  if (queued) return note(t("queued"));
  if (you !== null) {
    return [
      button(t("start"), () => send("Start"), "primary"),
      seats.includes(null) && note(t("botsFill")),
      spectators.length > 0 && note(t("spectators", { names: spectators.join(", ") })),
    ];
  }
  if (phase === "over" || !seats.some(isFree)) return note(t("watching"));
  const sit = phase === "waiting" ? () => send("Sit") : openFreeSeats;
  if (justWatching || phase !== "waiting") return [button(t("sit"), sit), note(t("watching"))];
  const watch = () => {
    justWatching = true;
    change();
  };
  return [button(t("sit"), sit, "primary"), button(t("watch"), watch)];
}
