// The Live view: a wall of cameras, beside the latest events and the suppressions.
import { get, onReconnect } from "../api.js";
import { h, refill } from "../dom.js";
import { showItem } from "../events/item.js";
import { onVerdicts } from "../events/verdicts.js";
import { link } from "../route.js";
import { onNewEvents, onPulse } from "./pulse.js";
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
    items = new Map(events.map((event) => [event.event_id, showItem(item(event), event, run)]));
    refill(latest, [...items.keys()], () => (items.size ? [...items.values()] : h("p.held.quiet", "None yet.")));
  }

  async function showLog() {
    const isOpen = ({ state }) => state === "planned" || state === "in force";
    const all = (await get("suppressions")).filter((held, index) => index < LATEST_SUPPRESSIONS || isOpen(held));
    refill(log, all, () => [all.length > 0 && h("h3", "Suppressions"), all.map((held) => suppressionEntry(held, run.titles))]);
  }

  await showLatest();
  onNewEvents(signal, showLatest);
  onVerdicts(signal, "stored", showLatest);
  onReconnect(signal, () => Promise.allSettled([showLatest(), showLog()]));
  onPulse(signal, (now, failure) => {
    for (const [name, tile] of tiles) {
      if (!now.cameras.some(({ health }) => health.camera === name) && tiles.delete(name)) tile.element.remove();
    }
    const columns = Math.ceil(Math.sqrt(now.cameras.length));
    wall.style.setProperty("--columns", columns);
    wall.style.setProperty("--rows", Math.ceil(now.cameras.length / columns));
    for (const camera of now.cameras) {
      const name = camera.health.camera;
      if (!tiles.has(name)) wall.append(tiles.set(name, new Tile(name, run.titles)).get(name).element);
      tiles.get(name).show(camera, now, Boolean(failure));
    }
    const ids = JSON.stringify([now.suppressions, now.planned_suppressions]);
    if (ids !== inForce) showLog();
    inForce = ids;
  });
  return element;
}
