// The open event's note. What is typed is kept at every key, and sent when the field is left.
import { button, h, refill } from "../dom.js";
import { current, draftOf, dropNote, saveNote, typeNote } from "./verdicts.js";

const LONGEST_NOTE = 4000;

export class Note {
  field = h("textarea", { placeholder: "Add a note (N)", "aria-label": "Note", maxLength: LONGEST_NOTE });
  conflict = h(".notice.stack", { role: "alert", hidden: true });
  #event = null;

  constructor() {
    this.field.oninput = () => typeNote(this.#event, this.field.value);
    this.field.onblur = () => document.hasFocus() && this.save();
    this.field.onkeydown = (key) => {
      if (key.key !== "Enter" || key.shiftKey || key.isComposing) return;
      key.preventDefault();
      this.save();
      this.field.blur();
    };
  }

  save() {
    if (this.#event) saveNote(this.#event);
  }

  /** An event, or null. */
  open(event) {
    if (event?.event_id !== this.#event?.event_id) this.save();
    this.#event = event;
    this.show();
  }

  show() {
    const event = this.#event;
    if (!event) return;
    const draft = draftOf(event);
    const text = draft?.text ?? current(event).note;
    if (this.field.value !== text) this.field.value = text;
    const wasHidden = this.conflict.hidden;
    refill(this.conflict, [event.event_id, event.note], () => [
      h("p", event.note ? `Yours is not saved, as someone else has written: “${event.note}”` : "Yours is not saved, as someone else has cleared the note."),
      h(".row", button("Replace it with mine", null, () => saveNote(this.#event, true)), button("Keep theirs", null, () => dropNote(this.#event))),
    ]).hidden = !draft?.stale;
    if (wasHidden && draft?.stale) this.conflict.scrollIntoView({ block: "nearest" });
  }
}
