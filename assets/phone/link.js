// The WebSocket to the laptop, which comes back by itself after a locked screen or a restart.

import { toast } from "./alerts.js";
import { language, t } from "./labels.js";
import { isToken, recall, remember, token } from "./memory.js";
import { change, state } from "./state.js";

const VERSION = 1;
const MALFORMED = 4000;
const NO_KEY = 4001;
const GOODBYES = { 4002: "otherVersion", 4003: "crowded", 4005: "replaced" };
const FINAL = ["otherVersion", "replaced"];
const SILENCE_MS = 8000; // the laptop says something every three seconds
const DIAL_MS = 6000;
const LONG_MS = 6000;

let socket = null;
let retry, watchdog, longLoss;
let failures = 0;
let heardAt = 0;
let broughtToken = ""; // from another laptop's page; kept only if it holds a seat here

/** Take the key from the QR code's address, and a seat's token from another laptop's link. */
export function readAddress() {
  const key = new URLSearchParams(location.search).get("k");
  if (key) remember("key", key.slice(0, 64));
  const brought = new URLSearchParams(location.hash.slice(1));
  if (isToken(brought.get("token"))) {
    broughtToken = brought.get("token");
    for (const name of ["name", "language"]) {
      if (!recall(name)) remember(name, (brought.get(name) ?? "").slice(0, 64));
    }
    history.replaceState(null, "", "/");
  }
  return { invited: Boolean(recall("key")), following: Boolean(broughtToken) };
}

/** Move to another laptop's page. The fragment is not part of the request. */
export function follow(address) {
  const seat = new URLSearchParams({ token: token(), name: recall("name"), language: language() });
  location.assign(`http://${address}/#${seat}`);
}

export const profile = () => ({ name: recall("name"), language: language() });

/** Nothing is queued: a move chosen before the link broke may be wrong by the time it is back. */
export function send(intent, fields = {}) {
  const open = socket?.readyState === WebSocket.OPEN;
  if (open) socket.send(JSON.stringify({ intent, ...fields }));
  return open;
}

export function connect() {
  drop();
  socket = new WebSocket(`ws://${location.host}/socket`);
  socket.onopen = () => {
    const pass = broughtToken ? { token: broughtToken } : { token: token(), key: recall("key") };
    send("Hello", { version: VERSION, ...pass, ...profile() });
  };
  socket.onmessage = (event) => hear(JSON.parse(event.data));
  socket.onclose = (event) => lose(event.code);
  expectNews(DIAL_MS);
}

function expectNews(patience) {
  clearTimeout(watchdog);
  watchdog = setTimeout(lose, patience);
}

function drop() {
  clearTimeout(retry);
  clearTimeout(watchdog);
  if (socket) {
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
    socket = null;
  }
}

function hear({ key, results, refusal, ...parts }) {
  send("Seen");
  heardAt = Date.now();
  expectNews(SILENCE_MS);
  if (key) {
    welcome(key);
    Object.assign(parts, { link: "open", lostLong: false });
  }
  // The end of a match stays on the page, even if the laptop leaves the table at once.
  if ("table" in parts) parts.deserted = !parts.table && state.table?.phase === "over";
  if (parts.deserted) delete parts.table;
  if (results) parts.results = [...state.results.slice(0, results.start), ...results.rows];
  if (refusal) toast(refusal, "refusal");
  if (Object.keys(parts).length) change(parts);
}

function welcome(key) {
  remember("key", key);
  if (broughtToken) remember("token", broughtToken);
  broughtToken = "";
  failures = 0;
  clearTimeout(longLoss);
}

function lose(code) {
  drop();
  if (code === NO_KEY) return turnedAway();
  if (code === MALFORMED && state.link !== "open") return askNameAgain();
  const link = GOODBYES[code] ?? "lost";
  if (!failures) longLoss = setTimeout(() => change({ lostLong: true }), LONG_MS);
  if (!FINAL.includes(link)) retry = setTimeout(connect, Math.min(2000, 150 * 2 ** failures));
  failures += 1;
  change({ link });
}

function turnedAway() {
  const mayHaveOwnKey = broughtToken && recall("key");
  broughtToken = "";
  if (mayHaveOwnKey) return connect();
  toast(t("staleKey"));
  change({ screen: "code", link: "connecting", table: null });
}

// The name is the only part of a Hello that a guest can get wrong.
function askNameAgain() {
  toast(t("needName"), "refusal");
  change({ screen: "name" });
}

// A phone that was locked may hold a socket that only looks open.
function wake() {
  const fresh = state.link === "open" && Date.now() - heardAt < SILENCE_MS / 2;
  const wanted = state.screen === "table" && !FINAL.includes(state.link);
  if (wanted && !fresh && !document.hidden) connect();
}

document.addEventListener("visibilitychange", wake);
addEventListener("online", wake);
addEventListener("pageshow", (event) => event.persisted && wake());
