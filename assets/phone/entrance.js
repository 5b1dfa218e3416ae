// The way in: the code if the address was typed, then a name, and the game to take home.

import { toast } from "./alerts.js";
import { face } from "./cards.js";
import { button, field, form, icon } from "./controls.js";
import { byId, el, patch } from "./dom.js";
import { languageChoice, t } from "./labels.js";
import { connect, profile, send } from "./link.js";
import { recall, remember } from "./memory.js";
import { openSheet } from "./sheet.js";
import { change, state } from "./state.js";

const NAME_LIMIT = 32;
const CODE_LENGTH = 6;

export function drawEntrance() {
  patch(byId("entrance"),
    el("div", { class: "crest" },
      el("div", { class: "crest-fan" }, ["QS", "KH", "AH"].map((card) => face(card, ""))),
      el("h1", {}, t("title"))),
    el("div", { class: "door" },
      languageChoice(change),
      state.screen === "code" ? codeForm() : nameForm(),
      el("p", { class: "fine" }, t("trust"))));
}

const submit = (label) => el("button", { class: "button primary" }, label);

const codeForm = () =>
  form("stack", tryCode,
    field("code", t("code"), { inputmode: "numeric", placeholder: "·".repeat(CODE_LENGTH) }),
    submit(t("enter")));

async function tryCode(input) {
  const code = input.value.replace(/\D/g, "");
  if (code.length !== CODE_LENGTH) return toast(t("wrongCode"), "refusal");
  try {
    const answer = await fetch("code", { method: "POST", body: code });
    if (!answer.ok) {
      input.select();
      return toast(t(answer.status === 429 ? "tooManyTries" : "wrongCode"), "refusal");
    }
    remember("key", await answer.text());
    history.replaceState(null, "", "/"); // An old key in the address must not win at a reload.
    change({ screen: "name" });
  } catch {
    toast(t("unreachable"), "refusal");
  }
}

const nameForm = () =>
  form("stack", comeIn,
    field("name", t("name"), {
      value: recall("name"), maxlength: NAME_LIMIT, autocapitalize: "words", spellcheck: "false",
    }),
    submit(t("playHere")),
    !state.table && button([icon("download"), t("getGame")], openDownload));

function comeIn(input) {
  const name = input.value.trim();
  if (!/[\p{L}\p{N}\p{P}\p{S}]/u.test(name)) return toast(t("needName"), "refusal");
  remember("name", name);
  input.blur();
  if (!send("Profile", profile())) connect();
  change({ screen: "table" });
}

export function openDownload() {
  openSheet("getGame", () => [
    el("p", {}, t("gameFor")),
    el("a", {
      class: "button primary", download: true,
      href: `game.zip?${new URLSearchParams({ k: recall("key") })}`,
    }, icon("download"), t("download")),
    el("ol", {}, ["unzip", "launch", "internet"].map((step) => el("li", {}, t(step)))),
  ]);
}
