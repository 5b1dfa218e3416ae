// The waiting room, and what is on offer to a guest without cards.

import { button, icon } from "./controls.js";
import { el } from "./dom.js";
import { t } from "./labels.js";
import { send } from "./link.js";
import { openRules } from "./rules.js";
import { openFreeSeats } from "./seat.js";
import { change, isFree, state } from "./state.js";

let justWatching = false;

export const invitation = ({ name }) => [
  el("h2", {}, name),
  el("p", {}, state.rules.summary),
  button([icon("book"), t("rules")], openRules, "quiet"),
];

export function offer({ you, seats, phase, queued, spectators }) {
  const note = (text) => el("p", {}, text);
  if (queued) return note(t("queued"));
  if (you !== null) {
    return [
      button(t("start"), () => send("Start"), "primary"),
      seats.includes(null) && note(t("botsFill")),
      spectators.length > 0 && note(t("spectators", { names: spectators.join(", ") })),
    ];
  }
  if (phase === "over" || !seats.some(isFree)) return note(t("watching"));
  const sit = phase === "waiting" ? () => send("Sit") : openFreeSeats;
  if (justWatching || phase !== "waiting") return [button(t("sit"), sit), note(t("watching"))];
  const watch = () => {
    justWatching = true;
    change();
  };
  return [button(t("sit"), sit, "primary", { id: "take-seat" }), button(t("watch"), watch)];
}
