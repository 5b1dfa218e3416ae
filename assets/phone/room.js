// The waiting room, and what is on offer to a guest without cards.

import { button, icon } from "./controls.js";
import { el } from "./dom.js";
import { hasChoices, openWhoAreYou } from "./identity.js";
import { t } from "./labels.js";
import { send } from "./link.js";
import { askFirst, may, offer } from "./offers.js";
import { openRules } from "./rules.js";
import { openFreeSeats } from "./seat.js";
import { state } from "./state.js";

const note = (text) => el("p", {}, text);

export const invitation = ({ name }) => [
  el("h2", {}, name),
  el("p", {}, state.rules.summary),
  button([icon(may("set_rules") ? "pen" : "book"), t("rules")], openRules, "quiet"),
];

function start({ needs_ready }) {
  const question = () => may("start") && state.words.starts_without &&
    t("startWithout", { names: state.words.starts_without });
  if (!question()) return offer("start", needs_ready ? "" : "primary");
  return button(t("startNow"), () => askFirst("startNow", question, "wait", () => offer("start", "danger")));
}

function forSpectator({ phase }) {
  const sit = phase === "waiting" ? () => send("Sit") : openFreeSeats;
  return [
    may("sit") && button(t("sit"), sit, phase === "waiting" ? "primary" : "", { id: "take-seat" }),
    hasChoices() && button(t("beenHere"), openWhoAreYou, "quiet"),
    note(t("watching")),
  ];
}

export function roomOffer(table) {
  const { you, seats, queued, spectators } = table;
  if (queued) return note(t("queued"));
  if (you === null) return forSpectator(table);
  return [
    offer("sit_out"),
    may("ready") ? offer("ready", "primary") : [offer("unready"), start(table)],
    note([
      seats.includes(null) && t("botsFill"),
      spectators.length > 0 && t("spectators", { names: spectators.join(", ") }),
    ].filter(Boolean).join(" ")),
  ];
}
