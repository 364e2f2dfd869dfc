// The Counts view. The server draws the charts, with the same escaping templates as report.html.
import { query, request } from "./api.js";
import { h, select } from "./dom.js";
import { chosenCamera, link, route } from "./route.js";

const DAY_S = 86400;
const PERIODS = [[3600, "Last hour"], [DAY_S, "Last 24 hours"], [7 * DAY_S, "Last 7 days"], ["all", "All time"]];
const EXPORTS = ["counts.csv", "turning.csv", "events.csv", "report.html"];

export default async function countsView(run) {
  const [camera, cameraMenu] = chosenCamera(run.cameras, "counts");
  const last = route().state.last ?? (camera.live ? DAY_S : "all");
  const change = (chosen) => (location.hash = link("counts", { camera: camera.name, last: chosen }));
  const periodMenu = (camera.live || camera.end_s - camera.start_s > 3600) && select("Period", PERIODS, last, change);
  const response = await request(`api/charts${query({ camera: camera.name, last_s: last === "all" ? null : last })}`);
  const downloads = EXPORTS.map((file) => h("a.button", { href: `api/exports/${file}`, download: file }, file));
  return h(
    ".page.stack",
    h(".row", cameraMenu || h("h2.clipped", camera.name), periodMenu, h(".row.push", h("span.quiet", "Download"), downloads)),
    camera.notices.map((notice) => h("p.notice", notice)),
    h("", { innerHTML: await response.text() }),
  );
}
