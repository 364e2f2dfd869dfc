// The Scene view: the editor's tools, and saving.
import { get, send } from "../api.js";
import { button, fill, h, select } from "../dom.js";
import { number, plural } from "../format.js";
import { bind } from "../keys.js";
import { chosenCamera, link } from "../route.js";
import { complain } from "../toast.js";
import { Board } from "./board.js";
import { Draft } from "./draft.js";
import { showPanel } from "./panel.js";

const TOOLS = {
  select: ["Select", "v", "Click a pattern or a zone, then drag it or its handles. Scroll to zoom."],
  zone: ["Draw zone", "z", "Click each corner, and then the first one again."],
  calibrate: ["Calibrate", "c", "Click marks on the road whose places you know, and enter their metres."],
};
const NUDGES_PX = { ArrowLeft: [-2, 0], ArrowRight: [2, 0], ArrowUp: [0, -2], ArrowDown: [0, 2] };
const ZOOM_STEP = 1.5;
const STALE_VIDEO = "annotated.mp4 still shows the old scene. To draw it again, give analyze this scene.json with --scene.";

export default async function sceneView(run, signal, keep) {
  const [camera, menu] = chosenCamera(run.cameras, "scene");
  const where = { camera: camera.name };
  let [stored, proposal] = await Promise.all([
    get("scene", where),
    get("scene", { ...where, which: "proposed" }).catch(complain),
  ]);
  const draft = new Draft(camera.name, stored, show);
  const board = new Board(draft);
  const [hint, news, panel] = [h(".row.quiet"), h(".stack"), h("aside.stack")];
  const tools = Object.entries(TOOLS).map(([tool, [text, key]]) => button(text, key.toUpperCase(), () => board.use(tool)));
  const undo = button("Undo", "U", () => draft.undo());
  const saver = button("Save", "Enter", save, "primary");
  let [outcome, saving] = [null, false];

  function show() {
    board.draw();
    showPanel(panel, draft);
    Object.keys(TOOLS).forEach((tool, index) => (tools[index].ariaPressed = tool === board.tool));
    [undo.disabled, saver.disabled] = [!draft.canUndo || saving, saving];
    saver.classList.toggle("primary", draft.unsaved);
    saver.firstChild.data = saving ? "Running the rules…" : "Save";
    const kinds = select("Kind of new zone", Object.entries(stored.zone_titles), board.zoneKind, (kind) => (board.zoneKind = kind));
    const zooms = h(".row.push", ["Zoom out", "Zoom in"].map((text, closer) => button(text, null, () => zoom(closer), "plain")));
    fill(hint, board.tool === "zone" && kinds, TOOLS[board.tool][2], zooms);
    fill(news, proposal && offer(), !draft.unsaved && outcome);
  }

  function zoom(closer) {
    board.zoom(closer ? ZOOM_STEP : 1 / ZOOM_STEP);
  }

  function offer() {
    if (draft.version.accepts) return h("p.notice", "This is the proposed scene. Save to accept it, or undo to go back.");
    const refuse = async () => {
      proposal = await send("DELETE", "scene/proposal", where);
      show();
    };
    const actions = h(".row", button("Look at it", null, () => draft.adopt(proposal), "primary"), button("Discard it", null, refuse));
    return h(".notice", h("p", h("b", "A new scene is proposed. "), proposal.scene.notices.join(" ")), actions);
  }

  async function save() {
    if (saving) return;
    const accepting = draft.version.accepts;
    saving = true;
    show();
    try {
      outcome = told(await draft.save());
      if (accepting) proposal = null;
    } catch (error) {
      complain(error);
    }
    saving = false;
    show();
  }

  function told({ before, after, stale_video }) {
    const total = Object.values(after).reduce((sum, count) => sum + count, 0);
    const changes = Object.keys({ ...before, ...after })
      .filter((kind) => before[kind] !== after[kind])
      .map((kind) => `${run.titles[kind] ?? kind}: ${number(before[kind] ?? 0)} → ${number(after[kind] ?? 0)}.`);
    const scope = camera.live ? "It applies from now on, and the last hour was searched again." : "The rules were run again.";
    const events = h("a", { href: link("events", where) }, `See the ${plural(total, "event")}`);
    const stale = stale_video && [h("br"), h("span.quiet", STALE_VIDEO)];
    const effect = changes.join(" ") || "The number of events is the same.";
    return h("p.card", { role: "status" }, h("b", "Saved. "), `${scope} ${effect} `, events, stale);
  }

  keep(() => draft.unsaved);
  bind(
    signal,
    ...Object.entries(TOOLS).map(([tool, [text, key]]) => [[key], text, () => board.use(tool)]),
    [["f"], "Flip the chosen pattern", () => draft.flipChosen()],
    [["Delete", "Backspace"], "Delete what is chosen", () => draft.removeChosen()],
    [Object.keys(NUDGES_PX), "Move it", ({ key }) => board.nudge(NUDGES_PX[key])],
    [["-", "+"], "Zoom", (_, closer) => zoom(closer)],
    [["Escape"], "Choose nothing", () => board.use("select")],
    [["u"], "Undo", () => draft.undo()],
    [["Enter"], "Finish the zone, or save", () => (board.corners.length ? board.finishZone() : save())],
  );
  show();
  const bar = h(".row", menu, tools, h(".row.push", undo, saver));
  return h(".editor", h(".stack", bar, news, board.stage.element, hint), panel);
}
