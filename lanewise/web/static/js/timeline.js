// Events over time as bars, with a cursor. It can be clicked and dragged over.
import { clamp, cleared, colour, h } from "./dom.js";
import { day, elapsed, timeOfDay } from "./format.js";

const TICKS_S = [1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 10800, 21600, 43200];
const DAY_S = 86400;
const TICK_PX = 90;
const AXIS_PX = 20;
/** One wrong-way driver must show among a thousand lane changes. */
const LOWEST_PX = 5;
/** A shorter drag is a click. */
const DRAG_PX = 5;
export const TIMELINE_BINS = 160;

export class Timeline {
  #data = null;
  #cursor = null;
  #drag = null;

  /** `faceS` turns its times into wall-clock ones, or is null. Give either `onscrub`, or `onpick` and `onrange`. */
  constructor(faceS, { onpick, onrange, onscrub }) {
    this.faceS = faceS;
    const title = onscrub ? "" : "Click to open an event, or drag to choose a time";
    const canvas = (this.element = h("canvas.timeline", { role: "img", "aria-label": "Events over time", title }));
    const move = (event) => {
      if (!this.#drag) return;
      this.#drag[1] = clamp(event.offsetX, 0, canvas.clientWidth);
      if (onscrub) onscrub(this.#timeAt(this.#drag[1]));
      else this.#draw();
    };
    canvas.onpointerdown = (event) => {
      canvas.setPointerCapture(event.pointerId);
      this.#drag = this.#data && [event.offsetX];
      move(event);
    };
    canvas.onpointermove = move;
    canvas.onpointerup = () => {
      if (!this.#drag) return;
      const [left, right] = this.#drag.toSorted((a, b) => a - b);
      if (right - left > DRAG_PX) onrange?.(this.#timeAt(left), this.#timeAt(right));
      else onpick?.(this.#timeAt(left - 2 * DRAG_PX));
    };
    canvas.onlostpointercapture = () => {
      this.#drag = null;
      this.#draw();
    };
    this.selects = !onscrub;
    new ResizeObserver(() => this.#draw()).observe(canvas);
  }

  /** As /api/timeline gives it. */
  show(data) {
    this.#data = data;
    this.#draw();
  }

  point(time) {
    if (time === this.#cursor) return;
    this.#cursor = time;
    this.#draw();
  }

  #timeAt(x) {
    return this.#data.since + (x / this.element.clientWidth) * (this.#data.until - this.#data.since);
  }

  #draw() {
    const [pen, width] = [cleared(this.element), this.element.clientWidth];
    if (!this.#data || !width) return;
    const { since, until } = this.#data;
    const x = (time) => ((time - since) / (until - since)) * width;
    const floor = this.element.clientHeight - AXIS_PX;
    this.#drawAxis(pen, x, width, floor);
    this.#drawBars(pen, width / TIMELINE_BINS, floor);
    pen.fillStyle = colour("accent");
    if (this.#cursor != null) pen.fillRect(x(this.#cursor) - 1, 0, 2, floor + 4);
    if (this.#drag && this.selects) {
      pen.fillStyle = `${colour("accent")}44`;
      pen.fillRect(this.#drag[0], 0, this.#drag[1] - this.#drag[0], floor);
    }
  }

  #drawBars(pen, barPx, floor) {
    const bins = new Map();
    for (const [bin, severity, count] of this.#data.bars) {
      const counts = bins.get(bin) ?? { info: 0, violation: 0, critical: 0, all: 0 };
      counts[severity] += count;
      counts.all += count;
      bins.set(bin, counts);
    }
    const most = Math.max(...[...bins.values()].map((counts) => counts.all));
    for (const [bin, counts] of bins) {
      let top = floor;
      for (const severity of ["info", "violation", "critical"].filter((each) => counts[each])) {
        const height = Math.max((counts[severity] / most) * (floor - 2 * LOWEST_PX), LOWEST_PX);
        pen.fillStyle = colour(severity) + (severity === "info" ? "88" : "");
        pen.fillRect(bin * barPx, (top -= height), Math.max(barPx - 1.5, 2), height);
      }
    }
  }

  #drawAxis(pen, x, width, floor) {
    const { since, until } = this.#data;
    const [least, face] = [((until - since) * TICK_PX) / width, this.faceS ?? 0];
    const step = TICKS_S.find((each) => each >= least) ?? Math.ceil(least / DAY_S) * DAY_S;
    pen.font = "11px system-ui, sans-serif";
    pen.fillStyle = colour("line");
    pen.fillRect(0, floor, width, 1);
    for (let tick = Math.ceil((since + face) / step) * step; tick - face < until; tick += step) {
      const onClock = () => (tick % DAY_S ? timeOfDay(tick).slice(0, step < 60 ? 8 : 5) : day(tick));
      pen.fillStyle = colour("line");
      pen.fillRect(x(tick - face), floor, 1, 14);
      pen.fillStyle = colour("muted");
      const text = this.faceS == null ? elapsed(tick) : onClock();
      if (x(tick - face) + 4 + pen.measureText(text).width < width) pen.fillText(text, x(tick - face) + 4, floor + 11);
    }
  }
}
