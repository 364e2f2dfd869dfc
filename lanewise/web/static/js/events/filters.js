// The bar of filters. Each choice shows how many events it would give.
import { button, fill, h, refill, select } from "../dom.js";
import { capital, number } from "../format.js";
import { axisOf, parseTime, timeForms, timeText } from "./times.js";

const STANDINGS = { open: "To review", confirmed: "Confirmed", dismissed: "Dismissed", all: "All" };
const ORDERS = [["gravest", "Gravest first"], ["newest", "Newest first"], ["oldest", "Oldest first"]];
const FACETS = { camera: "All cameras", kind: "All kinds", severity: "All severities" };
const NARROWING = [...Object.keys(FACETS), "since", "until"];
/** "To" takes in the whole of the second that it names. Times are stored to the microsecond. */
const REST_OF_SECOND = 0.9999995;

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
    this.times = ["since", "until"].map((name, end) => this.#timeInput(choose(name), end));
    this.problem = h("p.notice", { role: "alert", hidden: true });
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
    this.element = h(".filters.stack", h(".row", h(".row.standings", this.standings), this.fold, narrow), this.problem);
    this.element.classList.toggle("timed", this.state.since !== "" || this.state.until !== "");
    this.show([]);
  }

  get narrowed() {
    return NARROWING.some((name) => this.state[name] !== "");
  }

  /** As the API takes it. */
  get query() {
    const { verdict, until } = this.state;
    const bounds = { axis: axisOf(this.run), until: until === "" ? "" : Number(until) + REST_OF_SECOND };
    return { ...this.state, ...bounds, verdict: verdict === "all" ? "" : verdict };
  }

  change(changes) {
    Object.assign(this.state, changes);
    this.show(this.#tallies);
    this.onchange();
  }

  reset(changes = {}) {
    for (const input of this.times) input.ariaInvalid = null;
    this.problem.hidden = true;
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
      const options = [new Option(any, ""), ...[...values].sort().map(option)];
      refill(this.menus[index], options.map(({ text }) => text), () => options).value = this.state[name];
    });
    [this.state.since, this.state.until].forEach((time, index) => {
      const input = this.times[index];
      if (input !== document.activeElement && !input.ariaInvalid) input.value = time === "" ? "" : timeText(this.run, Number(time));
    });
    this.timed.ariaPressed = this.state.since !== "" || this.state.until !== "";
    this.clear.hidden = !this.narrowed;
    this.fold.ariaPressed = this.narrowed;
  }

  #title(name, value) {
    return name === "camera" ? value : (this.run.titles[value] ?? capital(value.replaceAll("_", " ")));
  }

  /** `end` is 0 for From and 1 for To. */
  #timeInput(choose, end) {
    const input = h(this.run.has_clocks ? "input.dated" : "input", { type: "text", placeholder: timeForms(this.run) });
    input.onchange = () => {
      const text = input.value.trim();
      const time = text && parseTime(this.run, text)?.[end];
      input.ariaInvalid = time === undefined ? "true" : null;
      const example = this.run.has_clocks ? "07:30, 07:30:15 or 2030-05-04 07:30" : "1:15 or 1:02:30";
      fill(this.problem, `“${text}” is no time. Write it like ${example}.`).hidden = time !== undefined;
      if (time !== undefined) choose(time);
    };
    return input;
  }
}
