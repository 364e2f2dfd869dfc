// One camera's timeline, played through whatever pieces of video there are, and on a plain clock between them.
import { get, request, turns } from "../api.js";
import { h } from "../dom.js";

/** The next piece is fetched this long before it is needed. */
const AHEAD_S = 4;
/** Enough to be inside the next piece, whatever the rounding. */
const NUDGE_S = 0.001;

function once(video, name) {
  return new Promise((resolve, reject) => {
    video.addEventListener(name, resolve, { once: true });
    video.onerror = () => reject(new Error("this browser cannot play it"));
  });
}

function release(piece) {
  if (!piece?.video) return;
  URL.revokeObjectURL(piece.video.src);
  piece.video.remove();
  piece.video.removeAttribute("src");
  piece.video.load();
}

export class Footage {
  piece = null;
  playing = false;
  rate = 1;
  #time = 0;
  #seeking = false;
  #next = null;
  #convert = false;
  #turn = turns();

  /** Video elements go into `holder`. `onready` is called when a seek is done. */
  constructor(camera, holder, onready) {
    Object.assign(this, { camera, holder, onready });
  }

  get time() {
    return this.#time;
  }

  get waiting() {
    return this.#seeking || !this.piece;
  }

  async seek(time) {
    const [isLatest, next] = [this.#turn(), this.#next];
    const holds = (piece) => piece && !piece.outdated && piece.start_s <= time && time < piece.end_s;
    [this.#time, this.#seeking] = [time, true];
    let piece = this.piece;
    if (!holds(piece)) {
      this.#next = null;
      piece?.video?.pause();
      piece = next && holds(next) ? await next.loading : this.#drop(next);
      if (!holds(piece)) {
        release(piece);
        piece = await this.#load(time, isLatest);
      }
    }
    const { video } = piece;
    if (video && isLatest() && (video.seeking || Math.abs(video.currentTime - (time - piece.zero_s)) > 0.02)) {
      video.currentTime = time - piece.zero_s;
      await once(video, "seeked").catch(() => {});
    }
    if (!isLatest()) return piece === this.piece || release(piece);
    if (piece !== this.piece) {
      if (video) this.holder.append(video);
      release(this.piece);
    }
    [this.piece, this.#seeking] = [piece, false];
    this.onready();
  }

  /** Call once a frame, with the seconds since the last. */
  advance(seconds) {
    if (this.waiting) return;
    const { video, zero_s, end_s } = this.piece;
    if (video?.error) return this.#recover();
    if (video) {
      video.playbackRate = this.rate;
      if (!this.playing) video.pause();
      else if (video.paused && !video.ended) video.play().catch(() => {});
      this.#time = zero_s + video.currentTime;
    } else if (this.playing) this.#time += seconds * this.rate;
    if (!this.playing) return;
    if (video?.ended || this.#time >= end_s) this.seek(Math.max(end_s, this.#time) + NUDGE_S);
    else if (video && end_s - this.#time < AHEAD_S * this.rate) {
      this.#next ??= { start_s: end_s, end_s: end_s + 1, loading: this.#load(end_s + NUDGE_S) };
    }
  }

  /** Ask again for a piece that had no video. Returns whether it did. */
  retry() {
    if (!this.piece || this.piece.video || this.#seeking) return false;
    this.piece.outdated = true;
    this.#next = this.#drop(this.#next);
    this.seek(this.#time);
    return true;
  }

  close() {
    this.#turn();
    this.#drop(this.#next);
    release(this.piece);
  }

  #drop(next) {
    next?.loading.then(release);
    return null;
  }

  /** The browser met something that it cannot decode: have it converted, or else go on without. */
  #recover() {
    const failed = this.piece;
    release(failed);
    this.piece = this.#convert ? { ...failed, video: null, why_not: "this browser cannot play it" } : null;
    this.#convert = true;
    this.seek(this.#time);
  }

  /** Never fails: a piece without video says why. */
  async #load(time, isWanted = () => true) {
    let piece = { start_s: time, end_s: time + AHEAD_S, offset: [0, 0] };
    try {
      piece = await get("piece", { camera: this.camera, time_s: time, convert: this.#convert });
      if (time >= piece.end_s) return { ...piece, end_s: Infinity, start_s: piece.end_s, clock: null };
      if (!piece.url || !isWanted()) return piece;
      const whole = piece.url.startsWith("api/video");
      const src = whole ? piece.url : URL.createObjectURL(await (await request(piece.url)).blob());
      piece.video = h("video", { src, muted: true, playsInline: true, preload: "auto" });
      await once(piece.video, whole ? "loadedmetadata" : "loadeddata");
      if (!piece.video.videoWidth) throw new Error("this browser plays only its sound");
      return piece;
    } catch (error) {
      release(piece);
      if (this.#convert || !piece.video) return { ...piece, video: null, why_not: error.message };
      this.#convert = true;
      return this.#load(time, isWanted);
    }
  }
}
