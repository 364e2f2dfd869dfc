// The Scene view: the editor's tools, and saving.
import { get, send } from "../api.js";
import { button, decisive, fill, h, refill, select } from "../dom.js";
import { dayAndTime, number, plural } from "../format.js";
import { bind } from "../keys.js";
import { onChange } from "../live/pulse.js";
import { chosenCamera, link } from "../route.js";
import { complain, toast } from "../toast.js";
import { Board } from "./board.js";
import { Draft } from "./draft.js";
import { showHistory } from "./history.js";
import { commitTyping, isTyping, showPanel } from "./panel.js";

const TOOLS = {
  select: ["Select", "v", "Click a pattern or a zone, then drag it or its handles. Scroll to zoom."],
  zone: ["Draw zone", "z", "Click each corner, then the first again. Or: arrows, Space, Enter."],
  calibrate: ["Calibrate", "c", "Click marks on the road (or: arrows, Space), and enter their metres."],
};
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const [NUDGE_PX, SHIFT_NUDGE_PX] = [2, 20];
const ZOOM_STEP = 1.5;
const STALE_VIDEO = "annotated.mp4 still shows the old scene. To draw it again, give analyze this scene.json with --scene.";

export default async function sceneView(run, signal, keep) {
  const [camera, menu] = chosenCamera(run.cameras, "scene");
  const where = { camera: camera.name };
  let [stored, versions, proposal] = await Promise.all([
    get("scene", where),
    get("scene/history", where),
    get("scene", { ...where, which: "proposed" }).catch(complain),
  ]);
  const draft = new Draft(camera.name, stored, versions, signal, show);
  const board = new Board(draft);
  const [hint, status, news, panel] = [h("span"), h("span.quiet"), h(".stack.news"), h("aside.stack")];
  const tools = Object.entries(TOOLS).map(([tool, [text, key]]) => button(text, key.toUpperCase(), () => use(tool)));
  const kinds = select("Kind of new zone", Object.entries(stored.zone_titles), board.zoneKind, (kind) => (board.zoneKind = kind));
  const undo = button("Undo", "U", () => board.undo());
  const saver = decisive("Save", "Enter", () => save(), "primary");
  const [stage, progress] = [h("span"), h("progress", { "aria-label": "Saving" })];
  let [outcome, rulesDue] = [null, stored.rules_due];

  /** Once the server has taken a save, it goes on without the page. */
  const isUnsaved = () => board.corners.length > 0 || isTyping(panel) || draft.pending > (draft.saving ? 1 : 0) || (draft.unsaved && !draft.saving?.accepted);

  function use(tool) {
    document.activeElement.blur(); // so that Space places a corner
    board.use(tool);
  }

  function show() {
    if (signal.aborted) return;
    const { saving, refusal, delay, version } = draft;
    board.draw();
    showPanel(panel, draft);
    Object.keys(TOOLS).forEach((tool, index) => (tools[index].ariaPressed = tool === board.tool));
    [undo.disabled, saver.disabled] = [!(draft.canUndo || board.corners.length) || Boolean(saving), run.read_only];
    saver.classList.toggle("primary", isUnsaved() || rulesDue);
    fill(status, !saving && isUnsaved() && "Not saved");
    kinds.hidden = board.tool !== "zone";
    fill(hint, TOOLS[board.tool][2]);
    fill(stage, saving && `${saving.stage}…`);
    if (saving?.share == null) progress.removeAttribute("value");
    else progress.value = saving.share;
    const calm = !saving && !isUnsaved() && !refusal;
    const state = [refusal?.message, delay?.message, Boolean(saving), Boolean(proposal), version.accepts, version.restored?.id, calm && [outcome, rulesDue]];
    refill(news, state, () => [
      refusal && refused(refusal),
      delay && h("p.notice", { role: "alert" }, `${delay.message} Your edits are not saved yet, and will go on when it is back.`),
      saving && h(".card.row.saving", { role: "status" }, stage, progress),
      proposal && offer(),
      version.restored && h("p.notice", `This is version ${version.restored.id}, of ${dayAndTime(version.restored.clock)}. Save to restore it.`),
      calm && rulesDue && h("p.notice", "The events are still those of an earlier scene. Save to run the rules on this one."),
      calm && outcome && told(outcome),
    ]);
  }

  function refused({ message, status }) {
    const ways = [decisive("Save mine over it", null, () => save(true)), decisive("Show theirs", null, () => draft.catchUp())];
    const elsewhere = status === 409 && message.includes("elsewhere");
    return h(".notice", { role: "alert" }, h("p", message, elsewhere && " Either way, the history keeps theirs."), elsewhere && h(".row", ways));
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
    const actions = h(".row", button("Look at it", null, () => draft.adopt(proposal), "primary"), decisive("Discard it", null, refuse));
    return h(".notice", h("p", h("b", "A new scene is proposed. "), proposal.scene.notices.join(" ")), actions);
  }

  async function save(overElsewhere = false) {
    commitTyping(panel);
    if (isTyping(panel)) return draft.refuse("The scene was not saved. One of its fields holds no number.");
    if (draft.saving || (board.corners.length && !board.finishZone())) return;
    const accepting = draft.version.accepts;
    if ((await showOutcome(draft.save(overElsewhere))) && accepting) proposal = null;
    show();
  }

  async function showOutcome(saving) {
    outcome = await saving;
    rulesDue &&= !outcome;
    show();
    return outcome;
  }

  function told({ ran_rules, before, after, unmatched_verdicts, stale_video }) {
    const total = Object.values(after).reduce((sum, count) => sum + count, 0);
    const changes = Object.keys({ ...before, ...after })
      .filter((kind) => before[kind] !== after[kind])
      .map((kind) => `${run.titles[kind] ?? kind}: ${number(before[kind] ?? 0)} → ${number(after[kind] ?? 0)}.`);
    const scope = camera.live ? "It applies from now on, and the last hour was searched again." : "The rules were run again.";
    const effect = ran_rules ? `${scope} ${changes.join(" ") || "The number of events is the same."}` : "This changes no event.";
    const unmatched = ran_rules && unmatched_verdicts > 0 && `Verdicts and notes that find no event, and are kept: ${number(unmatched_verdicts)}. `;
    const events = h("a", { href: link("events", where) }, `See the ${plural(total, "event")}`);
    const stale = stale_video && [h("br"), h("span.quiet", STALE_VIDEO)];
    return h("p.card", { role: "status" }, h("b", "Saved. "), `${effect} `, unmatched, events, stale);
  }

  async function place() {
    if (await board.placeAtCursor()) typeIn(panel.querySelector(`[aria-label="Metres east of point ${draft.scene.calibration.length}"]`));
  }

  function typeIn(field) {
    field?.focus();
    field?.select();
  }

  keep(isUnsaved);
  bind(
    signal,
    ...Object.entries(TOOLS).map(([tool, [text, key]]) => [[key], text, () => use(tool)]),
    [["k", "j"], "Choose the previous or next shape", (_, onward) => draft.chooseBeside(onward ? 1 : -1)],
    [["n"], "Type in its first field", () => typeIn(panel.querySelector(".chosen input"))],
    [["h"], "Choose its next handle", () => board.nextHandle()],
    [["f"], "Flip the chosen pattern", () => draft.flipChosen()],
    [["Delete", "Backspace"], "Delete what is chosen", () => draft.removeChosen()],
    [Object.keys(ARROWS), "Move it, or the cursor; with Shift, further", ({ key, shiftKey }) => board.nudge(ARROWS[key].map((step) => step * (shiftKey ? SHIFT_NUDGE_PX : NUDGE_PX)))],
    [[" "], "Place a corner or a point at the cursor", (key) => key.repeat || place()],
    [["-", "+"], "Zoom", (_, closer) => zoom(closer)],
    [["Escape"], "Choose nothing, and drop an unfinished zone", () => board.cancel()],
    [["u"], "Undo", () => undo.click()],
    [["Enter"], "Finish the zone, or save", () => (board.corners.length ? board.finishZone() : saver.click())],
  );
  show();
  if (stored.saving) showOutcome(draft.followSave());
  onChange(signal, "events_revision", run.events_revision, async () => {
    const { revision } = await get("scene", where);
    if (revision === draft.revision || isUnsaved() || draft.saving || !(await draft.catchUp())) return;
    outcome = null;
    toast("The scene was changed elsewhere. This is the new one.");
    show();
  });
  const bar = h(".row", menu, tools, h(".row.push", status, decisive("History", null, () => showHistory(draft)), undo, saver));
  const zooms = h(".row.push", ["Zoom out", "Zoom in"].map((text, closer) => button(text, null, () => zoom(closer), "plain")));
  return h(".editor", h(".stack", bar, board.stage.element, h(".row.quiet", kinds, hint, zooms), news), panel);
}
