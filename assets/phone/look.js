// The guest's own choice of table, card back, deck and sound.

import { chime } from "./alerts.js";
import { button, icon, switchLine } from "./controls.js";
import { el } from "./dom.js";
import { named, t } from "./labels.js";
import { isOn, recall, remember, toggle, volume } from "./memory.js";
import { openSheet } from "./sheet.js";
import { change } from "./state.js";

function chosen(kind) {
  const known = Object.keys(named(kind));
  return known.includes(recall(kind)) ? recall(kind) : known[0];
}

export function applyLook() {
  document.body.dataset.felt = chosen("felt");
  document.body.style.setProperty("--back", `url("backs/${chosen("back")}.svg")`);
}

function set(name, value) {
  remember(name, value);
  change();
}

const samples = (kind, sample) =>
  el("div", { class: "samples", role: "group", "aria-label": t(`${kind}s`) },
    Object.entries(named(kind)).map(([id, name]) =>
      button([sample(id), name], () => set(kind, id), "sample", { "aria-pressed": id === chosen(kind) })));

const setting = (sign, name) =>
  switchLine([icon(sign), el("span", {}, t(name))], isOn(name), () => {
    toggle(name);
    change();
  });

function setVolume({ target }) {
  if (!isOn("sound")) toggle("sound");
  set("volume", target.value);
  chime();
}

export function openLook() {
  openSheet("look", () => [
    el("section", {}, el("h3", {}, t("felts")), samples("felt", (id) => el("i", { "data-felt": id }))),
    el("section", {}, el("h3", {}, t("backs")), samples("back", (id) => el("img", { src: `backs/${id}.svg`, alt: "" }))),
    el("div", { class: "list" },
      setting("palette", "fourColours"),
      setting("hint", "tips"),
      navigator.vibrate && setting("bell", "buzz"),
      setting("sound", "sound")),
    el("label", { class: "slider" }, t("volume"),
      el("input", { type: "range", min: 0, max: 1, step: 0.1, value: volume(), onchange: setVolume })),
  ]);
}
