// The page's labels, fetched from the laptop in the guest's language.

import { choice } from "./controls.js";
import { recall, remember } from "./memory.js";

const LANGUAGES = { hy: "Հայերեն", en: "English" };
const loaded = {};

export function language() {
  const wishes = [recall("language"), ...navigator.languages.map((tag) => tag.slice(0, 2))];
  return wishes.find((code) => Object.keys(LANGUAGES).includes(code)) ?? "en";
}

/** All languages at once, so that switching needs no laptop. */
export function loadLabels() {
  return Promise.all(Object.keys(LANGUAGES).map(async (code) => {
    loaded[code] = await (await fetch(`labels/${code}.json`)).json();
  }));
}

export const t = (name, fields = {}) =>
  loaded[language()][name].replace(/\{(\w+)\}/g, (_, key) => fields[key]);

export const languageChoice = (changed) =>
  choice(t("language"), LANGUAGES, language(), (code) => {
    remember("language", code);
    changed();
  });
