// Chat and emotes: the sheet, and what shows of a new line while it is closed.

import { buzz, speak } from "./alerts.js";
import { button, form, icon } from "./controls.js";
import { byId, el } from "./dom.js";
import { floatAt } from "./effects.js";
import { react } from "./faces.js";
import { addHeadline, clearHeadlines } from "./headline.js";
import { t } from "./labels.js";
import { send } from "./link.js";
import { recall, remember } from "./memory.js";
import { andClose, isShowing, openSheet } from "./sheet.js";
import { on, ownSeat, state } from "./state.js";

const EMOTES = { smile: "glad", laugh: "glad", wow: "shocked", sad: "sad", angry: "cross", clap: "glad", tea: "", moon: "" };
const CHAT_LIMIT = 200;

let known = null; // the lines that have had their moment
let unread = false;

const emote = (name) => el("img", { class: "emote", src: `emotes/${name}.svg`, alt: t(`emote.${name}`) });
const identity = ({ serial, name, text }) => `${serial} ${name} ${text}`;
// By name, since the chat outlasts a change of seats.
const isOwn = ({ name }) => name === (ownSeat()?.name ?? recall("name"));
const newLines = () => state.chat.filter((line) => known && !known.has(identity(line)));

export function hasUnread() {
  unread ||= newLines().some((line) => line.text && !isOwn(line));
  unread &&= !isShowing("chat") && state.chat.length > 0;
  return unread;
}

export function showNewLines(camera) {
  const covered = document.querySelector("#summary .panel"); // A bubble would land on another's row.
  for (const line of newLines().slice(-3)) {
    const bubble = !covered && line.emote && line.seat !== null && state.table.seats[line.seat]?.name === line.name;
    if (bubble) floatAt(camera.plateAt(line.seat), emote(line.emote), "bubble", 2800);
    if (bubble && EMOTES[line.emote]) react(line.seat, EMOTES[line.emote]);
    if (line.nudged !== null && line.nudged === state.table.you) buzz();
    speak(line.sentence);
    if (!((bubble && !line.text) || isOwn(line) || isShowing("chat"))) addHeadline(line.sentence);
  }
  known = state.coaching ? null : new Set(state.chat.map(identity));
}

function setDraft(text) {
  remember("draft", text);
  if (byId("message")) byId("message").value = text;
}

function say(input) {
  if (input.value.trim() && send("Say", { text: input.value })) setDraft("");
}

on("refused", ({ intent, text }) => {
  if (intent === "Say" && text) setDraft(`${text} ${recall("draft")}`.trim());
});

const bubble = (line) =>
  line.nudged !== null
    ? el("li", { class: "aside" }, line.sentence)
    : el("li", { class: isOwn(line) ? "own" : "" },
      el("bdi", {}, line.name), line.emote && emote(line.emote), line.text);

export function openChat() {
  clearHeadlines();
  openSheet("chat", () => [
    // The box is laid out from its bottom, so it stays scrolled to the newest line.
    el("div", { class: "lines", tabindex: 0 },
      el("ol", {}, state.chat.length ? state.chat.map(bubble)
        : el("li", { class: "aside" }, t("noChat")))),
    el("div", { class: "emotes" }, Object.keys(EMOTES).map((name) =>
      button(emote(name), andClose(() => send("Say", { emote: name })), "quiet", { id: `emote-${name}` }))),
    form("row", say,
      el("input", {
        id: "message", maxlength: CHAT_LIMIT, autocomplete: "off", enterkeyhint: "send",
        placeholder: t("message"), "aria-label": t("message"), value: recall("draft"),
        oninput: ({ target }) => remember("draft", target.value),
      }),
      el("button", { class: "button primary round", "aria-label": t("send") }, icon("send"))),
  ]);
}
