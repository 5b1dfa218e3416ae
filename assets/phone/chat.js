// Chat and emotes: the sheet, and the bubbles that rise from a speaker's plate.

import { buzz, speak, toast } from "./alerts.js";
import { button, form, icon } from "./controls.js";
import { el } from "./dom.js";
import { floatAt } from "./effects.js";
import { t } from "./labels.js";
import { send } from "./link.js";
import { andClose, isShowing, openSheet } from "./sheet.js";
import { change, state } from "./state.js";

const EMOTES = ["smile", "laugh", "wow", "sad", "angry", "clap", "tea", "moon"];
const CHAT_LIMIT = 200;

let known = null; // the lines that have had their moment
let unread = false;

const emote = (name) => el("img", { class: "emote", src: `emotes/${name}.svg`, alt: t(`emote.${name}`) });
const identity = ({ serial, name, text }) => `${serial} ${name} ${text}`;
const isOwn = ({ seat }) => seat !== null && seat === state.table.you;
const newLines = () => state.chat.filter((line) => known && !known.has(identity(line)));

export function hasUnread() {
  unread ||= newLines().some((line) => line.text && !isOwn(line));
  unread &&= !isShowing("chat");
  return unread;
}

export function showNewLines(camera) {
  for (const line of newLines().slice(-3)) {
    const bubble = line.emote && line.seat !== null;
    if (bubble) floatAt(camera.plateAt(line.seat), emote(line.emote), "bubble", 2800);
    if (line.nudged !== null && line.nudged === state.table.you) buzz();
    if ((bubble && !line.text) || isOwn(line) || isShowing("chat")) speak(line.sentence);
    else toast(line.sentence, "said");
  }
  known = new Set(state.chat.map(identity));
}

function say(input) {
  if (input.value.trim() && send("Say", { text: input.value })) input.value = "";
}

const bubble = (line) =>
  line.nudged !== null
    ? el("li", { class: "aside" }, line.sentence)
    : el("li", { class: isOwn(line) ? "own" : "" },
      el("bdi", {}, line.name), line.emote && emote(line.emote), line.text);

export function openChat() {
  openSheet("chat", () => [
    // The box is laid out from its bottom, so it stays scrolled to the newest line.
    el("div", { class: "lines", tabindex: 0 },
      el("ol", {}, state.chat.length ? state.chat.map(bubble)
        : el("li", { class: "aside" }, t("noChat")))),
    el("div", { class: "emotes" }, EMOTES.map((name) =>
      button(emote(name), andClose(() => send("Say", { emote: name })), "quiet"))),
    form("row", say,
      el("input", {
        id: "message", maxlength: CHAT_LIMIT, autocomplete: "off", enterkeyhint: "send",
        placeholder: t("message"), "aria-label": t("message"),
      }),
      el("button", { class: "button primary round", "aria-label": t("send") }, icon("send"))),
  ]);
  change();
}
