// What is drawn over one frame of the player.
import { colour } from "../dom.js";
import { drawPath, drawScene, drawUsers, stroke, trace } from "./draw.js";
import { trackAt } from "./traffic.js";

const CLOSE_UP = 2.5;

/** `focus` is the event under review, as /api/events/ID gives it, or null. */
export function drawOverlay(stage, { time, offset, layers, users, events, focus, named }) {
  const pen = stage.begin();
  const offender = focus?.path && trackAt(focus.path, time);
  if (focus && layers.zoom) stage.magnify(CLOSE_UP, nearestPlace(focus, offender, time));
  else stage.magnify(1);
  const place = stage.shifted(offset);
  const sequence = focus?.event.sequence.match(/\d+/g)?.map(Number);
  if (layers.lanes) drawScene(pen, place, stage.drawing, sequence);
  const marks = [];
  for (const event of !layers.events ? [] : focus ? [focus.event] : events) {
    const user = focus ? offender : users.find(({ id }) => id === event.offender);
    const [text, style] = [focus && user ? event.who : event.title, colour(event.severity)];
    if (user) marks.push({ id: user.id, point: place(user.xy), box: user.box, text, style });
    else if (!focus?.path) marks.push({ point: place([event.x, event.y]), text, style });
  }
  for (const user of layers.traffic ? users : []) {
    if (marks.some(({ id }) => id === user.id)) continue;
    trace(pen, user.trail.map(place));
    stroke(pen, "#ffffff70", 1.5);
    const text = user.speed == null ? named && user.name : `${Math.round(user.speed)} km/h`;
    marks.push({ point: place(user.xy), box: user.box, text });
  }
  if (layers.events && focus?.path) drawPath(pen, place, focus.path, time, colour(focus.event.severity));
  drawUsers(pen, stage, marks);
}

function nearestPlace({ path, event }, offender, time) {
  return offender?.xy ?? path?.xy.at(time < path.time[0] ? 0 : -1) ?? [event.x, event.y];
}
