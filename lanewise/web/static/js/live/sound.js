// The two sounds: high for an alert, and low and slower for a camera or a server that has failed.
const SOUNDS = {
  alert: { tonesHz: [880, 660, 880], toneS: 0.18, repeatMs: 1400, soundedMs: 0 },
  fault: { tonesHz: [440, 330], toneS: 0.35, repeatMs: 3000, soundedMs: 0 },
};
let audio = null;

/** Call on every beat of a live run. Browsers allow sound only after a click or a key, unless set up for a kiosk. */
export function prepareSound() {
  if (!audio) {
    audio = new AudioContext();
    for (const name of ["click", "keydown"]) addEventListener(name, () => audio.resume(), true);
  }
  document.querySelector("#sound").hidden = audio.state === "running";
}

/** Call on every beat for as long as it is to sound. */
export function sound(name) {
  const chosen = SOUNDS[name];
  if (audio?.state !== "running" || Date.now() - chosen.soundedMs < chosen.repeatMs) return;
  chosen.soundedMs = Date.now();
  chosen.tonesHz.forEach((frequency, index) => {
    const [tone, at] = [new OscillatorNode(audio, { type: "triangle", frequency }), audio.currentTime + index * chosen.toneS];
    tone.connect(new GainNode(audio, { gain: 0.4 })).connect(audio.destination);
    tone.start(at);
    tone.stop(at + 0.9 * chosen.toneS);
  });
}
