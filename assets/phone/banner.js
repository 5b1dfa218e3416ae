// Says why nothing moves, be it the link or the table, and offers the ways on.

import { follow } from "./address.js";
import { toast } from "./alerts.js";
import { button, field, form, icon } from "./controls.js";
import { el } from "./dom.js";
import { openDownload } from "./download.js";
import { t } from "./labels.js";
import { learn } from "./learning.js";
import { connect } from "./link.js";
import { askFirst, may, offer } from "./offers.js";
import { openSheet } from "./sheet.js";
import { ownSeat, state } from "./state.js";

const ADDRESS = /^(?:http:\/\/)?((?:\d{1,3}\.){3}\d{1,3}:\d{1,5})\/?$/;
const HOLDS = { break: "tea", absent: "away", stuck: "warning" }; // The others pass by themselves.

export function bannerView() {
  const [sign, text, ...actions] = trouble() || [];
  return text && el("div", { id: "banner", class: state.link },
    el("p", { role: "status" }, sign ? icon(sign) : el("i", { class: "spinner" }), text),
    el("div", { class: "row" }, actions));
}

function trouble() {
  const { link, table, lostLong, deserted } = state;
  const midMatch = ownSeat() && !state.coaching && table.phase !== "waiting" && table.phase !== "over";
  switch (link) {
    case "connecting":
    case "crowded":
      return [null, t(link)];
    case "lost":
      return [null, t(midMatch ? "lostMidMatch" : "lost"), lostLong && [
        otherLaptops(), button(t("otherAddress"), openAddress)]];
    case "stopped":
      return ["laptop", t(midMatch ? "stoppedMidMatch" : "stopped"), otherLaptops()];
    case "replaced":
      return ["warning", t("replaced"), button(t("useHere"), connect, "primary")];
    case "otherVersion":
      return ["warning", t("otherVersion"), button(t("reload"), () => location.reload())];
    default:
      if (table && !deserted) return hold(table);
      return ["laptop", t(deserted ? "leftTable" : "noTable"), otherLaptops(),
        !table && [button(t("learn"), learn), button(t("getGame"), openDownload)]];
  }
}

function hold({ hold }) {
  const question = () => may("go_on") && state.words.going_on;
  return hold && [HOLDS[hold.kind], state.words.hold,
    offer("end_break", "primary"), offer("keep_waiting"), offer("stop_waiting"),
    state.words.hold === state.words.other_table && offer("rejoin", "primary"),
    may("go_on") && button(t("goOnAsk"), () => askFirst("goOn", question, "wait", () => offer("go_on", "danger")))];
}

const otherLaptops = () =>
  state.others
    .map((url) => ADDRESS.exec(url)?.[1])
    .filter(Boolean)
    .map((address) => button(t("follow", { address }), () => follow(address), "primary"));

export function openAddress() {
  const go = (input) => {
    const address = ADDRESS.exec(input.value.trim())?.[1];
    if (address === location.host) location.reload();
    else if (address) follow(address);
    else toast(t("badAddress"), "refusal");
  };
  openSheet("otherAddress", () => [
    el("p", {}, t("addressHelp")),
    form("stack", go,
      field("address", t("address"), { inputmode: "url", placeholder: location.host }),
      el("button", { class: "button" }, t("go"))),
    otherLaptops(),
  ], { needsTable: false });
}
