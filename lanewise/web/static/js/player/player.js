// The player: footage, overlays and controls.
import { eventPath, get, onReconnect } from "../api.js";
import { button, clamp, fill, h, refill, select } from "../dom.js";
import { elapsed, faceOf, timeOfDay } from "../format.js";
import { bind } from "../keys.js";
import { Footage } from "./footage.js";
import { drawOverlay } from "./overlay.js";
import { Stage } from "./stage.js";
import { Traffic } from "./traffic.js";

const RATES = [0.25, 0.5, 1, 2, 4];
const LAYER_KEYS = { lanes: "l", traffic: "t", events: "h", zoom: "z" };
const LAYER_NAMES = { lanes: "Patterns", traffic: "Traffic", events: "Highlight", zoom: "Zoom" };
const FRAME_S = 0.04;
/** Without video, time moves by no more than this a frame, even if the tab was hidden. */
const LONGEST_STEP_S = 0.25;
/** A wait shorter than this is not worth a message. */
const PATIENCE_MS = 400;
/** A clip that is being recorded is asked for this often. */
const RECORDING_MS = 2000;
const MOST_CAPTIONS = 3;
/** The operator's choices, which outlast a change of view. */
const layers = { lanes: true, traffic: true, events: true, zoom: false };
let rate = 1;

export class Player {
  #stage = new Stage();
  #play = h("button.plain.play", { onclick: () => this.#toggle() });
  #slider = h("input", { type: "range", step: "any", "aria-label": "Position" });
  #clock = h("time");
  /** Beneath the picture, where they hide nothing. */
  #captions = h("ul.captions", { "aria-label": "Events on screen" });
  #camera = null;
  #views = new Map();
  #range = [0, 0];
  #focus = null;
  #due = null;
  #readyMs = performance.now();
  /** Called with the time of each frame drawn. */
  ontime = null;
  /** Called when the operator moves to another time. */
  onscrub = null;

  /** One that `reviews` events repeats its range, and can zoom in on the offender. */
  constructor(signal, reviews) {
    Object.assign(this, { signal, reviews });
    const names = Object.keys(layers).filter((name) => reviews || name !== "zoom");
    const toggles = names.map((name) => this.#layerButton(name, signal));
    const rates = select("Speed", RATES.map((each) => [each, `${each}×`]), rate, (each) => (rate = Number(each)));
    this.#slider.oninput = () => this.scrub(this.#slider.valueAsNumber);
    this.#stage.canvas.onclick = () => this.#toggle();
    this.#stage.canvas.ondblclick = () => this.#fillScreen();
    const controls = h(".controls.row", this.#play, this.#clock, this.#slider, h(".row", rates, toggles));
    this.element = h(".player", this.#stage.element, controls, !reviews && this.#captions);
    const stepS = reviews ? 1 : 5;
    const stepRate = (_, up) => (rates.value = rate = RATES[RATES.indexOf(rate) + (up ? 1 : -1)] ?? rate);
    bind(
      signal,
      [[" "], "Play or pause", () => this.#toggle()],
      [["ArrowLeft", "ArrowRight"], `Back or on by ${stepS} s`, (_, on) => this.scrub(this.time + (on ? stepS : -stepS))],
      [[",", "."], "Back or on by a frame", (_, on) => this.seek(this.time + (on ? FRAME_S : -FRAME_S), false)],
      [["-", "+"], "Slower or faster", stepRate],
      [["f"], "Full screen", () => this.#fillScreen()],
    );
    new ResizeObserver(() => this.#redraw()).observe(this.#stage.canvas);
    const retry = () => this.footage?.retry() && this.#redraw();
    const recording = setInterval(() => this.footage?.piece?.recording && !this.footage.playing && retry(), RECORDING_MS);
    onReconnect(signal, retry);
    signal.addEventListener("abort", () => {
      clearInterval(recording);
      this.footage?.close();
    });
  }

  get time() {
    return this.footage?.time ?? 0;
  }

  /** A camera's shapes and picture. A live camera's may change at any time. */
  async viewOf(camera) {
    if (camera.live || !this.#views.has(camera.name)) {
      this.#views.set(camera.name, await get("camera", { camera: camera.name }));
    }
    return this.#views.get(camera.name);
  }

  /** After the scene or the events have changed. */
  forget() {
    this.#views.clear();
  }

  /** Hide the last event's picture until the next one's has come. */
  blank() {
    this.element.classList.add("blank");
  }

  /** Show a range of a camera's time, from `time`. `focus` is an explained event, or null. */
  show(camera, view, range, time, focus = null) {
    if (camera !== this.#camera) {
      this.footage?.close();
      this.footage = new Footage(camera.name, this.#stage.picture, () => this.#redraw());
      this.traffic = new Traffic(camera, () => this.#redraw());
    }
    this.#camera = camera;
    this.element.classList.remove("blank");
    this.cover(range, focus);
    this.#stage.frame(view.drawing);
    if (camera.live && focus) this.#stage.showStill(`api/${eventPath(focus.event)}/snapshot.jpg?original=true`);
    else this.#stage.showJpeg(view.picture);
    this.seek(time, this.reviews);
  }

  /** Change the range and the event, and play on. */
  cover(range, focus) {
    [this.#range, this.#focus] = [range, focus];
    [this.#slider.min, this.#slider.max] = range;
    this.#redraw();
  }

  seek(time, playing = this.footage?.playing) {
    if (!this.footage || this.signal.aborted) return;
    this.footage.playing = playing;
    this.element.ariaBusy = true;
    if (!this.footage.waiting) this.#readyMs = performance.now();
    this.#redraw();
    this.footage.seek(clamp(time, this.#range[0], this.#range[1] - FRAME_S));
  }

  scrub(time) {
    this.seek(time);
    this.onscrub?.();
  }

  pause() {
    if (this.footage) this.footage.playing = false;
    this.#redraw();
  }

  #toggle() {
    if (!this.footage) return;
    if (this.time >= this.#range[1] - 2 * FRAME_S) this.seek(this.#range[0], true);
    else this.footage.playing = !this.footage.playing;
    this.#redraw();
  }

  #fillScreen() {
    if (document.fullscreenElement) document.exitFullscreen();
    else this.element.requestFullscreen?.();
  }

  #layerButton(name, signal) {
    const flip = () => {
      element.ariaPressed = layers[name] = !layers[name];
      this.#redraw();
    };
    const element = button(LAYER_NAMES[name], null, flip, "plain");
    Object.assign(element, { ariaPressed: layers[name], title: `Key: ${LAYER_KEYS[name].toUpperCase()}` });
    bind(signal, [[LAYER_KEYS[name]], `${LAYER_NAMES[name]} on or off`, flip]);
    return element;
  }

  /** Frames are drawn for as long as it plays, and otherwise only when asked for. */
  #redraw() {
    if (this.#due || !this.footage) return;
    const askedMs = performance.now();
    this.#due = requestAnimationFrame(() => {
      this.#due = null;
      if (this.signal.aborted) return;
      this.#frame(Math.min((performance.now() - askedMs) / 1000, LONGEST_STEP_S), performance.now());
    });
  }

  #showCaptions(events) {
    const shown = events.slice(0, events.length > MOST_CAPTIONS ? MOST_CAPTIONS - 1 : MOST_CAPTIONS);
    refill(this.#captions, events.map(({ event_id }) => event_id), () => [
      shown.map(({ severity, title, sentence }) => h("li.clipped", h(`span.tag.${severity}`, title), " ", sentence)),
      events.length > shown.length && h("li.quiet", `And ${events.length - shown.length} more.`),
    ]);
  }

  #frame(seconds, now) {
    const { footage } = this;
    footage.rate = rate;
    footage.advance(seconds);
    if (footage.playing && footage.time >= this.#range[1] - FRAME_S) {
      this.seek(this.#range[this.reviews ? 0 : 1], this.reviews);
    }
    if (!footage.waiting) this.#readyMs = now;
    const { time, piece, playing, waiting } = footage;
    const loading = now - this.#readyMs > PATIENCE_MS;
    if (waiting) setTimeout(() => this.#redraw(), PATIENCE_MS / 2);
    else if (playing) this.#redraw();
    this.element.ariaBusy = waiting;
    this.#play.ariaLabel = playing ? "Pause" : "Play";
    this.#slider.value = time;
    fill(this.#clock, piece?.clock ? timeOfDay(faceOf(piece.clock) + time - piece.start_s) : elapsed(time));
    const whyNot = piece?.recording ? "The clip is being recorded." : piece?.why_not && `No video: ${piece.why_not.replace(/\.$/, "")}.`;
    fill(this.#stage.says, loading ? "Loading…" : [whyNot, this.#stage.stretched && " Not to scale."]);
    this.ontime?.(time);
    const { users, events } = this.traffic.at(time);
    this.#showCaptions(layers.events ? events : []);
    if (waiting && !loading && piece?.video) return; // the last frame is still up, and its overlay fits it
    const overSnapshot = this.#camera.live && !piece?.video;
    drawOverlay(this.#stage, {
      time,
      offset: piece?.offset ?? [0, 0],
      layers,
      users: waiting || overSnapshot ? [] : users,
      events,
      focus: this.#focus,
      named: Boolean(piece?.video) && !this.reviews,
    });
  }
}
