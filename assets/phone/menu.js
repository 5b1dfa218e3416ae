// The menu.

import { openAddress } from "./banner.js";
import { button, icon } from "./controls.js";
import { el } from "./dom.js";
import { openDownload } from "./download.js";
import { openStandings } from "./evening.js";
import { hasChoices, openWhoAreYou } from "./identity.js";
import { languageChoice, t } from "./labels.js";
import { coachMenu } from "./learning.js";
import { send, sendProfile } from "./link.js";
import { openLook } from "./look.js";
import { askFirst, offer } from "./offers.js";
import { openProfile } from "./profile.js";
import { openHowToPlay, openRules } from "./rules.js";
import { andClose, openSheet } from "./sheet.js";
import { change, isOnline, ownSeat, state } from "./state.js";

const signed = (sign) => (text) => [icon(sign), el("span", {}, text)];
const item = (sign, label, act) => button(signed(sign)(t(label)), act, "line");
const leave = andClose(() => send("Leave"));

function languageChanged() {
  sendProfile();
  change();
}

function askToLeave() {
  if (state.table.phase === "waiting" || state.table.queued) return leave();
  askFirst("leave", () => ownSeat() && t("leaveSure"), "stay", () => button(t("leave"), leave, "danger"));
}

function tableMenu({ phase, queued }) {
  return [
    offer("call_break", "line", signed("tea")),
    offer("autopilot", "line", signed("bot")),
    offer("take_over", "line", signed("bot")),
    item("rules", "rules", openRules),
    item("book", "howToPlay", openHowToPlay),
    isOnline() && item("scores", "standings", openStandings),
    item("pen", "profile", openProfile),
    hasChoices() && item("phone", "beenHere", openWhoAreYou),
    item("palette", "look", openLook),
    item("download", "getGame", openDownload),
    ownSeat() && item("laptop", "otherAddress", openAddress),
    (ownSeat() || queued) && phase !== "over" && isOnline() && item("leave", "leave", askToLeave),
  ];
}

export function openMenu() {
  openSheet("menu", () => {
    const { spectators } = state.table;
    return [
      languageChoice(languageChanged),
      el("div", { class: "list" },
        state.coaching ? [coachMenu(), item("palette", "look", openLook)] : tableMenu(state.table)),
      spectators.length > 0 && el("p", {}, t("spectators", { names: spectators.join(", ") })),
      el("p", { class: "fine" }, t("trust")),
    ];
  });
}
