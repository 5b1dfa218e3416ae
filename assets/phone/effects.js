// Things that appear over the table for a moment. Screen readers are told separately.

import { byId, el, move } from "./dom.js";

const MOST = 12;

export function floatAt({ x, y }, content, look, milliseconds = 1600) {
  const layer = byId("effects");
  const node = el("div", { class: `float ${look}`, style: `left:${x}px;top:${y}px` }, content);
  node.style.animationDuration = `${milliseconds}ms`;
  layer.append(node);
  if (layer.childElementCount > MOST) layer.firstChild.remove();
  setTimeout(() => node.remove(), milliseconds);
}

export function highlight(node) {
  const lit = { background: "var(--red)", boxShadow: "0 0 0 .25rem var(--red)", scale: 1.12 };
  if (node) move(node, [{ ...lit, offset: 0.1 }, { ...lit, offset: 0.8 }], 2400, { easing: "linear" });
}
