// A person is not a browser: saying which of the laptop's guests this is, and vouching for another.

import { button, strip } from "./controls.js";
import { el } from "./dom.js";
import { portrait } from "./faces.js";
import { t } from "./labels.js";
import { send } from "./link.js";
import { recall, remember } from "./memory.js";
import { may } from "./offers.js";
import { andClose, closeSheet, openSheet } from "./sheet.js";
import { state } from "./state.js";

let known = {}; // the name and portrait that the laptop last had for this browser

export const hasChoices = () => state.identity?.choices.length > 0 && !state.identity.asked;

const isNamesake = ({ name }) => name.toLowerCase() === recall("name").toLowerCase();

export function openWhoAreYou() {
  const likely = (guest) => 2 * isNamesake(guest) + guest.seated;
  openSheet("whoAreYou", () => hasChoices() && [
    el("p", {}, t("whoHelp")),
    el("div", { class: "list" }, [...state.identity.choices].sort((a, b) => likely(b) - likely(a)).map((guest) =>
      button([
        el("span", { class: "avatar" }, portrait(guest.picture)),
        el("bdi", {}, guest.name),
        guest.seated && el("small", {}, t("hasSeat")),
      ], andClose(() => send("IAm", { guest: guest.id })), "line", { id: `guest-${guest.id}` }))),
    button(t("someoneNew"), closeSheet),
  ]);
}

/** Take on what the laptop calls this guest, and ask a new browser who it is if that is in doubt. */
export function followIdentity() {
  const { identity } = state;
  if (!identity) return;
  for (const part of ["name", "portrait"]) {
    if (identity[part] && identity[part] !== known[part]) remember(part, identity[part]);
  }
  known = identity;
  if (recall("introduced")) return;
  remember("introduced", "yes");
  const inDoubt = (guest) => isNamesake(guest) || (guest.seated && !may("sit"));
  if (hasChoices() && !identity.displaced && identity.choices.some(inDoubt)) openWhoAreYou();
}

function question({ guest, at_once, own }) {
  const answer = (label, yes, look) => button(t(label), () => send("ConfirmMove", { guest: guest.id, yes }), look);
  const text = own ? t("moveOwn") : `${t("moveOther", guest)} ${at_once ? "" : t("moveLater")}`;
  return strip("phone", text, [answer("no", false), answer("yes", true, "primary")], { id: `move-${guest.id}` });
}

export function identityNotice() {
  const [move] = state.table.browser_moves;
  if (move) return question(move);
  const { asked, confirmed, declined, displaced } = state.identity ?? {};
  if (asked) {
    const text = t(declined ? "moveDeclined" : confirmed ? "moveConfirmed" : "moveAsked", asked);
    return strip("phone", text, button(t(declined ? "close" : "cancel"), () => send("IAm", { guest: "" })));
  }
  return displaced && strip("phone", t("displaced", displaced),
    button(t("useHere"), () => send("IAm", { guest: displaced.id }), "primary"));
}
