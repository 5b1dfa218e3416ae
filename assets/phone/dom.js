// Builds and updates elements. Strings only ever become text nodes, never markup.

const SVG = "http://www.w3.org/2000/svg";
const HANDLERS = ["onclick", "onsubmit", "oninput", "onchange"];

export const byId = (id) => document.getElementById(id);

// Keeps phones from drawing a suit sign as an emoji, or wrapping it onto a line of its own.
const typeset = (text) =>
  text.replace(/ (?=[♣♦♥♠])/g, "\u00a0").replace(/[♣♦♥♠](?![\ufe0e\ufe0f])/g, "$&\ufe0e");

function nodesOf(children) {
  return children
    .flat(Infinity)
    .filter((child) => child || child === 0)
    .map((child) => (child instanceof Node ? child : new Text(typeset(String(child)))));
}

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (HANDLERS.includes(name)) node[name] = value;
    else if (name === "style") node.style.cssText = value;
    else if (name.startsWith("aria-") && value != null) node.setAttribute(name, value);
    else if (value === true) node.setAttribute(name, "");
    else if (value !== false && value != null) node.setAttribute(name, value);
  }
  node.append(...nodesOf(children));
  return node;
}

export const el = (tag, attributes = {}, ...children) =>
  fill(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS(SVG, tag), attributes, children);

/** The names whose values are true, as a class attribute. */
export const classes = (flags) => Object.keys(flags).filter((name) => flags[name]).join(" ");

/** Make `parent` hold `children`, keeping the nodes it can, so that focus and taps survive. */
export function patch(parent, ...children) {
  const wanted = nodesOf(children);
  wanted.forEach((fresh, index) => {
    const old = parent.childNodes[index];
    if (!old) parent.append(fresh);
    else if (old.nodeName !== fresh.nodeName || old.id !== fresh.id) old.replaceWith(fresh);
    else if (old instanceof Text) setText(old, fresh.data);
    else morph(old, fresh);
  });
  while (parent.childNodes.length > wanted.length) parent.lastChild.remove();
}

function setText(node, text) {
  if (node.data !== text) node.data = text;
}

function morph(old, fresh) {
  for (const name of old.getAttributeNames()) {
    if (!fresh.hasAttribute(name) && name !== "open") old.removeAttribute(name); // an unfolded <details> stays so
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) === value) continue;
    if (name === "style") old.style.cssText = value;
    else old.setAttribute(name, value);
  }
  for (const handler of HANDLERS) old[handler] = fresh[handler];
  patch(old, [...fresh.childNodes]);
}

const calm = matchMedia("(prefers-reduced-motion: reduce)");

/** Animate, unless the guest has asked for less motion. Resolves when it is over either way. */
export function move(node, frames, duration, options = {}) {
  if (calm.matches || document.hidden) return Promise.resolve();
  const timing = { duration, easing: "cubic-bezier(.2,.7,.3,1)", fill: "backwards", ...options };
  return node.animate(frames, timing).finished.catch(() => {});
}
