// Lanes, zones and road users on a canvas. `place` turns the scene's coordinates into the canvas's.
import { clamp, colour } from "../dom.js";

const ARROW_EVERY_PX = 110;
const LABEL_PX = 18;
const LABEL_FONT = "600 12px system-ui, sans-serif";
/** Narrower boxes are distant and crowded, so their tags would hide the road. */
const LEAST_TAGGED_PX = 38;
/** An offender's label looks this many rows up and down for room. */
const MOST_ROWS = 4;
/** A lane's badge goes at the first of these shares of its length that is clear of the others. */
const BADGE_SHARES = [0.7, 0.8, 0.9, 0.6, 0.3, 0.2, 0.1, 0.5, 0.4];

export function trace(pen, points, closed = false) {
  pen.beginPath();
  for (const point of points) pen.lineTo(...point);
  if (closed) pen.closePath();
}

export function stroke(pen, style, width, dashes = []) {
  Object.assign(pen, { strokeStyle: style, lineWidth: width });
  pen.setLineDash(dashes);
  pen.stroke();
}

export function paint(pen, style) {
  pen.fillStyle = style;
  pen.fill();
}

export function dot(pen, point, radius, style) {
  pen.beginPath();
  pen.arc(...point, radius, 0, 2 * Math.PI);
  paint(pen, style);
  stroke(pen, colour("ground"), 1.5);
}

function labelWidth(pen, text) {
  pen.font = LABEL_FONT;
  return pen.measureText(text).width + 10;
}

/** Text on a plate whose top left is there, or as near as keeps it in view. */
export function label(pen, text, [x, y], background, ink = colour("ground")) {
  const width = labelWidth(pen, text);
  const { clientWidth, clientHeight } = pen.canvas;
  if (x < -width || y < -3 * LABEL_PX || x > clientWidth || y > clientHeight) return;
  [x, y] = [clamp(x, 0, clientWidth - width), clamp(y, 0, clientHeight - LABEL_PX)];
  pen.beginPath();
  pen.roundRect(x, y, width, LABEL_PX, 4);
  paint(pen, background);
  pen.fillStyle = ink;
  pen.fillText(text, x + 5, y + LABEL_PX / 2 + 0.5);
}

function arrow(pen, [x, y], [fromX, fromY], size, style) {
  const angle = Math.atan2(y - fromY, x - fromX);
  const corner = (turn, reach) => [x + reach * Math.cos(angle + turn), y + reach * Math.sin(angle + turn)];
  trace(pen, [corner(0, size), corner(2.4, size), corner(Math.PI, size / 3), corner(-2.4, size)], true);
  paint(pen, style);
}

function arrows(pen, line, size, style) {
  let run = ARROW_EVERY_PX / 2;
  line.slice(1).forEach((point, before) => {
    run += Math.hypot(point[0] - line[before][0], point[1] - line[before][1]);
    if (run < ARROW_EVERY_PX) return;
    arrow(pen, point, line[before], size, style);
    run = 0;
  });
}

/** With `stressed`, lanes whose ids are not in it recede. */
export function drawScene(pen, place, { lanes, zones }, stressed = null) {
  for (const zone of zones) {
    trace(pen, zone.polygon.map(place), true);
    paint(pen, `${zone.colour}1c`);
    stroke(pen, `${zone.colour}aa`, 1.2, [5, 5]);
  }
  const badges = [];
  for (const lane of lanes) {
    const line = lane.line.map(place);
    pen.globalAlpha = !stressed || stressed.includes(lane.id) ? 1 : 0.4;
    trace(pen, lane.outline.map(place), true);
    paint(pen, `${lane.colour}2b`);
    trace(pen, line);
    stroke(pen, lane.colour, 1.3, lane.trusted ? [] : [3, 6]);
    arrows(pen, line, 6.5, lane.colour);
    const spots = BADGE_SHARES.map((share) => line[Math.floor(line.length * share)].map((px) => px - LABEL_PX / 2));
    const isFree = ([x, y]) => badges.every(([, at]) => Math.hypot(x - at[0], y - at[1]) > 1.4 * LABEL_PX);
    badges.push([String(lane.id), spots.find(isFree) ?? spots[0], lane.colour]);
  }
  pen.globalAlpha = 1;
  for (const badge of badges) label(pen, ...badge);
}

/** The offender's whole path: solid as far as it has come. */
export function drawPath(pen, place, path, time, style) {
  const line = path.xy.map(place);
  trace(pen, line);
  stroke(pen, "#0009", 4.5);
  stroke(pen, style, 2, [1, 6]);
  trace(pen, line.filter((_, index) => path.time[index] <= time));
  stroke(pen, style, 2.5);
}

const overlap = (a, b) => a[0] < b[2] && b[0] < a[2] && a[1] < b[3] && b[1] < a[3];

/**
 * Each has a `box`, or else a `point` for a dot, and may have a `text`. A `style` marks an offender, the gravest first.
 * No label covers another, or an offender. Only an offender's may cover a bystander.
 */
export function drawUsers(pen, stage, users) {
  const shapes = users.map((user) => ({ ...user, edges: edgesOf(stage, user) }));
  const [offenders, others] = [true, false].map((marked) => shapes.filter(({ style }) => Boolean(style) === marked));
  for (const shape of [...others, ...offenders.toReversed()]) outline(pen, shape);
  const taken = offenders.map(({ edges }) => edges);
  for (const shape of offenders) tag(pen, shape, taken, MOST_ROWS);
  taken.push(...others.map(({ edges }) => edges));
  for (const shape of others) if (!shape.box || shape.edges[2] - shape.edges[0] >= LEAST_TAGGED_PX) tag(pen, shape, taken, 1);
}

/** Left, top, right and bottom on the canvas. */
function edgesOf(stage, { point, box, style }) {
  if (box) return [...stage.toCanvas(box), ...stage.toCanvas([box[0] + box[2], box[1] + box[3]])];
  const radius = style ? 7 : 3.5;
  return [point[0] - radius, point[1] - radius, point[0] + radius, point[1] + radius];
}

function outline(pen, { point, box, style, edges: [left, top, right, bottom] }) {
  if (!box) return dot(pen, point, (right - left) / 2, style ?? "#ffffffb0");
  if (style) pen.clearRect(left, top, right - left, bottom - top); // nothing may hide an offender
  pen.beginPath();
  pen.roundRect(left, top, right - left, bottom - top, 3);
  if (style) stroke(pen, "#0009", 5);
  stroke(pen, style ?? "#ffffffb0", style ? 2.5 : 1);
}

/** In the nearest free row below or above, if there is one. Below comes first, as the far road lies above. */
function tag(pen, { text, style, edges }, taken, rows) {
  const { clientWidth, clientHeight } = pen.canvas;
  if (!text || !overlap(edges, [0, 0, clientWidth, clientHeight])) return;
  const width = labelWidth(pen, text);
  const left = clamp(edges[0] - 1, 0, clientWidth - width);
  const tops = Array.from({ length: rows }, (_, row) => [edges[3] + 3 + row * (LABEL_PX + 1), edges[1] - 2 - (row + 1) * (LABEL_PX + 1)]);
  const isFree = (plate) => plate[1] >= 0 && plate[3] <= clientHeight && !taken.some((other) => overlap(plate, other));
  const plate = tops.flat().map((top) => [left, top, left + width, top + LABEL_PX]).find(isFree);
  if (!plate) return;
  taken.push(plate);
  label(pen, text, plate, style ?? "#0e1319b0", style ? undefined : "#fff");
}
