// The open event: played, explained, and ready for a verdict.
import { eventPath, get, patiently, turns } from "../api.js";
import { button, decisive, empty, fill, h, refill, titledDialog } from "../dom.js";
import { capital, dayAndTime, when } from "../format.js";
import { bind } from "../keys.js";
import { Player } from "../player/player.js";
import { link } from "../route.js";
import { evidenceControls, showSheet } from "./evidence.js";
import { Note } from "./note.js";
import { odds } from "./odds.js";
import { current, onVerdicts } from "./verdicts.js";

/** The player covers the event with this margin, and no more than the next figure on each side of the alarm. */
const MARGIN_S = 2.5;
const REACH_S = 30;
/** It starts no further than this before the alarm, since a vehicle may have stood for minutes. */
const LEAD_S = 6;
/** Longer than `watch` takes to store more of a track. */
const FOLLOW_MS = 4000;

export class Detail {
  element = h("section.detail", { "aria-label": "The open event" });
  #heading = h(".stack");
  #odds = h(".card");
  #links = h(".row.links");
  #warning = h("p.quiet.warning");
  #last = h(".row.quiet.last");
  #note = new Note();
  #event = null;
  #turn = turns();
  #isLatest = null;

  /** `actions` are judge(verdict) and back(). */
  constructor(run, signal, actions) {
    Object.assign(this, { run, signal, actions, player: new Player(signal, true) });
    this.verdicts = {
      confirmed: decisive("Confirm", "C", () => actions.judge("confirmed"), "confirm.good"),
      dismissed: decisive("Dismiss", "D", () => actions.judge("dismissed"), "calm"),
    };
    for (const control of [...Object.values(this.verdicts), this.#note.field]) control.disabled = run.read_only;
    signal.addEventListener("abort", () => this.close());
    onVerdicts(signal, "leaving", () => this.#note.save());
    const verdicts = h(".row.verdicts", Object.values(this.verdicts));
    const judging = h(".card.stack", verdicts, this.#note.field, this.#note.conflict, this.#last, this.#links, this.#warning);
    this.body = h(".stack", this.#heading, this.player.element, h(".why", this.#odds, judging));
    bind(
      signal,
      [["n"], "Write a note; Enter saves it", () => this.#note.field.focus()],
      [["e"], "Download the evidence", (key) => key.repeat || (this.#event && this.#links.firstChild.click())],
      [["b"], "Before, during and after on one sheet", () => this.#event && showSheet(this.#event)],
    );
  }

  /** Show something else in the event's place. */
  close(content) {
    this.#note.open(null);
    this.#turn();
    this.#event = null;
    this.player.pause();
    fill(this.element, content);
  }

  async open(event) {
    const [isLatest, camera] = [this.#turn(), this.run.cameras.find(({ name }) => name === event.camera)];
    [this.#event, this.#isLatest] = [event, isLatest];
    this.#note.open(event);
    this.#showFacts(event, camera);
    this.#showRecord({ history: [], clip_warning: "" });
    this.showVerdict();
    if (!this.body.isConnected) fill(this.element, this.body);
    try {
      const ask = () => isLatest() && Promise.all([get(eventPath(event)), this.player.viewOf(camera)]);
      const [focus, view] = (await patiently(this.signal, ask, () => isLatest() && this.player.blank())) || [];
      if (!isLatest()) return;
      this.#showRecord(focus);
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
      element.ariaPressed = chosen === 1 && this.#event !== null && current(this.#event).verdict === verdict;
      element.firstChild.data = (verdict === "confirmed" ? "Confirm" : "Dismiss") + (chosen > 1 ? ` ${chosen}` : "");
    }
    this.#note.show();
  }

  /** Fetch the open event's history again. */
  async refresh() {
    const isLatest = this.#isLatest;
    const focus = this.#event && (await get(eventPath(this.#event)).catch(() => null));
    if (!focus || !isLatest()) return null;
    this.#showRecord(focus);
    return focus;
  }

  #showRecord({ history, clip_warning }) {
    fill(this.#warning, clip_warning).hidden = !clip_warning;
    const all = () => titledDialog("History of this event", history.map((change) => h("p", changeText(change, true))));
    const last = history.find(({ field }) => field === "verdict") ?? history[0];
    refill(this.#last, history, () => last && [h("span", changeText(last)), button("History", null, all, "plain.push")]).hidden = !last;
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
    refill(this.#links, event.event_id, () => [
      evidenceControls(event, this.run),
      !camera.live && h("a.button.plain", { href: whole }, "In the whole video"),
    ]);
  }

  #play(camera, view, focus) {
    const range = rangeOf(camera, focus.event);
    const [chart, point] = odds(focus, view.drawing.lanes, (time) => this.player.seek(time, false));
    this.#odds.replaceWith(chart);
    [this.#odds, this.player.ontime] = [chart, point];
    this.player.show(camera, view, range, Math.max(range[0], focus.event.raised - LEAD_S), focus);
  }

  /** A live incident may still be going on, and its clip be yet to come. */
  async #follow(camera, known, isLatest) {
    await new Promise((resolve) => setTimeout(resolve, FOLLOW_MS));
    const focus = isLatest() && (await this.refresh());
    if (!focus) return;
    const grown = focus.event.end !== known.event.end || focus.path?.time.length !== known.path?.time.length;
    if (grown) {
      this.#showFacts(focus.event, camera);
      this.player.cover(rangeOf(camera, focus.event), focus);
    }
    if (grown || focus.awaits_clip) this.#follow(camera, focus, isLatest);
  }
}

function changeText({ field, value, replaced, given_by, clock }, inFull = false) {
  const deeds = { verdict: capital(value || "reopened"), note: !value ? "Note cleared" : inFull ? `Note “${value}”` : "Note", acknowledged: "Acknowledged" };
  const former = inFull && replaced ? `, in place of ${field === "note" ? `“${replaced}”` : replaced}` : "";
  return `${deeds[field]}${given_by && ` by ${given_by}`}, ${dayAndTime(clock)}${former}`;
}

function rangeOf(camera, { start, raised, end }) {
  return [
    Math.max(start - MARGIN_S, raised - REACH_S, camera.start_s),
    Math.min(end + MARGIN_S, raised + REACH_S, camera.live ? Infinity : camera.end_s),
  ];
}
