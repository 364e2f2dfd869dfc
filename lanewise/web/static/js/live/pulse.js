// Asks the server what is happening now: on a live run twice a second, and on another once.
import { get, noteAnswer } from "../api.js";

const IDLE_MS = 900;
const TIMEOUT_MS = 5000;
/** Lists follow new events no more often than this. */
const NEW_EVENTS_MS = 1500;
const pulse = new EventTarget();
let [now, failure, askedMs, asking] = [null, null, -Infinity, false];

/** `listener` is given the latest /api/now on every beat, and the error if the last request failed. */
export function onPulse(signal, listener) {
  pulse.addEventListener("beat", () => listener(now, failure), { signal });
  if (now) listener(now, failure);
}

/** Call `listener` whenever a field of /api/now differs from `seen`, which is what the caller has shown. */
export function onChange(signal, field, seen, listener) {
  let fresh = false; // the /api/now at hand may be older than what was shown
  pulse.addEventListener("asked", () => (fresh = true), { signal });
  pulse.addEventListener("answered", () => fresh && now[field] !== seen && listener((seen = now[field])), { signal });
}

export function onNewEvents(signal, listener) {
  let [seen, calledMs] = [now?.newest_event_id, 0];
  onPulse(signal, ({ newest_event_id, cameras }) => {
    if (newest_event_id === seen || !cameras.length || Date.now() - calledMs < NEW_EVENTS_MS) return;
    [seen, calledMs] = [newest_event_id, Date.now()];
    listener();
  });
}

export async function beat() {
  if (!asking && (now?.cameras.length || performance.now() - askedMs > IDLE_MS)) {
    [asking, askedMs] = [true, performance.now()];
    pulse.dispatchEvent(new Event("asked"));
    try {
      [now, failure] = [await get("now", {}, { signal: AbortSignal.timeout(TIMEOUT_MS) }), null];
      pulse.dispatchEvent(new Event("answered"));
      noteAnswer();
    } catch (error) {
      failure = error;
    }
    asking = false;
  }
  if (now) pulse.dispatchEvent(new Event("beat"));
}

export function startPulse() {
  new Worker(new URL("ticker.js", import.meta.url)).onmessage = beat;
  beat();
}
