// What lies between the table and the hand: the status or what replaces it, and the buttons.

import { toastView } from "./alerts.js";
import { bannerView } from "./banner.js";
import { printed, sign, sorted, spoken } from "./cards.js";
import { button, icon, iconButton } from "./controls.js";
import { byId, el, patch } from "./dom.js";
import { askHint, canConfirm, chosenCards, confirm, justReceived } from "./hand.js";
import { t } from "./labels.js";
import { openLastTrick } from "./last-trick.js";
import { send } from "./link.js";
import { shownSheet } from "./sheet.js";
import { isMyTurn, ownSeat, state } from "./state.js";

export function drawDock(playing, summing) {
  const { table } = state;
  const banner = bannerView();
  const toast = !shownSheet() && toastView();
  const status = !banner && !summing && el("p", { id: "status", role: "status" }, state.words.status);
  patch(byId("aside"), playing && !banner && aside(table));
  patch(byId("tools"), table.phase !== "waiting" && !summing && [
    iconButton("trick", t("lastTrick"), openLastTrick, { id: "last-trick" }),
    playing && iconButton("hint", t("hint"), askHint, { id: "hint", disabled: !isMyTurn() }),
    suitLed(table),
  ]);
  patch(byId("notice"), toast || status, banner);
  patch(byId("action"), playing && !banner && action(table));
}

const suitLed = ({ deal }) =>
  el("span", { id: "led", class: `suit-${deal?.led}`, hidden: !deal?.led },
    deal?.led && [el("small", {}, t("led")), el("b", { role: "img", "aria-label": t(`suit.${deal.led}`) }, sign(deal.led))]);

const listed = (cards) => sorted(cards).map(printed).join(" ");

function aside({ hint, deal, you, seats }) {
  if (hint.length) return el("p", { class: "hint" }, icon("hint"), t("hintIs", { cards: listed(hint) }));
  if (!justReceived().length) return null;
  const giver = state.words.names[(you - deal.pass_offset + seats.length) % seats.length];
  return el("p", { class: "gift" }, icon("gift"), t("gift", { name: giver, cards: listed(deal.received) }));
}

function action({ deal, phase }) {
  if (ownSeat().bot && phase !== "over") {
    return button(t("takeBack"), () => send("Autopilot", { on: false }));
  }
  if (!isMyTurn()) return null;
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
