// The list of events. It grows as it is scrolled, and a judged event keeps its place until the filter changes.
import { get, turns } from "../api.js";
import { fill, h } from "../dom.js";
import { showItem } from "./item.js";

/** The next page is fetched with this many rows still to go. */
const SPARE_ROWS = 15;
const [PAGE_ROWS, LARGEST_PAGE] = [50, 500];

export class EventList {
  element = h(".list", { role: "listbox", "aria-label": "Events", "aria-multiselectable": true, tabIndex: 0 });
  events = [];
  /** The event that is open, and the other end of the chosen run. */
  current = null;
  #anchor = null;
  /** The row that was last scrolled to. */
  #inView = null;
  #rows = new Map();
  #filter = null;
  #next = null;
  #turn = turns();
  #isLatest = null;

  constructor(run, onopen) {
    Object.assign(this, { run, onopen });
    // A list cannot scroll until it is on the page.
    const mounting = new ResizeObserver(() => {
      if (!this.element.clientHeight) return;
      mounting.disconnect();
      this.#inView?.scrollIntoView({ block: "nearest" });
    });
    mounting.observe(this.element);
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

  /** At least as far as that row. False if a later call has overtaken it. */
  async load(filter, row = 0) {
    const [isLatest, events] = [(this.#isLatest = this.#turn()), []];
    let page = { next: null };
    do {
      const size = Math.min(row + PAGE_ROWS - events.length, LARGEST_PAGE);
      page = await get("events", { ...filter, size, after: page.next });
      if (!isLatest()) return false;
      events.push(...page.events);
    } while (page.next && events.length <= row);
    [this.#filter, this.#next, this.events, this.#rows] = [filter, page.next, [], new Map()];
    fill(this.element).scrollTop = 0;
    for (const event of events) this.#insert(event);
    return true;
  }

  /** Add what has arrived since, and leave everything else where it is. */
  async freshen() {
    const isLatest = this.#isLatest;
    const page = this.#filter && (await get("events", this.#filter));
    if (!page || !isLatest()) return;
    if (!this.events.length && page.events.length) [this.#next] = [page.next, fill(this.element)];
    let at = 0;
    for (const event of page.events) {
      if (event.event_id === this.current?.event_id) this.#insert(this.current, at); // opened before it was listed
      else this.#insert(event, at);
      at = this.events.indexOf(this.find(event.event_id)) + 1;
    }
    this.#markChosen();
  }

  find(id) {
    return this.events.find((event) => event.event_id === id);
  }

  /** With `extend`, the run from the anchor is chosen. */
  choose(event, extend = false) {
    this.current = event;
    if (!extend || !this.#anchor) this.#anchor = event;
    this.#markChosen();
    this.#inView = this.#rows.get(event?.event_id) ?? this.#inView;
    if (this.#rows.has(event?.event_id)) this.#inView.scrollIntoView({ block: "nearest" });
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

  redraw(ids) {
    const wanted = new Set(ids);
    for (const event of this.events) if (wanted.has(event.event_id)) showItem(this.#rows.get(event.event_id), event, this.run);
  }

  #markChosen() {
    const chosen = new Set(this.chosen.map((each) => each.event_id));
    for (const [id, row] of this.#rows) row.ariaSelected = chosen.has(id);
  }

  #insert(event, at = this.events.length) {
    if (this.#rows.has(event.event_id)) return;
    const row = h(".item", { role: "option", onclick: (click) => this.onopen(event, click.shiftKey) });
    this.element.insertBefore(showItem(row, event, this.run), this.#rows.get(this.events[at]?.event_id) ?? null);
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
