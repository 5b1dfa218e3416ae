// The latest that the laptop has said, and the call that redraws the page from it.

export const state = {
  screen: "name", // "code", "name" or "table"
  link: "connecting", // "open", "lost", "crowded", "replaced" or "otherVersion"
  lostLong: false,
  deserted: false, // `table` is a finished one that the laptop has left
  table: null,
  words: null,
  rules: null,
  results: [],
  chat: [],
  others: [],
};

const changes = new EventTarget();

export const onChange = (draw) => changes.addEventListener("change", draw);

export function change(parts = {}) {
  Object.assign(state, parts);
  changes.dispatchEvent(new Event("change"));
}

export const ownSeat = () => state.table?.seats[state.table.you] ?? null;

/** A finished match needs no laptop to be looked at. */
export const isStranded = () => state.link !== "open" && state.table?.phase !== "over";

/** Whether a spectator could ask for this seat. */
export const isFree = (seat) => !seat || !(seat.person || seat.claimed_by);
