// One event in a list.
import { fill, h } from "../dom.js";
import { capital, when } from "../format.js";
import { thumbnail } from "./thumbnails.js";

export function verdictTag({ verdict }) {
  return verdict && h(`span.tag.${verdict === "confirmed" ? "good" : "calm"}`, capital(verdict));
}

/** Fill an element of class `item`, again whenever the event's verdict or note changes. */
export function showItem(element, event, withCamera) {
  element.classList.add(event.severity);
  element.classList.toggle("judged", Boolean(event.verdict));
  const tags = [verdictTag(event), event.suppressed != null && h("span.tag.calm", "Suppressed")];
  return fill(
    element,
    element.querySelector(".thumb") ?? thumbnail(event),
    h(".row", h("b.clipped", { title: event.severity }, event.title), h("span.push", tags.find(Boolean))),
    h(".quiet.clipped", when(event), withCamera && ` · ${event.camera}`),
    h(".quiet.clipped", event.note ? `Note: ${event.note}` : event.sentence),
  );
}
