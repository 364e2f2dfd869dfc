// Asks the server what is happening now, and says so loudly when it stops answering.
import { get } from "../api.js";
import { fill } from "../dom.js";

/** A run without live cameras is only checked for being there. */
const IDLE_MS = 3000;
const TIMEOUT_MS = 5000;
/** Lists follow new events no more often than this. */
const NEW_EVENTS_MS = 1500;
const pulse = new EventTarget();
let now = null;
let askedMs = -Infinity;
let asking = false;

export const isOffline = () => !document.querySelector("#offline").hidden;

/** `listener` is given the latest /api/now on every beat, answered or not. */
export function onPulse(signal, listener) {
  pulse.addEventListener("beat", () => listener(now), { signal });
  if (now) listener(now);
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
    const banner = document.querySelector("#offline");
    try {
      now = await get("now", {}, { signal: AbortSignal.timeout(TIMEOUT_MS) });
      banner.hidden = true;
    } catch (error) {
      const text = `${error.message} ${now?.cameras.length ? "No alerts reach this page." : "Verdicts cannot be saved."}`;
      if (banner.hidden || banner.textContent !== text) fill(banner, text).hidden = false;
    }
    asking = false;
  }
  if (now) pulse.dispatchEvent(new Event("beat"));
}

export function startPulse() {
  new Worker(new URL("ticker.js", import.meta.url)).onmessage = beat;
  beat();
}
