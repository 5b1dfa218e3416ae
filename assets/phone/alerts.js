// Ways to get the guest's attention: a toast, a word to the screen reader, a buzz.

import { byId, el, patch } from "./dom.js";
import { isOn } from "./memory.js";

let toastTimer;
let audio = null;

export function toast(text, look = "") {
  const box = byId("toast");
  // A modal dialog covers, and silences, everything outside itself.
  (byId("sheet").open ? byId("sheet") : document.body).append(box);
  patch(box, el("p", { class: look }, text));
  clearTimeout(toastTimer);
  toastTimer = setTimeout(clearToast, 2500 + 45 * text.length);
}

export const clearToast = (which = "p") => byId("toast").querySelector(which)?.remove();

export function speak(text) {
  const log = byId("spoken");
  log.append(el("p", {}, text));
  if (log.childElementCount > 8) log.firstChild.remove();
}

export function buzz() {
  if (isOn("buzz") && navigator.userActivation?.hasBeenActive !== false) {
    navigator.vibrate?.([60, 50, 60]);
  }
  if (isOn("sound") && audio?.state === "running") [660, 880].forEach(chime);
}

function chime(pitch, index) {
  const start = audio.currentTime + index * 0.11;
  const tone = new OscillatorNode(audio, { frequency: pitch });
  const volume = new GainNode(audio, { gain: 0 });
  volume.gain.setValueAtTime(0.12, start).exponentialRampToValueAtTime(0.001, start + 0.4);
  tone.connect(volume).connect(audio.destination);
  tone.start(start);
  tone.stop(start + 0.4);
}

// Browsers allow sound only once it was started from a tap.
addEventListener("click", () => {
  if (!isOn("sound") || !window.AudioContext) return;
  audio ??= new AudioContext();
  audio.resume().catch(() => {});
});
