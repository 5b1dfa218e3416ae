// The page's labels, fetched from the laptop in the guest's language.

import { choice } from "./controls.js";
import { recall, remember } from "./memory.js";
import { state } from "./state.js";

let loaded = {}; // by language

export function language() {
  const wishes = [recall("language"), ...navigator.languages.map((tag) => tag.slice(0, 2))];
  return wishes.find((code) => Object.keys(loaded).includes(code)) ?? "en";
}

/** All languages at once, so that switching needs no laptop. */
export async function loadLabels() {
  loaded = await (await fetch("labels.json")).json();
}

/** A translation may ask for a name in one of its cases, as in "{name:gen}". */
const filled = (value, asked) => (asked && state.cases[value]?.[asked]) || value;

export const t = (name, fields = {}) =>
  loaded[language()][name].replace(/\{(\w+)(?::(\w+))?\}/g, (_, key, asked) => filled(fields[key], asked));

/** The labels of one kind, such as "level", by their ids and in their order. */
export const named = (kind) =>
  Object.fromEntries(Object.entries(loaded[language()])
    .filter(([name]) => name.startsWith(`${kind}.`))
    .map(([name, text]) => [name.slice(kind.length + 1), text]));

const languages = () => Object.fromEntries(Object.entries(loaded).map(([code, labels]) => [code, labels.languageName]));

export const languageChoice = (changed) =>
  choice(t("language"), languages(), language(), (code) => {
    remember("language", code);
    changed();
  });
