// The rules of this table.

import { el } from "./dom.js";
import { openSheet } from "./sheet.js";
import { state } from "./state.js";

export function openRules() {
  openSheet("rules", () => [
    el("p", { class: "lead" }, state.rules.summary),
    state.rules.page.map(([heading, text]) =>
      el("section", {}, el("h3", {}, heading), el("p", {}, text))),
  ]);
}
