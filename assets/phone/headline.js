// Table news and chat, shown in turn where the heading is, each for as long as it takes to read.

import { readingTime, speak } from "./alerts.js";
import { change, state } from "./state.js";

const MOST = 3;

let queue = [];
let timer;
let knownNews = null; // What was there on arrival is old.

export const headlineText = () => queue[0] ?? "";

function showFirst() {
  clearTimeout(timer);
  if (queue.length) timer = setTimeout(() => queue.shift() && showFirst(), readingTime(queue[0]));
  change();
}

export function addHeadline(text) {
  queue = [...queue, text].slice(-MOST);
  if (queue.length === 1 || queue.length === MOST) showFirst();
}

export function clearHeadlines() {
  queue = [];
  clearTimeout(timer);
}

export function showNews() {
  for (const { sentence } of state.news.filter(({ serial }) => knownNews?.has(serial) === false)) {
    speak(sentence);
    addHeadline(sentence);
  }
  knownNews = state.coaching ? null : new Set(state.news.map(({ serial }) => serial));
}
