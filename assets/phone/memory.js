// What this browser remembers: the guest's secret token, the laptop's key and a few choices.

const PREFIX = "lanhearts.1.";
const unsaved = new Map(); // for browsers that refuse to store anything

export function recall(name) {
  try {
    return unsaved.get(name) ?? localStorage.getItem(PREFIX + name) ?? "";
  } catch {
    return "";
  }
}

export function remember(name, value) {
  try {
    localStorage.setItem(PREFIX + name, value);
  } catch {
    unsaved.set(name, value);
  }
}

const DEFAULTS = { buzz: true, sound: !navigator.vibrate, fourColours: false, tips: true };

export const isOn = (name) => (recall(name) ? recall(name) === "on" : DEFAULTS[name]);

export const toggle = (name) => remember(name, isOn(name) ? "off" : "on");

export const volume = () => Number(recall("volume") || 0.6);

export const isToken = (text) => /^[0-9a-f]{32}$/.test(text);

export function token() {
  if (!isToken(recall("token"))) {
    const bytes = crypto.getRandomValues(new Uint8Array(16));
    remember("token", Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join(""));
  }
  return recall("token");
}
