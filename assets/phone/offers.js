// Buttons for the laptop's list of actions. The page offers what is on that list, and nothing else.

import { button } from "./controls.js";
import { el } from "./dom.js";
import { t } from "./labels.js";
import { send } from "./link.js";
import { andClose, closeSheet, openSheet } from "./sheet.js";
import { isOnline, state } from "./state.js";

// Each action's label, intent and fields.
const INTENTS = {
  start: ["start", "Start"],
  ready: ["ready", "Ready"],
  unready: ["notReady", "Ready", { on: false }],
  sit_out: ["sitOut", "SitOut"],
  move_on: ["moveOn", "MoveOn"],
  claim: ["claim", "Claim"],
  proceed: ["proceed", "Proceed"],
  call_break: ["teaBreak", "TeaBreak"],
  end_break: ["resume", "TeaBreak", { on: false }],
  keep_waiting: ["keepWaiting", "KeepWaiting"],
  stop_waiting: ["stopWaiting", "KeepWaiting", { on: false }],
  autopilot: ["autopilot", "Autopilot"],
  take_over: ["takeBack", "Autopilot", { on: false }],
  go_on: ["goOn", "ContinueWithBots"],
  rejoin: ["joinThem", "Rejoin"],
};

/** Some actions are lists of seats; with `seat`, whether that one is on it. */
export function may(action, seat) {
  const offered = isOnline() && state.table.actions[action];
  if (!Array.isArray(offered)) return Boolean(offered);
  return seat === undefined ? offered.length > 0 : offered.includes(seat);
}

/** `dress` turns the label into the button's content. */
export function offer(action, look = "", dress = (label) => label) {
  const [label, intent, fields] = INTENTS[action];
  return may(action) && button(dress(t(label)), andClose(() => send(intent, fields)), look, { "data-action": action });
}

/** Asks before something that cannot be undone. It closes by itself once `question` is empty. */
export function askFirst(title, question, no, yes) {
  openSheet(title, () => question() && [el("p", {}, question()), button(t(no), closeSheet, "primary"), yes()]);
}
