// A scene being edited, with its history. The server checks and draws each version; only `save` stores one.
import { send } from "../api.js";

export class Draft {
  /** {kind: "lane" | "zone" | "point", index}, or null. */
  chosen = null;
  #history = [];
  #working = Promise.resolve();
  #stored;

  /** `stored` is what /api/scene gives. */
  constructor(camera, stored, onchange) {
    Object.assign(this, { camera, onchange, revision: stored.revision });
    this.version = this.#stored = { ...stored, accepts: null };
  }

  get scene() {
    return this.version.scene;
  }

  get unsaved() {
    return this.version !== this.#stored;
  }

  get canUndo() {
    return this.#history.length > 0;
  }

  isChosen(kind, index) {
    return this.chosen?.kind === kind && this.chosen.index === index;
  }

  choose(kind, index) {
    this.chosen = kind ? { kind, index } : null;
    this.onchange();
  }

  /** `mutate` changes a copy of the scene; `edit` is a flip, a merge or a turn for the server to make. */
  change(mutate, edit = {}) {
    return this.#inTurn(async () => {
      const scene = structuredClone(this.scene);
      mutate?.(scene);
      // A calibration is incomplete while it is being entered, so it is checked only on saving.
      const checked = { ...scene, calibration: this.#stored.scene.calibration };
      const drawn = await send("POST", "scene/draft", { camera: this.camera }, { scene: checked, ...edit });
      if (drawn.scene.patterns.length < this.scene.patterns.length) this.chosen = null;
      this.#push({ scene: { ...drawn.scene, calibration: scene.calibration }, drawing: drawn.drawing });
    });
  }

  removeChosen() {
    if (!this.chosen) return;
    const { kind, index } = this.chosen;
    this.chosen = null;
    this.change((scene) => scene[{ lane: "patterns", zone: "zones", point: "calibration" }[kind]].splice(index, 1));
  }

  flipChosen() {
    if (this.chosen?.kind === "lane") this.change(null, { flip: this.scene.patterns[this.chosen.index].id });
  }

  /** Take a proposed scene as the draft. */
  adopt({ scene, drawing, picture, revision }) {
    this.#push({ scene, drawing, picture, accepts: revision });
    this.choose(null);
  }

  undo() {
    return this.#inTurn(() => {
      this.version = this.#history.pop() ?? this.version;
      this.chosen = null;
    });
  }

  /** Resolves to the server's counts of events before and after. */
  save() {
    return this.#inTurn(async () => {
      const { scene, accepts } = this.version;
      const blank = scene.calibration.findIndex((point) => point.metres.includes(null));
      if (blank >= 0) throw new Error(`Calibration point ${blank + 1} needs its metres.`);
      const saved = await send("PUT", "scene", { camera: this.camera }, { scene, revision: this.revision, accepts });
      [this.revision, this.#stored] = [saved.revision, Object.assign(this.version, { accepts: null })];
      return saved;
    });
  }

  #push(changes) {
    this.#history.push(this.version);
    this.version = { ...this.version, ...changes };
  }

  #inTurn(work) {
    const done = this.#working.then(work).finally(this.onchange);
    this.#working = done.catch(() => {});
    return done;
  }
}
