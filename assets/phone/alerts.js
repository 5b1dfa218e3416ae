// Ways to get the guest's attention: a toast, a word to the screen reader, a buzz.

import { byId, el } from "./dom.js";
import { isOn, volume } from "./memory.js";
import { change } from "./state.js";

let shown = null;
let toastTimer;
let audio = null;

export const readingTime = (text) => 2500 + 45 * text.length;

export function toast(text, look = "") {
  shown = { text, look };
  clearTimeout(toastTimer);
  toastTimer = setTimeout(clearToast, readingTime(text));
  change();
}

export function clearToast() {
  if (!shown) return;
  shown = null;
  change();
}

/** A toast belongs to the screen on which it appeared. */
export function dropToastOutside(screen) {
  if (shown && (shown.screen ??= screen) !== screen) shown = null;
}

/** Each screen gives it room of its own, so that it covers nothing. */
export const toastView = () =>
  shown && el("p", { class: `toast ${shown.look}`, role: "alert" }, shown.text);

export function speak(text) {
  const log = byId("spoken");
  log.append(el("p", {}, text));
  if (log.childElementCount > 8) log.firstChild.remove();
}

export function buzz() {
  if (isOn("buzz") && navigator.userActivation?.hasBeenActive !== false) {
    navigator.vibrate?.([60, 50, 60]);
  }
  chime();
}

export function chime(pitches = [660, 880]) {
  if (isOn("sound") && volume() > 0 && audio?.state === "running") pitches.forEach(note);
}

function note(pitch, index) {
  const start = audio.currentTime + index * 0.11;
  const tone = new OscillatorNode(audio, { frequency: pitch });
  const loudness = new GainNode(audio, { gain: 0 });
  loudness.gain.setValueAtTime(0.4 * volume() ** 2, start).exponentialRampToValueAtTime(0.001, start + 0.4);
  tone.connect(loudness).connect(audio.destination);
  tone.start(start);
  tone.stop(start + 0.4);
}

// Browsers allow sound only once it was started from a tap.
addEventListener("click", () => {
  if (!isOn("sound") || !window.AudioContext) return;
  audio ??= new AudioContext();
  audio.resume().catch(() => {});
});
