// The menu.

import { openAddress } from "./banner.js";
import { button, icon } from "./controls.js";
import { el } from "./dom.js";
import { openDownload } from "./download.js";
import { languageChoice, t } from "./labels.js";
import { send, sendProfile } from "./link.js";
import { openLook } from "./look.js";
import { openProfile } from "./profile.js";
import { openRules } from "./rules.js";
import { andClose, closeSheet, openSheet } from "./sheet.js";
import { change, ownSeat, state } from "./state.js";

const item = (sign, label, act) => button([icon(sign), el("span", {}, t(label))], act, "line");

function languageChanged() {
  sendProfile();
  change();
}

export function openMenu() {
  openSheet("menu", () => {
    const { phase, queued, spectators } = state.table;
    const seat = ownSeat();
    const playing = seat && phase !== "waiting" && phase !== "over";
    return [
      languageChoice(languageChanged),
      el("div", { class: "list" },
        item("book", "rules", openRules),
        playing && item("tea", "teaBreak", andClose(() => send("TeaBreak"))),
        playing && item("bot", seat.bot ? "takeBack" : "autopilot",
          andClose(() => send("Autopilot", { on: !seat.bot }))),
        item("pen", "profile", openProfile),
        item("palette", "look", openLook),
        item("download", "getGame", openDownload),
        seat && item("laptop", "otherAddress", openAddress),
        (seat || queued) && phase !== "over" &&
          item("leave", "leave", playing ? openLeave : andClose(() => send("Leave")))),
      spectators.length > 0 && el("p", {}, t("spectators", { names: spectators.join(", ") })),
      el("p", { class: "fine" }, t("trust")),
    ];
  });
}

function openLeave() {
  openSheet("leave", () => [
    el("p", {}, t("leaveSure")),
    button(t("stay"), closeSheet, "primary"),
    button(t("leave"), andClose(() => send("Leave")), "danger"),
  ]);
}
