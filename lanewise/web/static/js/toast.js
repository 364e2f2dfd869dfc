// One short message at a time.
import { fill, h } from "./dom.js";

const SHOWN_MS = 4000;
const FAILURE_SHOWN_MS = 12000;
let timer;

export function toast(text, action = null, failed = false) {
  const place = document.querySelector("#toast");
  fill(place, h(failed ? ".critical" : "", text, action));
  clearTimeout(timer);
  timer = setTimeout(() => fill(place), failed ? FAILURE_SHOWN_MS : SHOWN_MS + 30 * text.length);
}

export const complain = (error) => toast(error.message, null, true);
