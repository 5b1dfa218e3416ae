// The latest that the laptop has said, and the call that redraws the page from it.

export const state = {
  screen: "name", // "code", "name" or "table"
  link: "connecting", // "open", "lost", "stopped", "crowded", "replaced" or "otherVersion"
  lostLong: false,
  deserted: false, // the laptop has left its table; `table` stays only if its match was over
  table: null,
  words: null,
  faces: [],
  cases: {},
  rules: null,
  results: [],
  chat: [],
  others: [],
  news: [],
  voids: [],
  tally: [],
  awards: [],
  identity: null,
  may_learn: false,
  coaching: null, // set while `table` is a lesson or practice
  review: null,
  standings: null,
};

const events = new EventTarget();
let drawing = false;
let again = false;

/** The events are "change", and "refused" with the intent that the laptop turned down. */
export const on = (name, handle) => events.addEventListener(name, ({ detail }) => handle(detail));

export const announce = (name, detail) => events.dispatchEvent(new CustomEvent(name, { detail }));

/** A change that is made while drawing is drawn next. */
export function change(parts = {}) {
  Object.assign(state, parts);
  again = true;
  if (drawing) return;
  drawing = true;
  while (again) {
    again = false;
    announce("change");
  }
  drawing = false;
}

export const ownSeat = () => state.table?.seats[state.table.you] ?? null;

export const isOnline = () => state.link === "open" && !state.deserted;

/** Whether the table waits for this guest, and a move could reach it. */
export const isMyTurn = () => Boolean(state.table?.must_move) && !state.table.hold && isOnline();
