// A critical alert shows on every view, and sounds until someone acknowledges it, here or on another screen.
import { send } from "../api.js";
import { decisive, fill, h, refill } from "../dom.js";
import { number, when } from "../format.js";
import { bind } from "../keys.js";
import { link } from "../route.js";
import { operator } from "../storage.js";
import { beat, onPulse } from "./pulse.js";
import { prepareSound, sound } from "./sound.js";

const banner = document.querySelector("#alarm");
const sentence = h("span");
let ringing = null;

async function acknowledge(event_ids) {
  if (event_ids.length) await send("POST", "verdicts", {}, { event_ids, by: operator() });
  beat();
}

function show({ ringing: [event], ringing_ids }) {
  ringing = ringing_ids;
  fill(sentence, event?.sentence);
  banner.hidden = !event;
  document.title = event ? `⚠ ${event.title}: ${event.camera}` : "Lanewise";
  if (!event) return;
  refill(banner, ringing, () => [
    h("p", h("b", `${event.title} · ${event.camera} · ${when(event)}`), " ", sentence),
    h("a.button", { href: link("events", { event: event.event_id }) }, "Show", h("kbd", { "aria-hidden": true }, "S")),
    decisive("Acknowledge", "A", () => acknowledge([event.event_id]), "primary"),
    ringing.length > 1 && decisive(`Acknowledge all ${number(ringing.length)}`, null, () => acknowledge(ringing_ids)),
  ]);
}

export function startAlarm() {
  onPulse(undefined, (now) => {
    if (!now.cameras.length) return;
    if (!ringing) {
      bind(
        null,
        [["a"], "Acknowledge the alarm", (key) => key.repeat || acknowledge(ringing.slice(0, 1))],
        [["s"], "Show the alarm's event", () => ringing.length && banner.querySelector("a").click()],
      );
    }
    prepareSound();
    show(now);
    if (ringing.length) sound("alert");
  });
}
