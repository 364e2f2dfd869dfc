// A camera that has failed, or a server that does not answer, shows on every view and sounds until it is silenced.
import { button, h, refill } from "../dom.js";
import { bind } from "../keys.js";
import { onPulse } from "./pulse.js";
import { sound } from "./sound.js";

const WORKING = ["watching", "learning"];
const MOST_NAMED = 4;
const banner = document.querySelector("#faults");
/** By camera, with null for the server: {text, silent}. */
const faults = new Map();
const started = new Set();

function note(key, text, silent) {
  faults.set(key, { silent, ...faults.get(key), text });
}

function update({ cameras }, failure) {
  if (failure) {
    const effect = cameras.length ? "No alerts reach this page." : "What you decide is saved once it is back.";
    return note(null, `${failure.message} ${effect}`, !cameras.length);
  }
  for (const key of faults.keys()) if (!cameras.some(({ health }) => health.camera === key)) faults.delete(key);
  for (const { camera, state, detail } of cameras.map(({ health }) => health)) {
    if (state !== "stopped") started.add(camera);
    // A failed camera passes through "connecting" on each try. One that never ran is a finished run under review.
    if (WORKING.includes(state)) faults.delete(camera);
    else if (state !== "connecting") note(camera, `${camera} is ${state}, and raises no alerts. ${detail}`, !started.has(camera));
  }
}

function silence() {
  for (const fault of faults.values()) fault.silent = true;
  show();
}

function show() {
  const all = [...faults].sort(([key]) => (key === null ? -1 : 0)).map(([, fault]) => fault);
  const [texts, sounding] = [all.map(({ text }) => text), all.some(({ silent }) => !silent)];
  const more = texts.length > MOST_NAMED && `And ${texts.length - MOST_NAMED} more.`;
  refill(banner, [texts, sounding], () => [
    h("p", texts.slice(0, MOST_NAMED).map((text) => h("span", text)), more),
    sounding && button("Silence", "M", silence),
  ]).hidden = !all.length;
  if (sounding) sound("fault");
}

export function startFaults() {
  let bound = false;
  onPulse(undefined, (now, failure) => {
    if (now.cameras.length && !bound) bind(null, [["m"], "Silence a failed camera or server", silence]);
    bound ||= now.cameras.length > 0;
    update(now, failure);
    show();
  });
}
