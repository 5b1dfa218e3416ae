// The dialog that slides over the table, stays up to date, and answers the browser's Back.

import { toastView } from "./alerts.js";
import { button, iconButton } from "./controls.js";
import { byId, el, patch } from "./dom.js";
import { t } from "./labels.js";
import { change, isMyTurn, state } from "./state.js";

const dialog = byId("sheet");
const frame = dialog.appendChild(el("div", { class: "sheet-frame" }));
let sheets = []; // the last is shown; Back returns to the one that opened it
let entry = "none"; // our place in the browser's history: "none", "held" or "leaving"
let serial = 0;

/**
 * `title` is the name of a label, or a function. `content` is called at each redraw, and closes
 * the sheet by returning nothing. A sheet that needs a table closes when there is none.
 */
export function openSheet(title, content, { needsTable = true } = {}) {
  sheets.push({ title, content, needsTable, id: `sheet-${(serial += 1)}` });
  change();
}

export function closeSheet() {
  sheets = [];
  change();
}

export function backOneSheet() {
  sheets.pop();
  change();
}

export const isShowing = (title) => sheets.at(-1)?.title === title;

export const shownSheet = () => sheets.at(-1)?.id ?? "";

/** A handler that acts, then gets the sheet out of the way. */
export const andClose = (act) => () => {
  closeSheet();
  act();
};

export function drawSheet() {
  const sheet = sheets.at(-1);
  const content = sheet && (state.table || !sheet.needsTable) && sheet.content();
  if (sheet && !content) return backOneSheet();
  keepHistory();
  if (!sheet) return dialog.open && dialog.close();
  const { title, id } = sheet;
  const isNew = !byId(id);
  patch(frame,
    el("header", {},
      sheets.length > 1 && iconButton("back", t("back"), backOneSheet, { id: "back" }),
      el("h2", { id: "sheet-title" }, typeof title === "string" ? t(title) : title()),
      isMyTurn() && button(t("yourTurn"), closeSheet, "primary", { id: "to-table" }),
      iconButton("close", t("close"), closeSheet)),
    el("div", { class: "notes" }, toastView()),
    el("div", { id, class: "sheet-body", tabindex: 0 }, content));
  if (!dialog.open) dialog.showModal();
  if (isNew) byId(id).focus();
}

function keepHistory() {
  if (sheets.length && entry === "none") {
    history.pushState("sheet", "");
    entry = "held";
  } else if (!sheets.length && entry === "held") {
    history.back();
    entry = "leaving";
  }
}

if (history.state === "sheet") history.replaceState(null, ""); // reloaded with a sheet open
addEventListener("popstate", () => {
  if (entry === "held") sheets.pop();
  entry = history.state === "sheet" ? "held" : "none";
  change();
});
dialog.addEventListener("click", (event) => event.target === dialog && closeSheet());
// Escape, or Back on Android.
dialog.addEventListener("close", () => !dialog.open && sheets.length && backOneSheet());
