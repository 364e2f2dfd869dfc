// A scene being edited, with its history. The server checks and draws each version; only `save` stores one.
import { get, patiently, send } from "../api.js";
import { operator } from "../storage.js";

/** How long the server holds each question about a save that is under way. */
const SAVING_WAIT_S = 0.4;

export class Draft {
  /** {kind: "lane" | "zone" | "point", index}, or null. */
  chosen = null;
  /** The Error of the last edit or save that was refused, and that of one which waits for the server. */
  refusal = null;
  delay = null;
  /** {stage, share} while a save is under way. */
  saving = null;
  /** How many edits are on their way, and how many of those renumber the shapes. */
  pending = 0;
  renumbering = 0;
  #history = [];
  /** The saved versions that Undo goes on to when this visit's edits are used up, newest first. */
  #earlier;
  #working = Promise.resolve();
  #stored;

  /** `stored` is what /api/scene gives, and `versions` what /api/scene/history does. */
  constructor(camera, stored, versions, signal, onchange) {
    Object.assign(this, { where: { camera }, signal, onchange, revision: stored.revision });
    this.version = this.#stored = { ...stored, accepts: null, restores: null, restored: null };
    this.#earlier = versions.filter((each) => each.camera === camera && !each.in_use);
  }

  get scene() {
    return this.version.scene;
  }

  get unsaved() {
    return this.version !== this.#stored;
  }

  get canUndo() {
    return this.#history.length + this.#earlier.length > 0;
  }

  isChosen(kind, index) {
    return this.chosen?.kind === kind && this.chosen.index === index;
  }

  choose(kind, index) {
    this.chosen = kind ? { kind, index } : null;
    this.onchange();
  }

  /** Choose the next or the previous shape. */
  chooseBeside(step) {
    const { patterns, zones, calibration } = this.scene;
    const all = Object.entries({ lane: patterns, zone: zones, point: calibration }).flatMap(([kind, shapes]) => shapes.map((_, index) => [kind, index]));
    const at = all.findIndex((shape) => this.isChosen(...shape));
    if (all.length) this.choose(...all.at((at < 0 ? Math.min(step, 0) : at + step) % all.length));
  }

  /** `mutate` changes a copy of the scene; `edit` is a flip, a merge or a turn. Resolves to whether it was made. */
  change(mutate, edit = {}) {
    return this.#inTurn("That edit was not made", Boolean(edit.merge), () => this.#change(mutate, edit));
  }

  removeChosen() {
    if (!this.chosen) return;
    const { kind, index } = this.chosen;
    this.chosen = null;
    const remove = (scene) => scene[{ lane: "patterns", zone: "zones", point: "calibration" }[kind]].splice(index, 1);
    return this.#inTurn("It was not deleted", true, () => this.#change(remove, {}));
  }

  flipChosen() {
    if (this.chosen?.kind === "lane") this.change(null, { flip: this.scene.patterns[this.chosen.index].id });
  }

  refuse(text) {
    this.refusal = new Error(text);
    this.onchange();
  }

  /** Take a proposed scene as the draft. */
  adopt({ scene, drawing, picture, revision }) {
    return this.#inTurn("", true, () => this.#push({ scene, drawing, picture, accepts: revision, restores: null, restored: null }, null));
  }

  /** Take a version from the history as the draft. */
  restore(version) {
    return this.#inTurn("That version cannot be restored", true, async () => this.#push(await this.#fetched(version), null));
  }

  /** Take the scene that is now stored, if it is another. Resolves to whether it was. */
  async catchUp() {
    const before = this.revision;
    await this.#inTurn("The saved scene cannot be shown", false, async () => {
      const stored = await this.#ask(() => get("scene", this.where));
      if (stored.revision === this.revision) return;
      this.#push({ ...stored, accepts: null, restores: null, restored: null }, null);
      [this.#stored, this.revision] = [this.version, stored.revision];
    });
    return before !== this.revision;
  }

  undo() {
    return this.#inTurn("That cannot be undone", true, async () => {
      if (this.#history.length) this.version = this.#history.pop();
      else if (this.#earlier.length) this.version = { ...this.version, ...(await this.#fetched(this.#earlier.shift())) };
      this.chosen = null;
    });
  }

  /** Resolves to what the server says of it, or to false. With `overElsewhere`, another's newer scene is replaced. */
  save(overElsewhere = false) {
    return this.#saved(async () => {
      if (this.refusal) throw this.refusal; // an edit that was still on its way when Save was pressed
      const { scene, accepts, restores } = this.version;
      const blank = scene.calibration.findIndex((point) => point.metres.includes(null));
      if (blank >= 0) throw new Error(`Calibration point ${blank + 1} needs its metres.`);
      const revision = overElsewhere ? (await this.#ask(() => get("scene", this.where))).revision : this.revision;
      const body = { scene, revision, accepts, restores, by: operator() };
      return this.#ask(() => send("PUT", "scene", { ...this.where, wait_s: SAVING_WAIT_S }, body));
    });
  }

  /** As `save`, for one that was begun on another visit. */
  followSave() {
    return this.#saved(() => ({ stage: "Saving" }));
  }

  #saved(begin) {
    this.saving = { stage: "Saving", share: null };
    return this.#inTurn("The scene was not saved", false, async () => {
      try {
        let answer = await begin();
        while (answer.stage && !this.signal.aborted) {
          this.saving = { ...answer, accepted: true };
          this.onchange();
          answer = await this.#ask(() => get("scene/saving", { ...this.where, wait_s: SAVING_WAIT_S }));
        }
        for (const version of [...this.#history, this.version]) Object.assign(version, { accepts: null, restored: null });
        [this.revision, this.#stored] = [answer.revision, this.version];
        return answer;
      } finally {
        this.saving = null;
      }
    });
  }

  async #change(mutate, edit) {
    const scene = structuredClone(this.scene);
    mutate?.(scene);
    // A calibration is incomplete while it is being entered, so it is checked only on saving.
    const checked = { ...scene, calibration: this.#stored.scene.calibration };
    const drawn = await this.#ask(() => send("POST", "scene/draft", this.where, { scene: checked, ...edit }));
    const chosen = drawn.scene.patterns.length < this.scene.patterns.length ? null : this.chosen;
    this.#push({ scene: { ...drawn.scene, calibration: scene.calibration }, drawing: drawn.drawing }, chosen);
  }

  async #fetched(version) {
    const { scene, drawing, picture } = await this.#ask(() => get("scene", { ...this.where, version: version.id }));
    return { scene, drawing, picture, accepts: null, restores: version.id, restored: version };
  }

  /** An outage holds the work up, and loses none of it. */
  #ask(question) {
    const wait = (error) => {
      this.delay = error;
      this.onchange();
    };
    return patiently(this.signal, question, wait).finally(() => (this.delay = null));
  }

  #push(changes, chosen) {
    this.#history.push(this.version);
    [this.version, this.chosen] = [{ ...this.version, ...changes }, chosen];
  }

  /** Resolves to the work's result or true, or to false with the `refusal` set. It stays until the operator's next step. */
  #inTurn(failed, renumbers, work) {
    const count = (step) => {
      [this.pending, this.renumbering] = [this.pending + step, this.renumbering + step * renumbers];
      queueMicrotask(this.onchange);
    };
    this.refusal = null;
    count(1);
    const refused = (error) => {
      this.refusal = Object.assign(error, { message: `${failed}. ${error.message}` });
      return false;
    };
    this.#working = this.#working.then(work).then((result) => result ?? true, refused).finally(() => count(-1));
    return this.#working;
  }
}
