// The Events view: filters and a timeline, the list, and the open event.
import { get, onReconnect, patiently, turns } from "../api.js";
import { button, decisive, empty, fill, h, refill, titledDialog } from "../dom.js";
import { capital, plural, when } from "../format.js";
import { bind } from "../keys.js";
import { onChange, onNewEvents } from "../live/pulse.js";
import { link, remember, route } from "../route.js";
import { Timeline, TIMELINE_BINS } from "../timeline.js";
import { complain, toast } from "../toast.js";
import { Detail } from "./detail.js";
import { Filters } from "./filters.js";
import { EventList } from "./list.js";
import { timeOf } from "./times.js";
import * as verdicts from "./verdicts.js";

/** The counts are brought up to date once verdicts have paused for this long. */
const RECOUNT_MS = 250;
/** An address can ask for no more of the list than this. */
const FARTHEST_ROW = 5000;
const phone = matchMedia("(max-width: 800px)");

export default async function eventsView(run, signal) {
  const [summaryTurn, wanted] = [turns(), route().state];
  /** `counted` is false from a verdict until the server's counts include it. */
  let [recount, counted] = [null, false];

  const filters = new Filters(run, wanted, () => {
    remember("events", filters.state);
    reload();
  });
  const timeline = new Timeline(run.has_clocks ? 0 : null, {
    onrange: (since, until) => filters.change({ since: Math.floor(since), until: Math.floor(until) }),
    onpick: openFirstSince,
  });
  const list = new EventList(run, open);
  const element = h(".events", filters.element, list.element);
  const [rest, nothing, unmatched] = [h(".rest"), h(".rest"), h("p.notice.row")];
  bind(
    signal,
    [["j", "ArrowDown"], "Next event; with Shift, choose several", (key) => step(1, key)],
    [["k", "ArrowUp"], "Previous event", (key) => step(-1, key)],
    [["c"], "Confirm, and go on", (key) => key.repeat || judge("confirmed")],
    [["d"], "Dismiss as a false alarm, and go on", (key) => key.repeat || judge("dismissed")],
    [["o"], "Open again: remove the verdict", (key) => key.repeat || judge(null)],
    [["u"], "Undo", (key) => key.repeat || undo()],
  );
  const detail = new Detail(run, signal, { judge, back: close });
  element.append(detail.element);
  filters.element.append(unmatched, timeline.element);

  function open(event, extend = false) {
    if (signal.aborted) return;
    const place = { event: event.event_id, row: Math.max(list.events.indexOf(event), 0) || "" };
    remember("events", place, phone.matches && !route().state.event);
    element.classList.add("open");
    list.choose(event, extend);
    detail.open(event);
    detail.showVerdict(list.chosen.length);
    timeline.point(timeOf(run, event));
    showRest();
  }

  function close() {
    remember("events", { event: "", row: "" });
    element.classList.remove("open");
    list.choose(null);
    timeline.point(null);
    detail.close(rest);
    showRest();
  }

  function step(by, key) {
    const event = list.current ? list.beside(by) : (list.nextOpen() ?? list.events[0]);
    if (event) open(event, key.shiftKey);
  }

  function judge(verdict) {
    const events = list.chosen;
    if (!events.length) return;
    if (run.read_only) return toast("This run folder is read-only. To give verdicts, review a copy.");
    verdicts.judge(events, verdict);
    const what = events.length > 1 ? plural(events.length, "event") : `${events[0].title.toLowerCase()}`;
    toast(`${capital(verdict ?? "reopened")}: ${what}`, decisive("Undo", "U", undo, "plain"));
    if (!verdict) return;
    const next = list.nextOpen();
    if (next) open(next);
    else if (filters.state.verdict === "open") close();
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

  /** What stands in for an event or for the list. "All clear" rests on the server's own count, and on nothing else. */
  function showRest() {
    const [left, all, reviewing] = [filters.count({ verdict: "open" }), filters.count({ verdict: "all" }), filters.state.verdict === "open"];
    const state = [counted, left, all, filters.state, list.events.length > 0];
    const bare = !list.events.length && !list.current;
    const [shown, other] = bare ? [nothing, rest] : [rest, nothing];
    element.classList.toggle("nothing", bare);
    if (!list.events.length && !nothing.isConnected) fill(list.element, nothing);
    refill(other, null, () => []);
    refill(shown, state, () => {
      if (reviewing && !counted) return empty("Saving…", "The server has yet to confirm the last change.");
      if (reviewing && all && !left) return allClear();
      if (reviewing && left) return empty(`${plural(left, "event")} to review`, "Choose one from the list.", button("Open the next", null, () => reload()));
      return bare ? nothingListed(all) : empty("No event is open", "Choose one from the list.");
    });
  }

  function allClear() {
    const counts = h("a.button", { href: link("counts") }, "See counts and false alarms");
    return empty("All clear", `Every event ${filters.narrowed ? "in this filter " : ""}has a verdict.`, counts);
  }

  function nothingListed(all) {
    if (filters.narrowed || all) {
      const widen = button("Show all events", null, () => filters.reset({ verdict: "all" }));
      return empty("No event matches", "Try a wider filter.", widen);
    }
    const notices = run.cameras.flatMap((camera) => camera.notices).slice(0, 3).join(" ");
    const live = run.cameras.some((camera) => camera.live);
    return empty("No events", notices || (live ? "They will appear here as they happen." : "No rule was broken in this footage."));
  }

  function showUnmatched(count) {
    const entry = ({ title, where, verdict, note }) => h("p", h("b", title), `, ${where}: ${verdict ?? "open"}`, note && `. “${note}”`);
    const listAll = async () => {
      const why = h("p.quiet", "The rules were run again, and no longer raise these events. Each is kept, and returns if its event does.");
      titledDialog("Verdicts that find no event", why, (await get("verdicts/unmatched")).map(entry));
    };
    const text = count === 1 ? "1 verdict or note finds no event." : `${count} verdicts or notes find no event.`;
    fill(unmatched, text, decisive("List them", null, listAll, "plain")).hidden = !count;
  }

  async function summarize() {
    const [isLatest, settled, { order, ...query }] = [summaryTurn(), !verdicts.isSaving(), filters.query];
    const [tallies, bars] = await Promise.all([
      get("tallies", { axis: query.axis, since: query.since, until: query.until }),
      get("timeline", { ...query, bins: TIMELINE_BINS }),
    ]);
    if (!isLatest()) return;
    counted = settled;
    filters.show(tallies);
    timeline.show(bars);
  }

  /** With the `event` to open, which was in that `row`. */
  async function load({ event: id, row } = {}) {
    list.element.ariaBusy = true;
    detail.player.pause();
    const at = Math.min(Math.max(Math.floor(row) || 0, 0), FARTHEST_ROW);
    const [listed] = await Promise.all([list.load(filters.query, at).then((done) => done && openListed(id, at)), summarize()]);
    if (!listed || signal.aborted) return;
    list.element.ariaBusy = false;
    if (list.current) showRest();
    else close();
  }

  /** As soon as the list is there, so that no key acts on an event of the list before. */
  async function openListed(id, at) {
    const linked = async () => (await get(`events/${encodeURIComponent(id)}`).catch(complain))?.event;
    const event = id ? (list.find(id) ?? (await linked())) : !phone.matches && list.events[0];
    if (event && at && !list.find(id)) list.choose(list.events[at] ?? list.events.at(-1)); // scrolls to where it was
    if (event) open(event);
    else list.choose(null);
    return true;
  }

  function reload(place) {
    return patiently(signal, () => load(place)).catch(complain);
  }

  /** A failure here is made up for when the server is back. */
  async function freshen() {
    await Promise.allSettled([list.freshen(), summarize(), detail.refresh()]);
    if (!signal.aborted) showRest();
  }

  verdicts.onVerdicts(signal, "shown", (ids) => {
    list.redraw(ids);
    detail.showVerdict(list.chosen.length);
    if (!verdicts.isSaving()) return;
    [counted] = [false, summaryTurn()];
    showRest();
  });
  verdicts.onVerdicts(signal, "stored", () => {
    clearTimeout(recount);
    recount = setTimeout(() => signal.aborted || freshen(), RECOUNT_MS);
  });
  verdicts.onVerdicts(signal, "foreign", (changes) => {
    const isNews = ({ event_id, verdict_revision }) => ![undefined, verdict_revision].includes(list.find(event_id)?.verdict_revision);
    const seen = changes.findLast(isNews);
    const event = seen && list.find(seen.event_id);
    if (event) toast(`${capital(seen.verdict ?? "reopened")} by ${seen.given_by || "someone else"}: ${event.title}, ${when(event)}`);
  });
  showUnmatched(run.unmatched_verdicts);
  await load(wanted);
  onNewEvents(signal, freshen);
  onReconnect(signal, freshen);
  onChange(signal, "events_revision", run.events_revision, async () => {
    Object.assign(run, await patiently(signal, () => get("run")));
    showUnmatched(run.unmatched_verdicts);
    detail.player.forget();
    await reload(route().state);
  });
  return element;
}
