// What lies between the table and the hand: the status or what replaces it, and the buttons.

import { toastView } from "./alerts.js";
import { asideView, counselView } from "./aside.js";
import { bannerView } from "./banner.js";
import { printed, sign, spoken } from "./cards.js";
import { button, iconButton } from "./controls.js";
import { byId, el, patch } from "./dom.js";
import { askHint, canConfirm, chosenCards, confirm } from "./hand.js";
import { t } from "./labels.js";
import { openLastTrick } from "./last-trick.js";
import { coachButtons } from "./learning.js";
import { may, offer } from "./offers.js";
import { shownSheet } from "./sheet.js";
import { isMyTurn, state } from "./state.js";

export function drawDock(playing, summing) {
  const { table } = state;
  const banner = bannerView();
  const toast = !shownSheet() && toastView();
  const coached = state.coaching && !isMyTurn() && (state.coaching.lesson || coachButtons().length > 1);
  const scored = table.phase === "between" || table.phase === "over"; // The summary will tell.
  const counsel = playing && !banner && counselView(table);
  const status = !banner && !summing && !coached && !scored &&
    el("p", { id: "status", class: counsel ? "unseen" : "", role: "status" }, state.words.status);
  patch(byId("aside"), asideView(playing, summing));
  patch(byId("tools"), table.phase !== "waiting" && !summing && [
    iconButton("trick", t("lastTrick"), openLastTrick, { id: "last-trick" }),
    playing && table.hints && iconButton("hint", t("hint"), askHint, { id: "hint", disabled: !may("hint") }),
    suitLed(table),
  ]);
  patch(byId("notice"), toast || [status, counsel], banner);
  patch(byId("action"), playing && !banner && action(table));
}

const suitLed = ({ deal }) =>
  el("span", { id: "led", class: `suit-${deal?.led}`, hidden: !deal?.led },
    deal?.led && [el("small", {}, t("led")), el("b", { role: "img", "aria-label": t(`suit.${deal.led}`) }, sign(deal.led))]);

function action({ deal }) {
  if (!isMyTurn()) return state.coaching ? coachButtons() : offer("take_over");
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
