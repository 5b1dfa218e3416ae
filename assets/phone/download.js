// "Get the game": what this laptop can give the guest's own computer, and how to start it.

import { bestKey } from "./address.js";
import { toast } from "./alerts.js";
import { icon } from "./controls.js";
import { el } from "./dom.js";
import { language, t } from "./labels.js";
import { openSheet } from "./sheet.js";

const offer = ({ path, title, steps }, look) => [
  el("p", {}, title),
  el("a", { class: `button ${look}`, download: true, href: `${path}?${new URLSearchParams({ k: bestKey() })}` },
    icon("download"), t("download")),
  el("ol", { class: "steps" }, steps.map((step) => el("li", {}, step))),
];

export async function openDownload() {
  try {
    const [best, other] = await (await fetch(`offers/${language()}`)).json();
    openSheet("getGame", () => [
      offer(best, "primary"),
      other && el("details", {}, el("summary", {}, t("otherDownload")), el("div", { class: "stack" }, offer(other, ""))),
    ], { needsTable: false });
  } catch {
    toast(t("unreachable"), "refusal");
  }
}
