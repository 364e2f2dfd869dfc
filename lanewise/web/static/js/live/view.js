// The Live view: a wall of cameras, beside the latest events and the suppressions.
import { get } from "../api.js";
import { fill, h } from "../dom.js";
import { showItem } from "../events/item.js";
import { link } from "../route.js";
import { isOffline, onNewEvents, onPulse } from "./pulse.js";
import { suppressionEntry } from "./suppress.js";
import { Tile } from "./tile.js";

const LATEST_EVENTS = 8;
const LATEST_SUPPRESSIONS = 10;

export default async function liveView(run, signal) {
  const [wall, latest, log] = [h(".wall"), h(""), h("")];
  const element = h(".live", wall, h("aside.stack", h("h3", "Latest events"), latest, log));
  const tiles = new Map();
  let [items, inForce] = [new Map(), null];

  async function showLatest() {
    const { events } = await get("events", { order: "newest", size: LATEST_EVENTS });
    const item = ({ event_id }) => items.get(event_id) ?? h("a.item", { href: link("events", { event: event_id }) });
    items = new Map(events.map((event) => [event.event_id, showItem(item(event), event, true)]));
    fill(latest, items.size ? [...items.values()] : h("p.held.quiet", "None yet."));
  }

  async function showLog(timeUnix) {
    const all = (await get("suppressions")).filter((held, index) => index < LATEST_SUPPRESSIONS || held.end_unix > timeUnix);
    fill(log, all.length > 0 && h("h3", "Suppressions"), all.map((held) => suppressionEntry(held, timeUnix, run.titles)));
  }

  await showLatest();
  onNewEvents(signal, showLatest);
  onPulse(signal, (now) => {
    element.classList.toggle("stale", isOffline());
    const columns = Math.ceil(Math.sqrt(now.cameras.length));
    wall.style.setProperty("--columns", columns);
    wall.style.setProperty("--rows", Math.ceil(now.cameras.length / columns));
    for (const camera of now.cameras) {
      const name = camera.health.camera;
      if (!tiles.has(name)) wall.append(tiles.set(name, new Tile(name, run.titles)).get(name).element);
      tiles.get(name).show(camera, now);
    }
    const ids = String(now.suppressions.map((held) => held.id));
    if (ids !== inForce) showLog(now.time_unix);
    inForce = ids;
  });
  return element;
}
