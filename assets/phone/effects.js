// Things that appear over the table for a moment. Screen readers are told separately.

import { icon } from "./controls.js";
import { byId, el } from "./dom.js";

const MOST = 12;

function flash(node, milliseconds) {
  const layer = byId("effects");
  node.style.animationDuration = `${milliseconds}ms`;
  layer.append(node);
  if (layer.childElementCount > MOST) layer.firstChild.remove();
  setTimeout(() => node.remove(), milliseconds);
}

export function floatAt({ x, y }, content, look, milliseconds = 1600) {
  flash(el("div", { class: `float ${look}`, style: `left:${x}px;top:${y}px` }, content), milliseconds);
}

export function proclaim(sign, text) {
  flash(el("div", { class: "proclamation" }, icon(sign), text), 1900);
}
