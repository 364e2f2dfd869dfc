// The Video view: a camera's whole recording, with its events marked.
import { get } from "../api.js";
import { button, h } from "../dom.js";
import { bind } from "../keys.js";
import { chosenCamera, link, route } from "../route.js";
import { Timeline, TIMELINE_BINS } from "../timeline.js";
import { toast } from "../toast.js";
import { Player } from "./player.js";

/** A jump to an event lands this long before it. */
const LEAD_S = 2;

export default async function videoView(run, signal) {
  const [camera, menu] = chosenCamera(run.cameras.filter((each) => !each.live), "video");
  const player = new Player(signal, false);
  const standing = [["camera", camera.name], ["axis", "start"], ["verdict", "open"], ["verdict", "confirmed"]];
  const [view, marks] = await Promise.all([
    player.viewOf(camera),
    get("timeline", [...standing, ["bins", TIMELINE_BINS]]),
  ]);
  const timeline = new Timeline(run.axis === "start" ? run.face_s : null, { onscrub: (time) => player.seek(time) });
  timeline.show(marks);
  player.ontime = (time) => timeline.point(time);
  player.show(camera, view, [camera.start_s, camera.end_s], Number(route().state.time) || camera.start_s);

  async function nearest(onward, time) {
    const beyond = onward ? [["since", time], ["order", "oldest"]] : [["until", time], ["order", "newest"]];
    const [event] = (await get("events", [...standing, ...beyond, ["size", 1]])).events;
    if (!event) toast(`There is no ${onward ? "later" : "earlier"} event.`);
    return event;
  }
  async function jump(onward) {
    const event = await nearest(onward, player.time + (onward ? LEAD_S + 0.05 : 0));
    if (event) player.seek(event.start - LEAD_S, true);
  }
  async function review() {
    const event = await nearest(false, player.time + LEAD_S + 0.05);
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
