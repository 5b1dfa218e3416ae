// The way in: the code if the address was typed, then a name and a portrait.

import { keepCredentials } from "./address.js";
import { toast, toastView } from "./alerts.js";
import { face } from "./cards.js";
import { button, field, form, icon } from "./controls.js";
import { byId, el, patch } from "./dom.js";
import { openDownload } from "./download.js";
import { languageChoice, t } from "./labels.js";
import { connect } from "./link.js";
import { profileForm } from "./profile.js";
import { shownSheet } from "./sheet.js";
import { change, state } from "./state.js";

const CODE_LENGTH = 6;

export function drawEntrance() {
  patch(byId("entrance"),
    el("div", { class: "crest" },
      el("div", { class: "crest-fan" }, ["QS", "KH", "AH"].map((card) => face(card, ""))),
      el("h1", {}, t("title")),
      languageChoice(change)),
    el("div", { class: "door" },
      el("div", { class: "notes" }, !shownSheet() && toastView()),
      state.screen === "code" ? codeForm() : [
        profileForm("name", t("playHere"), comeIn),
        button([icon("download"), t("getGame")], openDownload, "quiet"),
      ],
      el("p", { class: "fine" }, t("trust"))));
}

const codeForm = () =>
  form("stack", tryCode,
    field("code", t("code"), { inputmode: "numeric", placeholder: "·".repeat(CODE_LENGTH) }),
    el("button", { class: "button primary" }, t("enter")));

async function tryCode(input) {
  const code = input.value.replace(/\D/g, "");
  if (code.length !== CODE_LENGTH) return toast(t("wrongCode"), "refusal");
  try {
    const answer = await fetch("code", { method: "POST", body: code });
    if (!answer.ok) {
      input.select();
      return toast(t(answer.status === 429 ? "tooManyTries" : "wrongCode"), "refusal");
    }
    keepCredentials(await answer.text());
    change({ screen: "name" });
  } catch {
    toast(t("unreachable"), "refusal");
  }
}

function comeIn() {
  connect();
  change({ screen: "table" });
}
