// One live camera: its newest picture with overlays, and how it is doing.
import { get, query } from "../api.js";
import { colour, decisive, fill, h, refill } from "../dom.js";
import { capital } from "../format.js";
import { drawScene, drawUsers } from "../player/draw.js";
import { Stage } from "../player/stage.js";
import { link } from "../route.js";
import { askToSuppress, suppressionText } from "./suppress.js";

const TONES = { watching: "good", learning: "info", connecting: "calm" };
const BLIND = "This camera raises no alerts.";
const UNKNOWN = { state: "unknown", detail: "Lanewise does not answer, so this picture is old.", degraded: [] };

export class Tile {
  #stage = new Stage();
  #tag = h("span");
  #pace = h("span.quiet.clipped");
  #progress = h("progress", { "aria-label": "Learning the patterns" });
  #status = h(".stack");
  #shown = {};
  #fetching = false;

  constructor(name, titles) {
    Object.assign(this, { name, titles });
    const suppress = decisive("Suppress…", null, () => askToSuppress(name, titles), "plain.push");
    const head = h(".row.head", h("h3.clipped", name), this.#tag, suppress);
    this.element = h("section.tile", { "aria-label": name }, this.#stage.element, h(".stack", head, this.#progress, this.#status));
    new ResizeObserver(() => this.#draw()).observe(this.#stage.canvas);
  }

  /** `camera` is this one's part of `now`, which is `stale` while the server does not answer. */
  show(camera, now, stale) {
    if (stale) camera = { ...camera, health: { ...camera.health, ...UNKNOWN } };
    const { state } = camera.health;
    const held = [...now.suppressions, ...now.planned_suppressions].filter((each) => each.camera === this.name);
    this.element.classList.toggle("ringing", now.ringing.some((event) => event.camera === this.name));
    this.element.classList.toggle("blind", state !== "watching" && state !== "learning");
    fill(this.#stage.says, state === "watching" ? "" : stale ? "No connection." : `${capital(state)}. ${BLIND}`);
    this.#showStatus(camera, held);
    if (this.#fetching || document.hidden || stale) return;
    this.#fetching = true;
    // The banner says if the server is gone, and the next beat tries again.
    this.#fetch(camera).catch(() => {}).finally(() => (this.#fetching = false));
  }

  #showStatus({ health, has_proposal }, held) {
    const { state, detail, learned, degraded } = health;
    const tone = state === "watching" && degraded.length ? "violation" : (TONES[state] ?? "critical");
    const text = state === "learning" ? `Learning ${Math.round(100 * learned)}%` : capital(state);
    fill(this.#tag, text, tone === "violation" && ", degraded").className = `tag ${tone}`;
    Object.assign(this.#progress, { value: learned, hidden: state !== "learning" });
    refill(this.#status, [detail, degraded, has_proposal, held], () => [
      h("p.quiet", detail, detail && " ", this.#pace),
      degraded.map((text) => h("p.notice", text)),
      held.map((each) => h(each.state === "planned" ? "p.quiet" : "p.notice", suppressionText(each, this.titles))),
      has_proposal && h("a", { href: link("scene", { camera: this.name }) }, "A new scene is proposed"),
    ]);
    const pace = `${health.lag_s.toFixed(1)} s behind, ${health.detection_hz.toFixed(1)} detections a second`;
    fill(this.#pace, TONES[state] && state !== "connecting" ? pace : "");
  }

  async #fetch({ latest, scene_changed }) {
    const scene = String([scene_changed, latest?.frame_size]);
    if (scene !== this.#shown.scene) {
      this.#stage.frame((await get("camera", { camera: this.name })).drawing);
      this.#shown.scene = scene;
    }
    if (latest && latest.time_unix !== this.#shown.latest?.time_unix) {
      const image = h("img", { alt: "", src: `api/latest.jpg${query({ camera: this.name, at: latest.time_unix })}` });
      await image.decode();
      fill(this.#stage.picture, image);
      this.#shown.latest = latest;
    }
    this.#draw();
  }

  #draw() {
    const [stage, { latest }] = [this.#stage, this.#shown];
    if (!stage.drawing || !latest) return;
    const pen = stage.begin();
    drawScene(pen, stage.shifted(latest.offset), stage.drawing);
    const marked = (event) => event && { text: this.titles[event] ?? event, style: colour(event === "wrong_way" ? "critical" : "violation") };
    drawUsers(pen, stage, latest.boxes.map(({ box, event }) => ({ box, ...marked(event) })));
  }
}
