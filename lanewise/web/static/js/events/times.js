// The times that the filter takes: as the list shows them, by the cameras' own clocks or else into the run.
import { elapsed, faceIso, faceOf } from "../format.js";

const DAY_S = 86400;
const ON_CLOCK = /^(\d{4}-\d\d-\d\d)?[ T]*(?:(\d\d?):([0-5]\d)(?::([0-5]\d))?)?$/;

export const axisOf = (run) => (run.has_clocks ? "start_clock" : "start");
export const timeOf = (run, event) => (run.has_clocks ? faceOf(event.clock) : event.start);
export const timeText = (run, time) => (run.has_clocks ? faceIso(time).replace("T", " ") : elapsed(time));
export const timeForms = (run) => (run.has_clocks ? "hh:mm:ss" : "m:ss");

/** The first and the last whole second that the text names, or null. A minute or a day names all of it. */
export function parseTime(run, text) {
  if (!run.has_clocks) {
    const second = /^\d+(:\d\d?){0,2}$/.test(text) ? text.split(":").reduce((sum, part) => sum * 60 + Number(part), 0) : null;
    return second === null ? null : [second, second];
  }
  const [matched, date, hours, minutes, seconds] = text.match(ON_CLOCK) ?? [];
  if (!matched || hours > 23) return null;
  const ofDay = hours ? 3600 * hours + 60 * minutes + Number(seconds ?? 0) : 0;
  const first = (date ? faceOf(`${date}T00:00`) : likeliestDay(run, ofDay)) + ofDay;
  return Number.isFinite(first) ? [first, first + (seconds ? 0 : hours ? 59 : DAY_S - 1)] : null;
}

/** For a time with no date: the latest day of a live run, or else the first day that puts it nearest the footage. */
function likeliestDay({ cameras }, ofDay) {
  const faces = cameras.flatMap(({ clocks }) => clocks.filter(Boolean).map(faceOf));
  const [first, last] = [Math.min(...faces), Math.max(...faces)];
  const dayOf = (face) => Math.floor(face / DAY_S) * DAY_S;
  if (cameras.some(({ live }) => live)) return dayOf(last);
  const outside = (day) => Math.max(first - day - ofDay, day + ofDay - last, 0);
  const [early, late] = [dayOf(first), Math.min(dayOf(first) + DAY_S, dayOf(last))];
  return outside(late) < outside(early) ? late : early;
}
