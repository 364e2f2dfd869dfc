// The list of events. It grows as it is scrolled, and a judged event keeps its place until the filter changes.
import { get, turns } from "../api.js";
import { fill, h } from "../dom.js";
import { showItem } from "./item.js";

/** The next page is fetched with this many rows still to go. */
const SPARE_ROWS = 15;

export class EventList {
  element = h(".list", { role: "listbox", "aria-label": "Events", "aria-multiselectable": true, tabIndex: 0 });
  events = [];
  /** The event that is open, and the other end of the chosen run. */
  current = null;
  #anchor = null;
  #rows = new Map();
  #filter = null;
  #next = null;
  #turn = turns();
  #isLatest = null;

  constructor(withCamera, onopen) {
    Object.assign(this, { withCamera, onopen });
    this.element.onscroll = () => {
      const { scrollTop, scrollHeight, clientHeight } = this.element;
      if (scrollHeight - scrollTop - clientHeight < (SPARE_ROWS * scrollHeight) / this.events.length) this.#more();
    };
  }

  /** The open event, or the run from the anchor to it. */
  get chosen() {
    const [first, last] = [this.#anchor, this.current].map((event) => this.events.indexOf(event)).sort((a, b) => a - b);
    return first < 0 ? [this.current].filter(Boolean) : this.events.slice(first, last + 1);
  }

  /** False if a later call has overtaken it. */
  async load(filter) {
    const isLatest = (this.#isLatest = this.#turn());
    const page = await get("events", filter);
    if (!isLatest()) return false;
    [this.#filter, this.#next, this.events, this.#rows] = [filter, page.next, [], new Map()];
    fill(this.element).scrollTop = 0;
    for (const event of page.events) this.#insert(event);
    return true;
  }

  /** Add what has arrived since, and leave everything else where it is. */
  async freshen() {
    const isLatest = this.#isLatest;
    const page = this.#filter && (await get("events", this.#filter));
    if (!page || !isLatest()) return;
    if (!this.events.length) [this.#next] = [page.next, fill(this.element)];
    let at = 0;
    for (const event of page.events) {
      this.#insert(event, at);
      at = this.events.indexOf(this.find(event.event_id)) + 1;
    }
  }

  find(id) {
    return this.events.find((event) => event.event_id === id);
  }

  /** With `extend`, the run from the anchor is chosen. */
  choose(event, extend = false) {
    this.current = event;
    if (!extend || !this.#anchor) this.#anchor = event;
    const chosen = new Set(this.chosen.map((each) => each.event_id));
    for (const [id, row] of this.#rows) row.ariaSelected = chosen.has(id);
    this.#rows.get(event?.event_id)?.scrollIntoView({ block: "nearest" });
    if (this.events.indexOf(event) > this.events.length - SPARE_ROWS) this.#more();
  }

  beside(step) {
    return this.events[this.events.indexOf(this.current) + step];
  }

  /** The first event without a verdict after the current one, or failing that before it. */
  nextOpen() {
    const at = this.events.indexOf(this.current) + 1;
    return [...this.events.slice(at), ...this.events.slice(0, at)].find((event) => !event.verdict);
  }

  get complete() {
    return !this.#next;
  }

  redraw(event) {
    const row = this.#rows.get(event.event_id);
    if (row) showItem(row, event, this.withCamera);
  }

  #insert(event, at = this.events.length) {
    if (this.#rows.has(event.event_id)) return;
    const row = h(".item", { role: "option", onclick: (click) => this.onopen(event, click.shiftKey) });
    this.element.insertBefore(showItem(row, event, this.withCamera), this.#rows.get(this.events[at]?.event_id) ?? null);
    this.#rows.set(event.event_id, row);
    this.events.splice(at, 0, event);
  }

  async #more() {
    if (!this.#next || this.fetching) return;
    const isLatest = this.#isLatest;
    this.fetching = true;
    const page = await get("events", { ...this.#filter, after: this.#next }).finally(() => (this.fetching = false));
    if (!isLatest()) return;
    this.#next = page.next;
    for (const event of page.events) this.#insert(event);
  }
}
