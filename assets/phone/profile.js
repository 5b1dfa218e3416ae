// The guest's name and portrait: asked at the entrance, and changed from the menu.

import { toast } from "./alerts.js";
import { button, field, form } from "./controls.js";
import { el } from "./dom.js";
import { portrait } from "./faces.js";
import { named, t } from "./labels.js";
import { sendProfile } from "./link.js";
import { recall, remember } from "./memory.js";
import { closeSheet, openSheet } from "./sheet.js";
import { change } from "./state.js";

const NAME_LIMIT = 32;

function pick(picture) {
  remember("portrait", picture);
  sendProfile();
  change();
}

const picker = () =>
  el("div", { class: "portraits", role: "group", "aria-label": t("portrait") },
    Object.entries(named("portrait")).map(([picture, label]) => {
      const chosen = picture === recall("portrait");
      return button(portrait(picture, chosen ? "glad" : "calm"), () => pick(picture), "sample",
        { "aria-label": label, "aria-pressed": chosen });
    }));

/** `done` is called once there is a name. */
export function profileForm(id, label, done) {
  const submit = (input) => {
    const name = input.value.trim();
    if (!/[\p{L}\p{N}\p{P}\p{S}]/u.test(name)) return toast(t("needName"), "refusal");
    remember("name", name);
    input.blur();
    done();
  };
  return form("stack", submit,
    field(id, t("name"), {
      value: recall("name"), maxlength: NAME_LIMIT, autocapitalize: "words", spellcheck: "false",
    }),
    picker(),
    el("button", { class: "button primary" }, label));
}

export function openProfile() {
  openSheet("profile", () => profileForm("new-name", t("done"), () => {
    sendProfile();
    closeSheet();
  }));
}
