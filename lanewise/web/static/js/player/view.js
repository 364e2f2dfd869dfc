// The Video view: a camera's whole recording, with its events marked.
import { get } from "../api.js";
import { button, h } from "../dom.js";
import { bind } from "../keys.js";
import { chosenCamera, link, remember, route } from "../route.js";
import { Timeline, TIMELINE_BINS } from "../timeline.js";
import { toast } from "../toast.js";
import { Player } from "./player.js";

/** A jump to an event lands this long before it. */
const LEAD_S = 2;
/** The address follows the video no more often than this, as browsers limit how often it may change. */
const REMEMBER_MS = 400;
/** More than ever start in one instant. */
const NEIGHBOURS = 100;

export default async function videoView(run, signal) {
  const [camera, menu] = chosenCamera(run.cameras.filter((each) => !each.live), "video");
  const player = new Player(signal, false);
  const standing = [["camera", camera.name], ["axis", "start"], ["verdict", "open"], ["verdict", "confirmed"]];
  const [view, marks] = await Promise.all([
    player.viewOf(camera),
    get("timeline", [...standing, ["bins", TIMELINE_BINS]]),
  ]);
  /** The event that was jumped to, until the operator moves elsewhere. */
  let [visited, jumping] = [null, Promise.resolve()];
  const timeline = new Timeline(camera.face_s, { onscrub: (time) => player.scrub(time) });
  timeline.show(marks);
  player.ontime = (time) => timeline.point(time);
  player.onscrub = () => (visited = null);
  player.show(camera, view, [camera.start_s, camera.end_s], Number(route().state.time) || camera.start_s);

  function rememberTime() {
    const [{ state }, time] = [route(), player.time.toFixed(2)];
    if (state.time !== time && location.hash === address) {
      remember("video", { time });
      address = location.hash;
    }
  }
  let address = location.hash;
  const remembering = setInterval(rememberTime, REMEMBER_MS);
  signal.addEventListener("abort", () => clearInterval(remembering));
  for (const name of ["click", "keydown"]) addEventListener(name, rememberTime, { signal, capture: true });

  const watched = () => (visited && player.time <= visited.end + LEAD_S ? visited : null);

  /** The event after or before the one being watched, or else the time. Events that start together go by their ids. */
  async function neighbour(onward, time = player.time) {
    const from = watched() ?? { start: time, event_id: "" };
    const bound = onward ? [["since", from.start], ["order", "oldest"]] : [["until", from.start], ["order", "newest"]];
    const { events } = await get("events", [...standing, ...bound, ["size", NEIGHBOURS]]);
    const order = (a, b) => (onward ? 1 : -1) * (a.start - b.start || (a.event_id > b.event_id) - (a.event_id < b.event_id));
    const [event] = events.filter((each) => order(each, from) > 0).sort(order);
    if (!event) toast(`There is no ${onward ? "later" : "earlier"} event.`);
    return event;
  }
  function jump(onward) {
    const go = async () => {
      const event = await neighbour(onward);
      if (event) player.seek((visited = event).start - LEAD_S, true);
    };
    jumping = jumping.then(go, go);
  }
  async function review() {
    await jumping;
    const event = watched() ?? (await neighbour(false, player.time + LEAD_S + 0.05));
    if (event) location.hash = link("events", { event: event.event_id });
  }
  bind(signal, [["k", "j"], "Previous or next event", (_, onward) => jump(onward)], [["r"], "Review this event", review]);
  const actions = [
    button("Previous event", "K", () => jump(false)),
    button("Next event", "J", () => jump(true)),
    button("Review it", "R", review),
  ];
  return h(
    ".page.stack.whole",
    h(".row", menu || h("h2.clipped", camera.name), h(".row.push", actions)),
    player.element,
    timeline.element,
    camera.notices.map((notice) => h("p.notice", notice)),
  );
}
