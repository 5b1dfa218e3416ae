// Says why nothing moves, be it the link or the table, and offers the ways on.

import { follow } from "./address.js";
import { toast } from "./alerts.js";
import { button, field, form, icon } from "./controls.js";
import { el } from "./dom.js";
import { openDownload } from "./download.js";
import { t } from "./labels.js";
import { connect, send } from "./link.js";
import { openSheet } from "./sheet.js";
import { ownSeat, state } from "./state.js";

const ADDRESS = /^(?:http:\/\/)?((?:\d{1,3}\.){3}\d{1,3}:\d{1,5})\/?$/;

export function bannerView() {
  const [sign, text, ...actions] = trouble() || [];
  return text && el("div", { id: "banner", class: state.link },
    el("p", { role: "status" }, sign ? icon(sign) : el("i", { class: "spinner" }), text),
    el("div", { class: "row" }, actions));
}

function trouble() {
  const { link, table, lostLong, deserted } = state;
  const midMatch = ownSeat() && table.phase !== "waiting" && table.phase !== "over";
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
        !table && button(t("getGame"), openDownload)];
  }
}

function hold({ hold, you, continued_by }) {
  if (!hold) return null;
  const offer = (label, intent, fields, look) =>
    you !== null && button(t(label), () => send(intent, fields), look);
  const text = state.words.hold;
  switch (hold.kind) {
    case "break":
      return ["tea", text, offer("resume", "TeaBreak", { on: false }, "primary")];
    case "absent": {
      const on = hold.seconds_left !== null;
      return ["away", text, offer(on ? "keepWaiting" : "stopWaiting", "KeepWaiting", { on })];
    }
    case "stuck":
      return ["warning", text,
        offer(continued_by ? "joinThem" : "withBots", "ContinueWithBots", {}, "primary")];
    default:
      return [null, text];
  }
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
