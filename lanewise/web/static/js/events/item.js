// One event in a list.
import { fill, h } from "../dom.js";
import { capital, elapsed, when } from "../format.js";
import { thumbnail } from "./thumbnails.js";
import { current } from "./verdicts.js";

function tagOf({ verdict, unsaved, suppressed }) {
  if (unsaved) return h("span.tag.violation", "Saving…");
  if (verdict) return h(`span.tag.${verdict === "confirmed" ? "good" : "calm"}`, capital(verdict));
  return suppressed != null && h("span.tag.calm", "Suppressed");
}

/** Fill an element of class `item`, again whenever the event's verdict or note changes. */
export function showItem(element, event, run) {
  element.classList.add(event.severity);
  element.classList.toggle("judged", Boolean(current(event).verdict));
  // Where some inputs have no clock, the filter goes by the time into the run.
  const into = event.clock && !run.has_clocks && ` (${elapsed(event.start)})`;
  return fill(
    element,
    element.querySelector(".thumb") ?? thumbnail(event),
    h(".row", h("b.clipped", { title: event.severity }, event.title), h("span.push", tagOf(event))),
    h(".quiet.clipped", when(event), into, run.cameras.length > 1 && ` · ${event.camera}`),
    h(".quiet.clipped", event.note ? `Note: ${event.note}` : event.sentence),
  );
}
