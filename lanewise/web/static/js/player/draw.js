// Lanes, zones and road users on a canvas. `place` turns the scene's coordinates into the canvas's.
import { clamp, colour } from "../dom.js";

const ARROW_EVERY_PX = 110;
const LABEL_PX = 18;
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

/** Text on a plate whose top left is there, or as near as keeps it in view. */
export function label(pen, text, [x, y], background, ink = colour("ground")) {
  pen.font = "600 12px system-ui, sans-serif";
  const width = pen.measureText(text).width + 10;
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

/** A box, or else a dot; `text` goes above it if there is room. A `style` marks an offender. */
export function drawUser(pen, stage, point, box, text, style) {
  let corner = point && [point[0] + 8, point[1] - 4];
  let below = point && point[1] + 8;
  if (box) {
    corner = stage.toCanvas(box);
    const [right, bottom] = stage.toCanvas([box[0] + box[2], box[1] + box[3]]);
    below = bottom + 3;
    if (style) pen.clearRect(...corner, right - corner[0], bottom - corner[1]); // nothing may hide an offender
    pen.beginPath();
    pen.roundRect(...corner, right - corner[0], bottom - corner[1], 3);
    if (style) stroke(pen, "#0009", 5);
    stroke(pen, style ?? "#ffffffb0", style ? 2.5 : 1);
  } else dot(pen, point, style ? 7 : 3.5, style ?? "#ffffffb0");
  const above = corner[1] - LABEL_PX - 3;
  if (text) label(pen, text, [corner[0] - 1, above < 0 ? below : above], style ?? "#0e1319b0", style ? undefined : "#fff");
}
