// The review of a finished deal: the guest's costliest moves, and why another was better.

import { face } from "./cards.js";
import { button, icon, waiting } from "./controls.js";
import { el } from "./dom.js";
import { t } from "./labels.js";
import { send } from "./link.js";
import { andClose, openSheet } from "./sheet.js";
import { isOnline, state } from "./state.js";

export const reviewButton = (deal, look = "") =>
  state.results[deal].reviewable && isOnline() && !state.coaching?.lesson &&
  button([icon("hint"), t("review")], () => openReview(deal), look);

const group = (label, cards, look = "") => cards.length > 0 &&
  el("figure", { class: look }, el("div", {}, cards.map((card) => face(card))), el("figcaption", {}, t(label)));

const item = ({ trick, lying, played, better, cost, verdict }, index) =>
  el("section", { class: "mistake" },
    el("h3", {}, trick ? t("trickNumber", { number: trick }) : t("thePass"), el("small", {}, cost)),
    el("div", { class: "compared" },
      group("onTheTable", lying), group("yourChoice", played, "bad"), group("better", better, "good")),
    el("p", {}, verdict),
    state.may_learn && button(t("tryAgain"), andClose(() => send("TryAgain", { item: index })), "quiet"));

function openReview(deal) {
  if (!send("AskReview", { deal })) return;
  const title = state.coaching?.title ?? t("deal", { number: deal + 1 });
  openSheet(() => `${t("review")} · ${title}`, () => {
    const { review } = state;
    if (review?.deal !== deal || !review.items) return waiting(t("reviewing"));
    return review.items.length ? review.items.map(item) : el("p", {}, t("noMistakes"));
  });
}
