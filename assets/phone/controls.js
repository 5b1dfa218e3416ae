// The icons, buttons and one-field forms that every screen is made of.

import { el, svg } from "./dom.js";

const ICONS = {
  back: "M15 5l-7 7 7 7",
  bell: "M6 16v-5a6 6 0 0 1 12 0v5l2 2H4zM10 21h4",
  book: "M5 19V6a2 2 0 0 1 2-2h12v13H7a2 2 0 0 0 0 4h12M9 8h6",
  bot: "M7 8h10a3 3 0 0 1 3 3v6a3 3 0 0 1-3 3H7a3 3 0 0 1-3-3v-6a3 3 0 0 1 3-3zM12 8V4M9 13v2M15 13v2",
  chat: "M6 4h12a3 3 0 0 1 3 3v7a3 3 0 0 1-3 3h-6l-5 4v-4H6a3 3 0 0 1-3-3V7a3 3 0 0 1 3-3z",
  check: "M5 13l5 5 9-11",
  close: "M6 6l12 12M18 6L6 18",
  crown: "M5 18L3 7l5.5 4L12 5l3.5 6L21 7l-2 11z",
  download: "M12 4v11M7 11l5 5 5-5M5 20h14",
  gift: "M5 12v8h14v-8M3 8h18v4H3zM12 8v12M12 8C8 8 6 4 9 3.5S12 8 12 8s0-5 3-4.5S16 8 12 8",
  heart: "M12 21C9 17 3 13.5 3 8.5a4.6 4.6 0 0 1 9-1.4 4.6 4.6 0 0 1 9 1.4c0 5-6 8.5-9 12.5z",
  hint: "M9 17v-2a6.5 6.5 0 1 1 6 0v2zM10 21h4",
  laptop: "M5 6h14v10H5zM2 19h20",
  leave: "M10 4H5v16h5M10 12h11M17 8l4 4-4 4",
  menu: "M4 7h16M4 12h16M4 17h16",
  palette: "M4 4h6v6H4zM14 4h6v6h-6zM4 14h6v6H4zM14 14h6v6h-6z",
  pen: "M4 20l1-5L16 4l4 4L9 19zM14 6l4 4",
  phone: "M8 3h8a1.5 1.5 0 0 1 1.5 1.5v15A1.5 1.5 0 0 1 16 21H8a1.5 1.5 0 0 1-1.5-1.5v-15A1.5 1.5 0 0 1 8 3zM11 18h2",
  plus: "M12 5v14M5 12h14",
  rules: "M4 7h16M4 17h16M9 4v6M15 14v6",
  scores: "M5 20v-7M12 20V4M19 20V9",
  send: "M4 12h15M13 6l6 6-6 6",
  shield: "M12 3l8 3v6c0 4.5-3.5 7.5-8 9-4.5-1.5-8-4.5-8-9V6zM8.5 12l2.5 2.5 4.5-5",
  sound: "M4 10v4h3l5 4V6l-5 4zM16 9a4 4 0 0 1 0 6M18.5 6a8 8 0 0 1 0 12",
  tea: "M4 9h13v6a5 5 0 0 1-5 5H9a5 5 0 0 1-5-5zM17 11h1a2.5 2.5 0 0 1 0 5h-1M8 3v3M13 3v3",
  trick: "M11 4l9 2-2.7 14-9-2zM8.5 6.3L3 7.5 5.6 20l3.6-.8M14.2 10l1.3 2.3-2.2 1.6-1.2-2.4z",
  warning: "M12 4l9 16H3zM12 10v4M12 17v.1",
  away: "M3 9a14 14 0 0 1 18 0M7 13a8 8 0 0 1 10 0M12 18v.1M4 3l16 18",
};

export const icon = (name) =>
  svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": true },
    svg("path", { d: ICONS[name] }));

export const button = (label, onclick, look = "", attributes = {}) =>
  el("button", { type: "button", class: `button ${look}`, onclick, ...attributes }, label);

export const iconButton = (name, label, onclick, attributes = {}) =>
  button(icon(name), onclick, "round", { "aria-label": label, title: label, ...attributes });

/** One of a few choices; `options` maps each value to its label. */
export const choice = (label, options, chosen, choose) =>
  el("div", { class: "choice", role: "group", "aria-label": label },
    Object.entries(options).map(([value, text]) =>
      button(text, () => choose(value), "", { "aria-pressed": value === chosen })));

export const switchLine = (content, on, flip) =>
  button(content, flip, "line", { role: "switch", "aria-checked": on });

/** A sentence on a band of its own, with the buttons that answer it. */
export const strip = (sign, text, buttons, attributes = {}) =>
  el("div", { class: "strip", ...attributes },
    el("p", {}, sign && icon(sign), text), buttons && el("div", { class: "row" }, buttons));

export const waiting = (text) => el("p", { class: "waiting", role: "status" }, el("i", { class: "spinner" }), text);

/** A form with one input, which `submit` is given. */
export const form = (look, submit, ...children) =>
  el("form", {
    class: look,
    onsubmit(event) {
      event.preventDefault();
      submit(event.target.querySelector("input"));
    },
  }, children);

export const field = (id, label, attributes) => [
  el("label", { for: id }, label),
  el("input", { id, autocomplete: "off", enterkeyhint: "go", ...attributes }),
];
