// The latest that the laptop has said, and the call that redraws the page from it.

export const state = {
  screen: "name", // "code", "name" or "table"
  link: "connecting", // "open", "lost", "crowded", "replaced" or "otherVersion"
  lostLong: false,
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

/** Whether a spectator could ask for this seat. */
export const isFree = (seat) => !seat || !(seat.person || seat.claimed_by);
