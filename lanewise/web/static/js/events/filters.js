// The bar of filters. Each choice shows how many events it would give.
import { button, fill, h, select } from "../dom.js";
import { capital, elapsed, faceIso, faceOf, number, parseElapsed } from "../format.js";

const STANDINGS = { open: "To review", confirmed: "Confirmed", dismissed: "Dismissed", all: "All" };
const ORDERS = [["gravest", "Gravest first"], ["newest", "Newest first"], ["oldest", "Oldest first"]];
const FACETS = { camera: "All cameras", kind: "All kinds", severity: "All severities" };
const NARROWING = [...Object.keys(FACETS), "since", "until"];

export class Filters {
  #tallies = [];

  /** `state` is the address's. `onchange` is called after the operator has changed `this.state`. */
  constructor(run, state, onchange) {
    Object.assign(this, { run, onchange });
    const order = run.cameras.some((camera) => camera.live) ? "newest" : "gravest";
    this.state = { verdict: state.verdict ?? "open", order: state.order ?? order };
    for (const name of NARROWING) this.state[name] = state[name] ?? "";
    const choose = (name) => (value) => this.change({ [name]: value });
    this.standings = Object.keys(STANDINGS).map((name) => button("", null, () => choose("verdict")(name), "plain"));
    this.menus = Object.keys(FACETS).map((name) => select(capital(name), [], "", choose(name)));
    this.menus[0].hidden = run.cameras.length < 2;
    this.times = ["since", "until"].map((name) => this.#timeInput(choose(name)));
    this.clear = button("Clear", null, () => this.reset(), "plain");
    this.fold = button("Filter", null, () => this.element.classList.toggle("unfolded"), "fold");
    this.timed = button("Time…", null, () => this.element.classList.toggle("timed"));
    const narrow = h(
      ".row.narrow",
      this.menus,
      select("Order", ORDERS, this.state.order, choose("order")),
      this.timed,
      ["From", "To"].map((text, index) => h("label", text, this.times[index])),
      this.clear,
    );
    this.element = h(".filters.stack", h(".row", h(".row.standings", this.standings), this.fold, narrow));
    this.show([]);
  }

  get narrowed() {
    return NARROWING.some((name) => this.state[name] !== "");
  }

  /** As the API takes it. */
  get query() {
    return { ...this.state, verdict: this.state.verdict === "all" ? "" : this.state.verdict };
  }

  change(changes) {
    Object.assign(this.state, changes);
    this.show(this.#tallies);
    this.onchange();
  }

  reset(changes = {}) {
    this.change({ ...Object.fromEntries(NARROWING.map((name) => [name, ""])), ...changes });
  }

  /** How many events there would be with those changes to the filter. */
  count(changes = {}) {
    const state = { ...this.state, ...changes };
    const passes = (tally) => Object.keys(FACETS).every((name) => !state[name] || tally[name] === state[name]);
    const size = (tally) => tally[state.verdict] ?? tally.open + tally.confirmed + tally.dismissed;
    return this.#tallies.filter(passes).reduce((sum, tally) => sum + size(tally), 0);
  }

  /** `tallies` are those of the chosen time, whatever else is chosen. */
  show(tallies) {
    this.#tallies = tallies;
    Object.entries(STANDINGS).forEach(([verdict, text], index) => {
      fill(this.standings[index], text, h("b", number(this.count({ verdict }))));
      this.standings[index].ariaPressed = verdict === this.state.verdict;
    });
    Object.entries(FACETS).forEach(([name, any], index) => {
      const values = new Set([...tallies.map((tally) => tally[name]), this.state[name]].filter(Boolean));
      const option = (value) => new Option(`${this.#title(name, value)} (${number(this.count({ [name]: value }))})`, value);
      fill(this.menus[index], new Option(any, ""), [...values].sort().map(option)).value = this.state[name];
    });
    [this.state.since, this.state.until].forEach((time, index) => {
      const [input, face] = [this.times[index], this.run.face_s];
      if (input === document.activeElement) return;
      input.value = time === "" ? "" : face == null ? elapsed(time) : faceIso(Number(time) + face);
    });
    this.timed.ariaPressed = this.state.since !== "" || this.state.until !== "";
    this.clear.hidden = !this.narrowed;
    this.fold.ariaPressed = this.narrowed;
  }

  #title(name, value) {
    return name === "camera" ? value : (this.run.titles[value] ?? capital(value.replaceAll("_", " ")));
  }

  #timeInput(choose) {
    const face = this.run.face_s;
    const input = h("input", face == null ? { type: "text", placeholder: "m:ss" } : { type: "datetime-local", step: 1 });
    input.onchange = () => {
      const time = face == null ? parseElapsed(input.value) : faceOf(input.value) - face;
      if (!Number.isFinite(time)) input.value = "";
      choose(input.value && time);
    };
    return input;
  }
}
