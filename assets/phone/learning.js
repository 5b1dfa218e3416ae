// The lessons and practice. The laptop runs them for this guest alone, in place of the real table.

import { sign } from "./cards.js";
import { button, icon, strip, switchLine } from "./controls.js";
import { el } from "./dom.js";
import { t } from "./labels.js";
import { send } from "./link.js";
import { remember } from "./memory.js";
import { andClose, openSheet } from "./sheet.js";
import { state } from "./state.js";

const IN_MENU = ["skip", "again", "warnings"];

let wasLearning = false;
let interrupted = false;

export const learn = andClose(() => {
  remember("taught", "yes");
  send("Learn");
});

export const stopLearning = andClose(() => send("Learn", { on: false }));

export function noticeEndOfLearning() {
  const { deal } = state.table;
  const moved = deal?.gave.length > 0 || deal?.tricks.length > 0;
  interrupted = (interrupted || wasLearning) && !state.coaching && !state.may_learn && !moved;
  wasLearning = Boolean(state.coaching);
}

/** From when a real match takes a lesson's place until the guest's first move in it. */
export const wasInterrupted = () => interrupted;

const act = (action) => () => send("Coach", { action });

export function coachStrip(how) {
  const { speech, lesson } = state.coaching;
  return speech && strip(lesson ? null : "warning", `${speech} ${how || ""}`, null, { "data-kind": "coach" });
}

/** The buttons that stand where Play does. */
export function coachButtons() {
  const { actions, finished } = state.coaching;
  if (finished) return [button(t("toTheTable"), stopLearning, "primary")];
  return actions.filter(([name]) => !IN_MENU.includes(name)).map(([name, label], index) =>
    button(label, act(name), index ? "" : "primary", { "data-action": name }));
}

export function coachMenu() {
  const { actions, warnings, still_out } = state.coaching;
  const line = (picture, label) => [icon(picture), el("span", {}, label)];
  return [
    actions.map(([name, label]) => (name === "warnings"
      ? switchLine(line("warning", label), warnings, act(name))
      : button(line(name === "undo" ? "back" : "send", label), andClose(act(name)), "line"))),
    still_out && button(line("trick", t("stillOut")), openStillOut, "line"),
    button(line("leave", t("toTheTable")), stopLearning, "line"),
  ];
}

function openStillOut() {
  openSheet("stillOut", () => state.coaching?.still_out &&
    Object.entries(state.coaching.still_out).map(([suit, ranks]) =>
      el("p", { class: "open-hand" }, ranks.map((rank) =>
        el("span", { class: "DH".includes(suit) ? "red" : "" }, rank + sign(suit))))));
}
