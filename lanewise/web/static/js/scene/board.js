// The editor's picture: choosing and dragging shapes, drawing zones, and placing calibration points.
import { clamp, colour } from "../dom.js";
import { dot, drawScene, label, stroke, trace } from "../player/draw.js";
import { Stage } from "../player/stage.js";
import { contains, distance, moved, nearest, pull } from "./geometry.js";

const HANDLES = 7;
const REACH_PX = 14;
/** A shorter drag is a click. */
const DRAG_PX = 4;
const MOST_ZOOM = 8;

export class Board {
  stage = new Stage();
  /** "select", "zone" or "calibrate". */
  tool = "select";
  /** Of the zone being drawn. */
  corners = [];
  zoneKind = "no_change";
  /** Where the keyboard would place a corner or a point, once an arrow key has been pressed. */
  #cursor = null;
  /** Which of the chosen shape's handles the arrow keys move: {chosen, number}. */
  #handle = null;
  #drag = null;

  constructor(draft) {
    this.draft = draft;
    const { canvas } = this.stage;
    const at = (event) => [event.offsetX, event.offsetY];
    canvas.onpointerdown = (event) => {
      document.activeElement.blur();
      canvas.setPointerCapture(event.pointerId);
      this.#drag = { from: at(event), place: this.stage.toScene(at(event)), held: this.#held(at(event)), by: null };
    };
    canvas.onpointermove = (event) => this.#drag && this.#move(at(event));
    canvas.onpointerup = (event) => this.#drag && this.#release(at(event));
    canvas.onpointercancel = () => this.draw((this.#drag = null));
    canvas.onwheel = (event) => {
      event.preventDefault();
      this.zoom(Math.exp(-clamp(event.deltaY, -100, 100) / 400), at(event));
    };
    new ResizeObserver(() => this.draw()).observe(canvas);
  }

  zoom(factor, at = [this.stage.canvas.clientWidth / 2, this.stage.canvas.clientHeight / 2]) {
    this.stage.magnify(clamp(this.stage.zoom * factor, 1, MOST_ZOOM), this.stage.toScene(at), at);
    this.draw();
  }

  /** A zone that is being drawn is finished first, or else the tool stays. */
  use(tool) {
    if (this.corners.length && (tool === "zone" || !this.finishZone())) return;
    [this.tool, this.#cursor] = [tool, null];
    this.draft.choose(null);
  }

  cancel() {
    this.corners = [];
    this.draft.refusal = null;
    this.use("select");
  }

  /** False, saying why, if it has too few corners. */
  finishZone() {
    const [polygon, kind] = [this.corners, this.zoneKind];
    if (polygon.length < 3) {
      this.draft.refuse("The zone being drawn needs three corners or more. Add them, or press Esc to drop it.");
      return false;
    }
    this.cancel();
    this.draft.change((scene) => scene.zones.push({ kind, polygon })).then((made) => {
      if (!made) [this.tool, this.corners] = ["zone", polygon];
      if (made && this.tool === "select" && !this.draft.chosen) this.draft.choose("zone", this.draft.scene.zones.length - 1);
      else this.draft.onchange();
    });
    return true;
  }

  /** While a zone is being drawn, its last corner goes. */
  undo() {
    if (!this.corners.length) return this.draft.undo();
    this.corners.pop();
    this.draft.onchange();
  }

  /** Move the cursor, or what is chosen, by some pixels. */
  nudge(byPx) {
    const [from, to] = [[0, 0], byPx].map((point) => this.stage.toScene(point));
    const [by, { chosen }] = [moved(to, from, -1), this.draft];
    if (this.tool !== "select") {
      const at = this.stage.toCanvas(moved(this.#cursorPlace(), by));
      const { clientWidth, clientHeight } = this.stage.canvas;
      this.#cursor = this.stage.toScene([clamp(at[0], 0, clientWidth), clamp(at[1], 0, clientHeight)]);
      this.stage.magnify(this.stage.zoom, this.#cursor);
      this.draw();
    } else if (chosen) this.#commit({ ...chosen, handle: this.#chosenHandle(this.draft.version.drawing)?.[0] }, by);
  }

  /** Do at the cursor what a click would. Resolves to whether a calibration point was added. */
  async placeAtCursor() {
    if (this.tool === "select") return false;
    const place = (this.#cursor = this.#cursorPlace());
    return this.tool === "zone" ? void this.#addCorner(this.stage.toCanvas(place), place) : this.#addPoint(place);
  }

  /** The arrow keys go on to the chosen shape's next handle, and after the last to the whole shape. */
  nextHandle() {
    const { chosen, version } = this.draft;
    this.#handle = { chosen, number: this.#chosenHandle(version.drawing) ? this.#handle.number + 1 : 0 };
    this.draw();
  }

  #chosenHandle(drawing) {
    return this.#handle?.chosen === this.draft.chosen ? this.#handles(drawing)[this.#handle.number] : undefined;
  }

  #cursorPlace() {
    return this.#cursor ?? this.stage.toScene([this.stage.canvas.clientWidth / 2, this.stage.canvas.clientHeight / 2]);
  }

  #addPoint(place) {
    return this.draft.change((scene) => scene.calibration.push({ at: place, metres: [null, null] }));
  }

  draw() {
    const { stage, draft } = this;
    const { held, by } = this.#drag ?? {};
    const { drawing, points } = this.#shapes(held, by);
    stage.frame(drawing);
    stage.showJpeg(draft.version.picture);
    stage.canvas.style.cursor = this.tool === "select" ? "" : "crosshair";
    const [pen, place, { kind, index }] = [stage.begin(), stage.toCanvas, draft.chosen ?? {}];
    drawScene(pen, place, drawing, kind === "lane" ? [drawing.lanes[index]?.id] : null);
    drawing.zones.forEach((zone, number) => {
      const corner = zone.polygon.map(place).find(stage.shows);
      if (corner) label(pen, `${number + 1} ${zone.title}`, corner, "#0e1319c0", zone.colour);
    });
    for (const [, point] of this.#handles(drawing)) dot(pen, place(point), 6, "#fff");
    const handle = this.#chosenHandle(drawing);
    if (handle) dot(pen, place(handle[1]), 8, colour("accent"));
    for (const reach of this.#cursor ? [[10, 0], [0, 10]] : []) {
      trace(pen, [-1, 1].map((side) => moved(place(this.#cursor), reach, side)));
      stroke(pen, colour("ground"), 4);
      stroke(pen, "#fff", 2);
    }
    trace(pen, this.corners.map(place));
    stroke(pen, "#fff", 2);
    this.corners.forEach((corner, number) => dot(pen, place(corner), number ? 4 : 7, "#fff"));
    points.map(place).forEach((point, number) => {
      dot(pen, point, draft.isChosen("point", number) ? 7 : 5, colour("accent"));
      label(pen, `P${number + 1}`, moved(point, [8, -22]), colour("accent"));
    });
  }

  /** The draft's shapes, with one of them moved. */
  #shapes(held, by) {
    const drawing = structuredClone(this.draft.version.drawing);
    const points = this.draft.scene.calibration.map((point) => point.at);
    const { kind, index, handle } = (by && held) ?? {};
    if (kind === "point") points[index] = moved(points[index], by);
    if (kind === "zone") {
      const zone = drawing.zones[index];
      zone.polygon = zone.polygon.map((corner, i) => moved(corner, by, handle == null || i === handle));
    }
    if (kind === "lane") {
      const [lane, count] = [drawing.lanes[index], drawing.lanes[index].line.length];
      const share = (i) => (handle == null ? 1 : pull(i, handle, (2 * count) / (HANDLES - 1)));
      lane.line = lane.line.map((point, i) => moved(point, by, share(i)));
      lane.outline = lane.outline.map((point, i) => moved(point, by, share(Math.min(i, 2 * count - 1 - i))));
    }
    return { drawing, points };
  }

  /** The chosen shape's handles, as [index among its points, place]. */
  #handles({ lanes, zones }) {
    const { kind, index } = this.draft.chosen ?? {};
    if (kind === "zone") return [...(zones[index]?.polygon ?? []).entries()];
    const line = kind === "lane" && lanes[index]?.line;
    const indices = Array.from({ length: line ? HANDLES : 0 }, (_, i) => Math.round((i * (line.length - 1)) / (HANDLES - 1)));
    return indices.map((i) => [i, line[i]]);
  }

  /** What a drag from there would move: a point, or a handle or the body of the chosen shape. */
  #held(at) {
    const { drawing, points } = this.#shapes();
    const [point, toPoint] = nearest(points.map(this.stage.toCanvas), at);
    if (toPoint < REACH_PX && this.tool !== "zone") return { kind: "point", index: point };
    const handles = this.#handles(drawing);
    const [handle, toHandle] = nearest(handles.map(([, place]) => this.stage.toCanvas(place)), at);
    if (toHandle < REACH_PX) return { ...this.draft.chosen, handle: handles[handle][0] };
    return this.#under(at).find(({ kind, index }) => this.draft.isChosen(kind, index));
  }

  /** The lanes there, nearest first, and then the zones. */
  #under(at) {
    const [{ lanes, zones }, place] = [this.draft.version.drawing, this.stage.toScene(at)];
    const away = (lane) => nearest(lane.line.map(this.stage.toCanvas), at)[1];
    const near = lanes.filter((lane) => away(lane) < REACH_PX || contains(lane.outline, place)).sort((a, b) => away(a) - away(b));
    return [
      ...near.map((lane) => ({ kind: "lane", index: lanes.indexOf(lane) })),
      ...zones.flatMap((zone, index) => (contains(zone.polygon, place) ? [{ kind: "zone", index }] : [])),
    ];
  }

  #move(at) {
    const drag = this.#drag;
    if (!drag.by && distance(at, drag.from) < DRAG_PX) return;
    if (!drag.held) this.stage.magnify(this.stage.zoom, drag.place, at);
    drag.by = moved(this.stage.toScene(at), drag.place, -1);
    this.draw();
  }

  #release(at) {
    const { held, by, place } = this.#drag;
    this.#drag = null;
    if (this.draft.renumbering) return this.draw();
    if (by) return held && this.#commit(held, by);
    if (held?.kind === "point") return this.draft.choose("point", held.index);
    if (this.tool === "calibrate") return this.#addPoint(place);
    if (this.tool === "zone") return this.#addCorner(at, place);
    // Another click in the same place goes to the next shape there.
    const under = this.#under(at);
    const next = under[(under.findIndex(({ kind, index }) => this.draft.isChosen(kind, index)) + 1) % under.length];
    this.draft.choose(next?.kind, next?.index);
  }

  #addCorner(at, place) {
    const ends = [this.corners[0], this.corners.at(-1)].filter(Boolean).map(this.stage.toCanvas);
    if (nearest(ends, at)[1] < REACH_PX) return this.corners.length > 2 && this.finishZone();
    this.corners.push(place);
    this.draft.onchange();
  }

  #commit(held, by) {
    const { kind, index, handle } = held;
    this.draft.change((scene) => {
      const { drawing, points } = this.#shapes(held, by);
      if (kind === "point") scene.calibration[index].at = points[index];
      else if (kind === "zone") scene.zones[index].polygon = drawing.zones[index].polygon;
      else if (handle != null) scene.patterns[index].centre = drawing.lanes[index].line;
      else for (const name of ["centre", "taper"]) scene.patterns[index][name] = scene.patterns[index][name].map((point) => moved(point, by));
    });
  }
}
