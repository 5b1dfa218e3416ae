// Keeps the screen on during play. A plain HTTP page has no wake lock, but browsers stay awake
// for a video: Chrome if it fills much of the page, Safari if it has sound and does not loop.

import { el } from "./dom.js";

let wanted = false;
let lock = null;
let video = null;

export function keepAwake(on) {
  if (on === wanted) return;
  wanted = on;
  apply();
}

function apply() {
  if (!wanted) {
    lock?.then((held) => held?.release());
    lock = null;
    video?.pause();
  } else if (navigator.wakeLock) {
    lock ??= navigator.wakeLock.request("screen").catch(playVideo);
  } else {
    playVideo();
  }
}

function playVideo() {
  video ??= makeVideo();
  if (wanted && video.paused) video.play().catch(() => {}); // The next tap tries again.
}

function makeVideo() {
  const made = el("video", { id: "awake", src: "awake.mp4", playsinline: true, "aria-hidden": true });
  // Its sound is silence. As "ambient" that leaves the guest's own music playing.
  if (navigator.audioSession) navigator.audioSession.type = "ambient";
  else made.muted = true;
  made.ontimeupdate = () => made.currentTime > made.duration / 2 && (made.currentTime = 0);
  document.body.prepend(made);
  return made;
}

addEventListener("click", () => video && playVideo());
document.addEventListener("visibilitychange", () => {
  lock = null; // The browser lets go of it whenever the page is hidden.
  if (!document.hidden) apply();
});
