// The rules: this table's, which its waiting room can change, and How to play.

import { face } from "./cards.js";
import { button, choice, icon, switchLine } from "./controls.js";
import { el } from "./dom.js";
import { named, t } from "./labels.js";
import { learn } from "./learning.js";
import { send } from "./link.js";
import { may } from "./offers.js";
import { openSheet } from "./sheet.js";
import { state } from "./state.js";

const set = (key, value) => send("SetRule", { key, value });

function control({ key, kind, title, options, value }) {
  if (kind === "number") {
    const changed = ({ target }) => set(key, parseInt(target.value, 10) || null);
    // A new id for each value, so that the field shows what another player has set.
    return el("input", {
      id: `${key}-${value}`, inputmode: "numeric", maxlength: 4, enterkeyhint: "done", value,
      placeholder: options[0].label, "aria-label": title, onchange: changed,
    });
  }
  const chosen = String(options.findIndex((option) => option.value === value));
  return choice(title, { ...options.map(({ label }) => label) }, chosen, (index) => set(key, options[index].value));
}

function row(rule) {
  const { key, kind, title, about, value, label } = rule;
  const line = el("p", { class: "fine" }, about);
  if (!may("set_rules")) return el("section", { class: "rule" }, el("h3", {}, title, el("small", {}, label)), line);
  return el("section", { id: `rule-${key}`, class: "rule" },
    kind === "switch" ? switchLine(el("span", {}, title), value, () => set(key, !value)) : [el("h3", {}, title), control(rule)],
    line);
}

function botsRow() {
  const { actions, chair_levels } = state.table;
  const levels = new Set(actions.set_bot.map((seat) => chair_levels[seat]));
  const choose = (level) => actions.set_bot.forEach((seat) => send("SetBot", { seat, level }));
  return may("set_bot") && el("section", { id: "rule-bots", class: "rule" },
    el("h3", {}, t("botLevel")), choice(t("botLevel"), named("level"), levels.size === 1 && [...levels][0], choose));
}

export function openRules() {
  openSheet("rules", () => {
    const { summary, rows } = state.rules;
    return [
      el("p", { class: "lead" }, summary),
      rows.filter(({ basic }) => basic).map(row),
      botsRow(),
      el("details", { id: "house-rules" }, el("summary", {}, t("houseRules")),
        el("div", { class: "stack" }, rows.filter(({ basic }) => !basic).map(row))),
      button([icon("book"), t("howToPlay")], openHowToPlay, "quiet"),
    ];
  });
}

const picture = ({ heading, text, cards, labels }) =>
  el("section", {},
    el("h3", {}, heading),
    el("div", { class: `spread ${cards.length > 6 ? "close" : ""}` }, cards.map((card) =>
      el("figure", {}, face(card), labels[card] && el("figcaption", {}, labels[card])))),
    el("p", {}, text));

export function openHowToPlay() {
  openSheet("howToPlay", () => [
    state.may_learn && !state.coaching && button(t("learn"), learn, "primary"),
    el("div", { class: "pictures" }, state.rules.pictures.map(picture)),
    el("p", { class: "lead" }, state.rules.summary),
    state.rules.page.map(([heading, text]) => el("section", {}, el("h3", {}, heading), el("p", {}, text))),
  ]);
}
