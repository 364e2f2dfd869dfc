// A critical alert shows on every view, and sounds until someone acknowledges it, here or on another screen.
import { send } from "../api.js";
import { button, fill, h } from "../dom.js";
import { number, when } from "../format.js";
import { bind } from "../keys.js";
import { link } from "../route.js";
import { beat, onPulse } from "./pulse.js";

const TONES_HZ = [880, 660, 880];
const TONE_S = 0.18;
const REPEAT_MS = 1400;
const banner = document.querySelector("#alarm");
const sentence = h("span");
let [audio, soundedMs, shown, ringing] = [null, 0, "", []];

function sound() {
  if (audio?.state !== "running" || Date.now() - soundedMs < REPEAT_MS) return;
  soundedMs = Date.now();
  TONES_HZ.forEach((frequency, index) => {
    const [tone, at] = [new OscillatorNode(audio, { type: "triangle", frequency }), audio.currentTime + index * TONE_S];
    tone.connect(new GainNode(audio, { gain: 0.4 })).connect(audio.destination);
    tone.start(at);
    tone.stop(at + 0.9 * TONE_S);
  });
}

async function acknowledge(event_ids) {
  if (event_ids.length) await send("POST", "verdicts", {}, { event_ids });
  beat();
}

function show({ ringing: [event], ringing_ids }) {
  ringing = ringing_ids;
  fill(sentence, event?.sentence);
  if (shown === String(ringing)) return;
  shown = String(ringing);
  banner.hidden = !event;
  document.title = event ? `⚠ ${event.title}: ${event.camera}` : "Lanewise";
  if (!event) return;
  fill(
    banner,
    h("p", h("b", `${event.title} · ${event.camera} · ${when(event)}`), " ", sentence),
    h("a.button", { href: link("events", { event: event.event_id }) }, "Show", h("kbd", { "aria-hidden": true }, "S")),
    button("Acknowledge", "A", () => acknowledge([event.event_id]), "primary"),
    ringing.length > 1 && button(`Acknowledge all ${number(ringing.length)}`, null, () => acknowledge(ringing_ids)),
  );
}

export function startAlarm() {
  const invitation = document.querySelector("#sound");
  // Browsers allow sound only after a click or a key, unless they are set up for a kiosk.
  for (const name of ["click", "keydown"]) addEventListener(name, () => audio?.resume());
  onPulse(undefined, (now) => {
    if (!now.cameras.length) return;
    if (!audio) {
      audio = new AudioContext();
      bind(
        null,
        [["a"], "Acknowledge the alarm", (key) => key.repeat || acknowledge(ringing.slice(0, 1))],
        [["s"], "Show the alarm's event", () => ringing.length && banner.querySelector("a").click()],
      );
    }
    invitation.hidden = audio.state === "running";
    show(now);
    if (ringing.length) sound();
  });
}
