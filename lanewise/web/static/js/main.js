// Starts the page, and shows the view that the address names.
import { get } from "./api.js";
import { button, empty, fill, h } from "./dom.js";
import eventsView from "./events/view.js";
import { bind, showKeys } from "./keys.js";
import { startAlarm } from "./live/alarm.js";
import { startPulse } from "./live/pulse.js";
import { link, route } from "./route.js";
import { complain } from "./toast.js";

const main = document.querySelector("main");
let views = {};
let shown = { stop: new AbortController() };

/** A view whose code is fetched when it is first shown. */
const later = (file) => async (...given) => (await import(file)).default(...given);

function viewsOf({ cameras }) {
  return {
    events: ["Events", eventsView],
    ...(cameras.some((camera) => camera.live) && { live: ["Live", later("./live/view.js")] }),
    ...(cameras.some((camera) => !camera.live) && { video: ["Video", later("./player/view.js")] }),
    counts: ["Counts", later("./counts.js")],
    scene: ["Scene", later("./scene/view.js")],
  };
}

function showFrame(run) {
  views = viewsOf(run);
  if (!Object.hasOwn(views, route().view)) history.replaceState(null, "", link(views.live ? "live" : "events"));
  const tab = ([name, [title]]) =>
    h("a", { href: link(name), ...(name === route().view && { "aria-current": "page" }) }, title);
  fill(document.querySelector("nav"), Object.entries(views).map(tab));
  fill(document.querySelector("#run-name"), run.name);
}

/** A view is given the run, a signal that it is over, and `keep`, with which it can object to being left. */
async function show() {
  if (shown.unsaved?.() && !confirm("Leave without saving the scene?")) {
    return history.replaceState(null, "", shown.hash);
  }
  shown.stop.abort();
  const mine = (shown = { stop: new AbortController(), hash: location.hash });
  let content;
  try {
    const run = await get("run");
    if (mine !== shown) return;
    showFrame(run);
    content = run.cameras.length
      ? await views[route().view][1](run, mine.stop.signal, (unsaved) => (mine.unsaved = unsaved))
      : empty("No cameras yet", "Nothing has been written to this run folder.", button("Look again", null, show));
  } catch (error) {
    content = empty("This view cannot be shown", error.message, button("Try again", null, show));
  }
  if (mine === shown) fill(main, content);
}

bind(
  null,
  [["?"], "These keys", showKeys],
  [["1", "2", "3", "4"], "Go to a view", (_, index) => (location.hash = link(Object.keys(views)[index] ?? "events"))],
);
document.querySelector("#help").onclick = showKeys;
addEventListener("hashchange", show);
addEventListener("beforeunload", (event) => shown.unsaved?.() && event.preventDefault());
addEventListener("unhandledrejection", (event) => complain(event.reason));
show();
startAlarm();
startPulse();
