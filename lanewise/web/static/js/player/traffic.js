// The road users and events at any instant, fetched in windows of time.
import { get } from "../api.js";

const WINDOW_S = 15;
/** Windows overlap, so that trails and sparse tracks carry across their edges. */
const MARGIN_S = 4;
const WINDOWS_KEPT = 8;
/** A window that failed, or that a live camera may have added to, is fetched again after this long. */
const STALE_MS = 5000;
const TRAIL_S = 1.2;
/** An event stays on screen this long after it ends, so that a brief one can be read. */
const LINGER_S = 2;

/** Where a track is at that time, or null. */
export function trackAt(track, time) {
  const times = track.time;
  if (time < times[0] - 0.03 || time > times.at(-1) + 0.03) return null;
  const found = times.findIndex((each) => each >= time);
  const after = found < 0 ? times.length - 1 : found;
  const before = Math.max(after - 1, 0);
  const share = Math.min((time - times[before]) / (times[after] - times[before] || Infinity), 1);
  const between = (rows) => rows && rows[before].map((value, i) => value + share * (rows[after][i] - value));
  const trail = track.xy.filter((_, index) => index < after && times[index] > time - TRAIL_S);
  const [xy, speed] = [between(track.xy), between(track.speed_kmh)?.[0]];
  return { id: track.id, name: `${track.label} ${track.id}`, xy, box: between(track.box), speed, trail: [...trail, xy] };
}

export class Traffic {
  #windows = new Map();

  constructor(camera, onchange) {
    Object.assign(this, { camera, onchange });
  }

  at(time) {
    const { tracks, events } = this.#window(Math.floor(time / WINDOW_S));
    this.#window(Math.floor((time + MARGIN_S) / WINDOW_S));
    return {
      users: tracks.map((track) => trackAt(track, time)).filter(Boolean),
      events: events.filter((event) => event.start <= time && time <= event.end + LINGER_S),
    };
  }

  #window(number) {
    const known = this.#windows.get(number);
    if (known && !(known.until < Date.now())) return known;
    const window = { tracks: [], events: [], ...known, until: Infinity };
    this.#windows.set(number, window);
    if (this.#windows.size > WINDOWS_KEPT) this.#windows.delete(this.#windows.keys().next().value);
    const from_s = number * WINDOW_S - MARGIN_S;
    const span = { camera: this.camera.name, from_s, to_s: from_s + WINDOW_S + 2 * MARGIN_S };
    Promise.all([get("tracks", span), get("showing", span)]).then(
      ([tracks, events]) => {
        Object.assign(window, { tracks, events, until: this.camera.live ? Date.now() + STALE_MS : Infinity });
        this.onchange();
      },
      () => (window.until = Date.now() + STALE_MS),
    );
    return window;
  }
}
