// Ignores taps that cannot have been meant: on a control that has only just appeared or moved,
// and the second of a double tap, whatever has come under the finger by then.

const SETTLE_MS = 450;
const FINGER_PX = 24;
const CONTROLS = "button:not(.card), a, dialog";

let shown = new Map(); // each visible control: what it says and where, and since when
let lastTap = { at: -Infinity };

const meaning = (control) => control.id || control.getAttribute("aria-label") || control.textContent;

// As laid out: neither scrolling nor an animation changes it.
const topOf = (node) => (node ? node.offsetTop + topOf(node.offsetParent) : 0);

/** Call after each redraw. An open sheet hides all that is under it. */
export function noteControls() {
  const before = shown;
  const sheet = document.querySelector("dialog[open]");
  shown = new Map();
  for (const control of document.querySelectorAll(CONTROLS)) {
    if ((sheet && !sheet.contains(control)) || !control.getClientRects().length) continue;
    const [known, says, top] = [before.get(control), meaning(control), topOf(control)];
    const same = known?.says === says && Math.abs(known.top - top) < FINGER_PX;
    shown.set(control, { says, top, since: same ? known.since : performance.now() });
  }
}

// Two taps are timed by when the finger fell: a slow phone may get to the second much later.
function isSlip({ target, clientX: x, clientY: y, detail, timeStamp: at }) {
  const control = target.closest("button, a, dialog");
  if (control?.matches("dialog") && control !== target) return false;
  if (performance.now() - shown.get(control)?.since < SETTLE_MS) return true;
  if (!detail) return false; // a key, not a finger
  const inHand = Boolean(control?.matches(".card"));
  const again = at - lastTap.at < SETTLE_MS && Math.hypot(x - lastTap.x, y - lastTap.y) < FINGER_PX;
  if (again && control !== lastTap.control && !(inHand && lastTap.inHand)) return true;
  lastTap = { at, x, y, control, inHand };
  return false;
}

addEventListener("toggle", noteControls, true);
addEventListener("click", (event) => {
  // Enter in a field clicks the form's button, however new the form is.
  const typed = !event.detail && document.activeElement?.matches("input");
  if (typed || !isSlip(event)) return;
  event.preventDefault();
  event.stopPropagation();
}, true);
