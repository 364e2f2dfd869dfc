// The Events view: filters and a timeline, the list, and the open event.
import { get, turns } from "../api.js";
import { button, empty, fill, h } from "../dom.js";
import { capital, plural } from "../format.js";
import { bind } from "../keys.js";
import { onNewEvents } from "../live/pulse.js";
import { link, remember, route } from "../route.js";
import { Timeline, TIMELINE_BINS } from "../timeline.js";
import { complain, toast } from "../toast.js";
import { Detail } from "./detail.js";
import { Filters } from "./filters.js";
import { EventList } from "./list.js";
import { Verdicts } from "./verdicts.js";

/** The counts are brought up to date once verdicts have paused for this long. */
const RECOUNT_MS = 250;
const phone = matchMedia("(max-width: 800px)");

export default async function eventsView(run, signal) {
  const [summaryTurn, wanted] = [turns(), route().state.event];
  let recount;

  const filters = new Filters(run, route().state, () => {
    remember(filters.state);
    load().catch(complain);
  });
  const timeline = new Timeline(run.face_s, {
    onrange: (since, until) => filters.change({ since: Math.floor(since), until: Math.ceil(until) }),
    onpick: openFirstSince,
  });
  const list = new EventList(run.cameras.length > 1, open);
  const verdicts = new Verdicts(
    (event) => {
      list.redraw(event);
      detail.showVerdict(list.chosen.length);
    },
    () => {
      clearTimeout(recount);
      recount = setTimeout(summarize, RECOUNT_MS);
    },
  );
  const annotate = (event, note) => verdicts.annotate(event, note);
  const element = h(".events", filters.element, list.element);
  bind(
    signal,
    [["j", "ArrowDown"], "Next event; with Shift, choose several", (key) => step(1, key)],
    [["k", "ArrowUp"], "Previous event", (key) => step(-1, key)],
    [["c"], "Confirm, and go on", (key) => key.repeat || judge("confirmed")],
    [["d"], "Dismiss as a false alarm, and go on", (key) => key.repeat || judge("dismissed")],
    [["o"], "Open again: remove the verdict", () => list.current && verdicts.judge(list.chosen, null)],
    [["u"], "Undo", undo],
  );
  const detail = new Detail(run, signal, { judge, annotate, back: () => close() });
  element.append(detail.element);
  filters.element.append(timeline.element);

  function open(event, extend = false) {
    if (signal.aborted) return;
    remember({ event: event.event_id }, phone.matches && !route().state.event);
    element.classList.add("open");
    list.choose(event, extend);
    detail.open(event);
    detail.showVerdict(list.chosen.length);
    timeline.point(run.axis === "start" ? event.start : Date.parse(event.clock) / 1000);
  }

  function close(content = list.events.length > 0 && empty("No event is open", "Choose one from the list.")) {
    remember({ event: "" });
    element.classList.remove("open");
    list.choose(null);
    timeline.point(null);
    detail.close(content);
  }

  function step(by, key) {
    const event = list.current ? list.beside(by) : list.events[0];
    if (event) open(event, key.shiftKey);
  }

  function judge(verdict) {
    const events = list.chosen;
    if (!events.length) return;
    verdicts.judge(events, verdict);
    const what = events.length > 1 ? plural(events.length, "event") : `${events[0].title.toLowerCase()}`;
    toast(`${capital(verdict)}: ${what}`, button("Undo", "U", undo, "plain"));
    const next = list.nextOpen();
    if (next) open(next);
    else if (list.complete && filters.state.verdict === "open") close(allClear());
  }

  function undo() {
    const event = verdicts.undo();
    toast(event ? "Undone." : "There is nothing to undo.");
    if (event) open(list.find(event.event_id) ?? event);
  }

  async function openFirstSince(since) {
    const [event] = (await get("events", { ...filters.query, since, order: "oldest", size: 1 })).events;
    if (event) open(list.find(event.event_id) ?? event);
  }

  function allClear() {
    const counts = h("a.button", { href: link("counts") }, "See counts and false alarms");
    return empty("All clear", `Every event ${filters.narrowed ? "in this filter " : ""}has a verdict.`, counts);
  }

  function nothingListed() {
    if (filters.state.verdict === "open" && filters.count({ verdict: "all" })) return allClear();
    if (filters.narrowed || filters.count({ verdict: "all" })) {
      const widen = button("Show all events", null, () => filters.reset({ verdict: "all" }));
      return empty("No event matches", "Try a wider filter.", widen);
    }
    const notices = run.cameras.flatMap((camera) => camera.notices).slice(0, 3).join(" ");
    const live = run.cameras.some((camera) => camera.live);
    return empty("No events", notices || (live ? "They will appear here as they happen." : "No rule was broken in this footage."));
  }

  async function summarize() {
    const [isLatest, { order, ...query }] = [summaryTurn(), filters.query];
    const [tallies, bars] = await Promise.all([
      get("tallies", { since: query.since, until: query.until }),
      get("timeline", { ...query, bins: TIMELINE_BINS }),
    ]);
    if (!isLatest()) return;
    filters.show(tallies);
    timeline.show(bars);
  }

  async function load(id = null) {
    list.element.ariaBusy = true;
    detail.player.pause();
    const [listed] = await Promise.all([list.load(filters.query), summarize()]);
    if (!listed || signal.aborted) return;
    list.element.ariaBusy = false;
    element.classList.toggle("nothing", !list.events.length && !id);
    if (!list.events.length) fill(list.element, nothingListed());
    const linked = async () => (await get(`events/${encodeURIComponent(id)}`).catch(complain))?.event;
    const event = id ? (list.find(id) ?? (await linked())) : !phone.matches && list.events[0];
    if (event) open(event);
    else if (!signal.aborted) close();
  }

  await load(wanted);
  onNewEvents(signal, async () => {
    await Promise.all([list.freshen(), summarize()]);
    if (list.events.length) element.classList.remove("nothing");
    else fill(list.element, nothingListed());
  });
  return element;
}
