// The open event: played, explained, and ready for a verdict.
import { eventPath, get, turns } from "../api.js";
import { button, empty, fill, h } from "../dom.js";
import { capital, when } from "../format.js";
import { bind } from "../keys.js";
import { Player } from "../player/player.js";
import { link } from "../route.js";
import { odds } from "./odds.js";

/** The player covers the event with this margin, and no more than the next figure on each side of the alarm. */
const MARGIN_S = 2.5;
const REACH_S = 30;
/** It starts no further than this before the alarm, since a vehicle may have stood for minutes. */
const LEAD_S = 6;
/** Longer than `watch` takes to store more of a track. */
const FOLLOW_MS = 4000;
const LONGEST_NOTE = 4000;

export class Detail {
  element = h("section.detail", { "aria-label": "The open event" });
  #heading = h(".stack");
  #odds = h(".card");
  #links = h(".row");
  #note = h("textarea", { placeholder: "Add a note (N)", "aria-label": "Note", maxLength: LONGEST_NOTE });
  #event = null;
  #turn = turns();

  /** `actions` are judge(verdict), annotate(event, note) and back(). */
  constructor(run, signal, actions) {
    Object.assign(this, { run, actions, player: new Player(signal, true) });
    this.verdicts = {
      confirmed: button("Confirm", "C", () => actions.judge("confirmed"), "confirm.good"),
      dismissed: button("Dismiss", "D", () => actions.judge("dismissed"), "calm"),
    };
    this.#note.onchange = () => this.#saveNote();
    this.#note.onkeydown = (key) => {
      if (key.key !== "Enter" || key.shiftKey || key.isComposing) return;
      key.preventDefault();
      this.#note.blur();
    };
    signal.addEventListener("abort", () => this.close());
    const judging = h(".card.stack", h(".row.verdicts", Object.values(this.verdicts)), this.#note, this.#links);
    this.body = h(".stack", this.#heading, this.player.element, h(".why", this.#odds, judging));
    bind(
      signal,
      [["n"], "Write a note; Enter saves it", () => this.#note.focus()],
      [["e"], "Download the evidence", () => this.#event && this.#links.firstChild.click()],
    );
  }

  /** Show something else in the event's place. */
  close(content) {
    this.#saveNote();
    this.#turn();
    this.#event = null;
    this.player.pause();
    fill(this.element, content);
  }

  async open(event) {
    this.#saveNote();
    const [isLatest, camera] = [this.#turn(), this.run.cameras.find(({ name }) => name === event.camera)];
    [this.#event, this.#note.value] = [event, event.note];
    this.#showFacts(event, camera);
    this.showVerdict();
    if (!this.body.isConnected) fill(this.element, this.body);
    try {
      const [focus, view] = await Promise.all([get(eventPath(event)), this.player.viewOf(camera)]);
      if (!isLatest()) return;
      this.#play(camera, view, focus);
      if (camera.live) this.#follow(camera, focus, isLatest);
    } catch (error) {
      const again = button("Back to the list", null, this.actions.back);
      if (isLatest()) this.close(empty("This event cannot be shown", error.message, again));
    }
  }

  /** `chosen` is how many events a verdict would go to. */
  showVerdict(chosen = 1) {
    for (const [verdict, element] of Object.entries(this.verdicts)) {
      element.ariaPressed = chosen === 1 && this.#event?.verdict === verdict;
      element.firstChild.data = (verdict === "confirmed" ? "Confirm" : "Dismiss") + (chosen > 1 ? ` ${chosen}` : "");
    }
  }

  #saveNote() {
    const note = this.#note.value.trim();
    if (this.#event && note !== this.#event.note) this.actions.annotate(this.#event, note);
  }

  #showFacts(event, camera) {
    const title = h(
      ".row",
      h("button.back", { onclick: this.actions.back, "aria-label": "Back to the list" }, "←"),
      h("h2", event.title),
      h(`span.tag.${event.severity}`, capital(event.severity)),
      h("span.quiet.clipped", `${when(event)} · ${event.camera}`),
      event.confidence != null && h("span.quiet.push", `Confidence ${event.confidence.toFixed(2)}`),
    );
    const held = event.suppressed != null && h("span.quiet", ` Its alert was suppressed: ${event.suppressed}`);
    fill(this.#heading, title, h("p.sentence", event.sentence, held)).style.gap = "2px";
    const whole = link("video", { camera: event.camera, time: (event.start - MARGIN_S).toFixed(2) });
    fill(
      this.#links,
      h("a.button.plain", { href: `api/${eventPath(event)}/evidence.zip`, download: "" }, "Evidence", h("kbd", "E")),
      !camera.live && h("a.button.plain", { href: whole }, "In the whole video"),
    );
  }

  #play(camera, view, focus) {
    const range = rangeOf(camera, focus.event);
    const [chart, point] = odds(focus, view.drawing.lanes, (time) => this.player.seek(time, false));
    this.#odds.replaceWith(chart);
    [this.#odds, this.player.ontime] = [chart, point];
    this.player.show(camera, view, range, Math.max(range[0], focus.event.raised - LEAD_S), focus);
  }

  /** A live incident may still be going on. */
  async #follow(camera, known, isLatest) {
    await new Promise((resolve) => setTimeout(resolve, FOLLOW_MS));
    const focus = isLatest() && (await get(eventPath(known.event)).catch(() => null));
    if (!focus || !isLatest() || (focus.event.end === known.event.end && focus.path?.time.length === known.path?.time.length)) return;
    this.#showFacts(focus.event, camera);
    this.player.cover(rangeOf(camera, focus.event), focus);
    this.#follow(camera, focus, isLatest);
  }
}

function rangeOf(camera, { start, raised, end }) {
  return [
    Math.max(start - MARGIN_S, raised - REACH_S, camera.start_s),
    Math.min(end + MARGIN_S, raised + REACH_S, camera.live ? Infinity : camera.end_s),
  ];
}
