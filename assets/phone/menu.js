// The menu, and the sheets that only show something: the rules and the last trick.

import { openAddress } from "./banner.js";
import { face, signed, sorted } from "./cards.js";
import { button, icon } from "./controls.js";
import { el } from "./dom.js";
import { openDownload } from "./entrance.js";
import { languageChoice, t } from "./labels.js";
import { profile, send } from "./link.js";
import { isOn, toggle } from "./memory.js";
import { andClose, closeSheet, openSheet } from "./sheet.js";
import { change, ownSeat, state } from "./state.js";

const item = (sign, label, act, attributes) =>
  button([icon(sign), el("span", {}, t(label))], act, "line", attributes);

function setting(sign, name) {
  const flip = () => {
    toggle(name);
    change();
  };
  return item(sign, name, flip, { role: "switch", "aria-checked": isOn(name) });
}

function languageChanged() {
  send("Profile", profile());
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
        navigator.vibrate && setting("bell", "buzz"),
        setting("sound", "sound"),
        setting("palette", "fourColours"),
        !seat && item("pen", "rename", andClose(() => change({ screen: "name" }))),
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

export function openRules() {
  openSheet("rules", () => [
    el("p", { class: "lead" }, state.rules.summary),
    state.rules.page.map(([heading, text]) =>
      el("section", {}, el("h3", {}, heading), el("p", {}, text))),
  ]);
}

const spread = (label, cards) => cards?.length > 0 &&
  el("section", {}, el("h3", {}, t(label)),
    el("div", { class: "spread" }, sorted(cards).map((card) => el("figure", {}, face(card)))));

export function openLastTrick() {
  openSheet("lastTrick", () => {
    const { deal } = state.table;
    const { names } = state.words;
    const trick = deal?.tricks.at(-1);
    return [
      !trick ? el("p", {}, t("noTrick")) : [
        el("div", { class: "spread" }, trick.plays.map(([seat, card]) =>
          el("figure", { class: seat === trick.winner ? "wins" : "" },
            face(card), el("figcaption", {}, names[seat])))),
        el("p", { class: "lead" }, t("takes", { name: names[trick.winner] }),
          trick.points ? ` (${signed(trick.points)})` : ""),
      ],
      el("div", { class: "pair" }, spread("gave", deal?.gave), spread("got", deal?.received)),
    ];
  });
}
