// The one dialog that slides over the table, and stays up to date while it is open.

import { iconButton } from "./controls.js";
import { byId, el, patch } from "./dom.js";
import { t } from "./labels.js";

const dialog = byId("sheet");
const frame = dialog.appendChild(el("div", { class: "sheet-frame" }));
let shown = null;

/** `title` is the name of a label, or a function; `content` is called at each redraw. */
export function openSheet(title, content) {
  shown = { title, content };
  frame.replaceChildren();
  drawSheet();
  if (!dialog.open) dialog.showModal();
  frame.querySelector(".sheet-body").focus();
}

export function closeSheet() {
  shown = null;
  dialog.close();
}

export const isShowing = (title) => shown?.title === title;

export function drawSheet() {
  if (!shown) return;
  const { title, content } = shown;
  patch(frame,
    el("header", {},
      el("h2", { id: "sheet-title" }, typeof title === "string" ? t(title) : title()),
      iconButton("close", t("close"), closeSheet)),
    el("div", { class: "sheet-body", tabindex: 0 }, content()));
}

/** A handler that acts, then gets the sheet out of the way. */
export const andClose = (act) => () => {
  act();
  closeSheet();
};

dialog.addEventListener("click", (event) => event.target === dialog && closeSheet());
dialog.addEventListener("close", () => {
  if (!dialog.open) shown = null;
});
