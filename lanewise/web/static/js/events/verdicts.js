// Verdicts and notes show at once and are sent in order. One that fails is taken back, and says so.
import { send } from "../api.js";
import { toast } from "../toast.js";

export class Verdicts {
  #sending = Promise.resolve();
  #history = [];

  /** `onchange` is given each event that changed; `onsaved` is called when the server has it. */
  constructor(onchange, onsaved) {
    Object.assign(this, { onchange, onsaved });
  }

  judge(events, verdict) {
    this.#history.push(events.map((event) => [event, event.verdict]));
    this.#set(events, "verdict", verdict);
  }

  annotate(event, note) {
    this.#set([event], "note", note);
  }

  /** Returns the first event whose verdict was taken back, if any. */
  undo() {
    const before = this.#history.pop() ?? [];
    for (const verdict of new Set(before.map(([, old]) => old))) {
      this.#set(before.filter(([, old]) => old === verdict).map(([event]) => event), "verdict", verdict);
    }
    return before[0]?.[0];
  }

  #set(events, field, value) {
    const before = events.map((event) => event[field]);
    const show = (valueAt) => events.forEach((event, index) => this.onchange(Object.assign(event, { [field]: valueAt(index) })));
    show(() => value);
    const body = { event_ids: events.map((event) => event.event_id), [field]: value };
    this.#sending = this.#sending.then(() => send("POST", "verdicts", {}, body)).then(
      () => void this.onsaved(),
      (error) => {
        show((index) => before[index]);
        toast(`The ${field} was not saved. ${error.message}`, null, true);
      },
    );
  }
}
