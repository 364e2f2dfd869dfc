// One live camera: its newest picture with overlays, and how it is doing.
import { get, query } from "../api.js";
import { button, colour, fill, h } from "../dom.js";
import { capital } from "../format.js";
import { drawScene, drawUser } from "../player/draw.js";
import { Stage } from "../player/stage.js";
import { link } from "../route.js";
import { askToSuppress, untilText } from "./suppress.js";

const TONES = { watching: "good", learning: "info", connecting: "calm" };
const BLIND = "This camera raises no alerts.";

export class Tile {
  #stage = new Stage();
  #status = h(".stack");
  #shown = {};
  #fetching = false;

  constructor(name, titles) {
    Object.assign(this, { name, titles });
    this.element = h("section.tile", { "aria-label": name }, this.#stage.element, this.#status);
    new ResizeObserver(() => this.#draw()).observe(this.#stage.canvas);
  }

  /** `camera` is this one's part of `now`. */
  show(camera, now) {
    const { state } = camera.health;
    const held = now.suppressions.filter((each) => each.camera === this.name);
    this.element.classList.toggle("ringing", now.ringing.some((event) => event.camera === this.name));
    this.element.classList.toggle("blind", state !== "watching" && state !== "learning");
    fill(this.#stage.says, state === "watching" ? "" : `${capital(state)}. ${BLIND}`);
    this.#showStatus(camera, held);
    if (this.#fetching || document.hidden) return;
    this.#fetching = true;
    // The banner says if the server is gone, and the next beat tries again.
    this.#fetch(camera).catch(() => {}).finally(() => (this.#fetching = false));
  }

  #showStatus({ health, has_proposal }, held) {
    const { state, detail, learned, degraded } = health;
    const status = JSON.stringify([state, detail, Math.round(100 * learned), degraded, has_proposal, held]);
    if (status !== this.#shown.status) {
      this.#shown.status = status;
      this.pace = h("span.quiet.clipped");
      const tone = state === "watching" && degraded.length ? "violation" : (TONES[state] ?? "critical");
      const text = state === "learning" ? `Learning ${Math.round(100 * learned)}%` : capital(state);
      fill(
        this.#status,
        h(
          ".row.head",
          h("h3.clipped", this.name),
          h(`span.tag.${tone}`, text, tone === "violation" && ", degraded"),
          button("Suppress…", null, () => askToSuppress(this.name, this.titles), "plain.push"),
        ),
        state === "learning" && h("progress", { value: learned, "aria-label": "Learning the patterns" }),
        h("p.quiet", detail, detail && " ", this.pace),
        degraded.map((text) => h("p.notice", text)),
        held.map((each) => h("p.notice", `Alerts suppressed ${untilText(each)}: ${each.reason}`)),
        has_proposal && h("a", { href: link("scene", { camera: this.name }) }, "A new scene is proposed"),
      );
    }
    const pace = `${health.lag_s.toFixed(1)} s behind, ${health.detection_hz.toFixed(1)} detections a second`;
    fill(this.pace, TONES[state] && state !== "connecting" ? pace : "");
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
    for (const { box, event } of latest.boxes) {
      const style = event ? colour(event === "wrong_way" ? "critical" : "violation") : undefined;
      drawUser(pen, stage, null, box, event && (this.titles[event] ?? event), style);
    }
  }
}
