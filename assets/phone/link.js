// The link to the laptop, which comes back by itself after a locked screen or a restart.

import { credentials, keepCredentials, tryOtherCredentials } from "./address.js";
import { toast } from "./alerts.js";
import { openPolling, openSocket } from "./channels.js";
import { language, t } from "./labels.js";
import { recall } from "./memory.js";
import { announce, change, state } from "./state.js";

const VERSION = 1;
const MALFORMED = 4000;
const NO_KEY = 4001;
const GOODBYES = { 1001: "stopped", 4002: "otherVersion", 4003: "crowded", 4005: "replaced" };
const FINAL = ["otherVersion", "replaced"];
const SILENCE_MS = 8000; // the laptop says something every three seconds
const LONG_MS = 6000;
const REPEAT_MS = 1000;

let channel = null;
let welcomed = false;
let retry, watchdog, longLoss;
let failures = 0;
let heardAt = 0;
let last = { text: "", at: 0 };

export const profile = () => ({ name: recall("name"), language: language(), portrait: recall("portrait") });

/** Nothing is queued: a move chosen before the link broke may be wrong by the time it is back. */
export function send(intent, fields = {}) {
  if (!welcomed || (state.deserted && intent !== "Learn")) {
    toast(t("notSent"), "refusal");
    return false;
  }
  const text = JSON.stringify({ intent, ...fields });
  // The same wish again, with no answer yet, is an impatient finger.
  if (text === last.text && performance.now() - last.at < REPEAT_MS && intent !== "Say") return true;
  last = { text, at: performance.now() };
  channel.send(text);
  return true;
}

/** Without a link there is no need: the next Hello says the same. */
export const sendProfile = () => welcomed && channel.send(JSON.stringify({ intent: "Profile", ...profile() }));

export const connect = () => dial(openSocket);

function dial(open) {
  drop();
  const hello = JSON.stringify({ intent: "Hello", version: VERSION, ...credentials(), ...profile() });
  channel = open(hello, { hear, lose, unable: () => dial(openPolling) });
  expectNews();
}

function expectNews() {
  clearTimeout(watchdog);
  watchdog = setTimeout(lose, SILENCE_MS);
}

function drop() {
  clearTimeout(retry);
  clearTimeout(watchdog);
  channel?.close();
  channel = null;
  welcomed = false;
}

function hear({ key, results, refusal, refused = [], ...parts }) {
  heardAt = Date.now();
  expectNews();
  if (key) {
    keepCredentials(key);
    clearTimeout(longLoss);
    failures = 0;
    welcomed = true;
    Object.assign(parts, { link: "open", lostLong: false });
  }
  if ("table" in parts) {
    parts.deserted = !parts.table && (state.deserted || (Boolean(state.table) && !state.coaching));
    // The end of a match stays on the page, even if the laptop leaves the table at once.
    if (parts.deserted && state.table?.phase === "over") delete parts.table;
  }
  if (results) parts.results = [...state.results.slice(0, results.start), ...results.rows];
  if (refusal || "table" in parts) last = { text: "", at: 0 };
  refused.forEach((intent) => announce("refused", intent));
  if (Object.keys(parts).length) change(parts);
  if (refusal) toast(refusal, "refusal");
}

function lose(code) {
  const wasWelcomed = welcomed;
  drop();
  if (code === NO_KEY) return turnedAway();
  if (code === MALFORMED && !wasWelcomed) return askNameAgain();
  // A laptop that said goodbye is not lost when it then fails to answer.
  const link = GOODBYES[code] ?? (state.link === "stopped" ? "stopped" : "lost");
  if (!failures) longLoss = setTimeout(() => change({ lostLong: true }), LONG_MS);
  if (!FINAL.includes(link)) retry = setTimeout(connect, Math.min(2000, 150 * 2 ** failures));
  failures += 1;
  change({ link });
}

function turnedAway() {
  if (tryOtherCredentials()) return connect();
  change({ screen: "code", link: "connecting", table: null, deserted: false });
  toast(t("staleKey"));
}

// The name is the only part of a Hello that a guest can get wrong.
function askNameAgain() {
  change({ screen: "name" });
  toast(t("needName"), "refusal");
}

// A phone that was locked may hold a socket that only looks open.
function wake() {
  const fresh = welcomed && Date.now() - heardAt < SILENCE_MS / 2;
  const wanted = state.screen === "table" && !FINAL.includes(state.link);
  if (wanted && !fresh && !document.hidden) connect();
}

document.addEventListener("visibilitychange", wake);
addEventListener("online", wake);
addEventListener("pageshow", (event) => event.persisted && wake());
addEventListener("pagehide", drop);
