// The editor's lists of lanes, zones and calibration points. Everything but a drag can be done from here.
import { button, fill, h, select, swatch } from "../dom.js";
import { number } from "../format.js";

/** Fill the panel. While its controls stay the same only their values change, so that no click or typing is lost. */
export function showPanel(panel, draft) {
  const { patterns, zones, calibration } = draft.scene;
  const layout = JSON.stringify([draft.chosen, patterns.map((p) => [p.id, p.allowed]), zones.map((z) => z.kind), calibration.length]);
  const labelled = (holder) => new Map([...holder.querySelectorAll("[aria-label]")].map((each) => [each.ariaLabel, each]));
  const [fresh, old] = [contents(draft), labelled(panel)];
  if (layout === panel.dataset.layout) {
    for (const [name, { value }] of labelled(fresh)) if (!old.get(name).dataset.edited) old.get(name).value = value;
    return;
  }
  panel.dataset.layout = layout;
  const typing = [...old.values()].find((each) => each === document.activeElement);
  if (typing) typing.onblur = null;
  const again = labelled(fill(panel, [...fresh.children])).get(typing?.ariaLabel);
  again?.focus({ preventScroll: true });
  if (again && typing.dataset.edited) Object.assign(again, { value: typing.value }).dataset.edited = "yes";
  else again?.select?.();
}

function contents(draft) {
  const { scene } = draft;
  const turn = (degrees) => draft.change(null, { north_deg: Number(degrees) });
  return h(
    "",
    h("h3", "Patterns"),
    scene.patterns.map((pattern, index) => lane(draft, pattern, index)),
    !scene.patterns.length && h("p.quiet", "None has been learned. That takes a few vehicles in each lane."),
    h("h3", "Zones"),
    scene.zones.map((each, index) => zone(draft, each, index)),
    !scene.zones.length && h("p.quiet", "None. Draw one to forbid lane changes, or to ignore a car park."),
    h("h3", "Calibration"),
    h("p.quiet", "Four or more points, each with its metres east and north of any one spot, give speeds."),
    scene.calibration.map((each, index) => point(draft, each, index)),
    h("h3", "North"),
    h("label", input("North", scene.north_deg, turn, "number"), "degrees clockwise from the top"),
  );
}

/** It commits when it is left, which Enter does. */
function input(label, value, commit, type = "text", placeholder = "") {
  const element = h("input", { "aria-label": label, type, step: "any", value: value ?? "", placeholder });
  element.oninput = () => (element.dataset.edited = "yes");
  element.onkeydown = ({ key }) => key === "Enter" && element.blur();
  element.onblur = () => {
    if (element.dataset.edited) commit(element.value.trim());
    delete element.dataset.edited;
  };
  return element;
}

function entry(draft, kind, index, parts, actions) {
  const chosen = draft.isChosen(kind, index);
  const choose = () => draft.isChosen(kind, index) || draft.choose(kind, index);
  const remove = button("Delete", "Del", () => draft.removeChosen());
  const onkeyup = ({ key }) => key === "Tab" && choose();
  const onclick = ({ target }) => target.closest(".actions") || choose();
  return h(chosen ? ".entry.chosen" : ".entry", { onclick, onkeyup }, parts, chosen && h(".row.actions", actions, remove));
}

function lane(draft, pattern, index) {
  const set = (fields) => draft.change((scene) => Object.assign(scene.patterns[index], fields));
  const shape = draft.version.drawing.lanes[index];
  const others = draft.scene.patterns.filter((other) => other !== pattern).map(({ id, name }) => [id, `${id} ${name}`]);
  const merge = (id) => draft.change(null, { merge: [pattern.id, Number(id)] });
  const allowed = h("input", { type: "checkbox", checked: pattern.allowed, onchange: () => set({ allowed: allowed.checked }) });
  const parts = [
    swatch(shape),
    input(`Name of pattern ${pattern.id}`, pattern.name, (name) => set(name ? { name } : {})),
    h("span.quiet", { title: "Vehicles that it was learned from" }, number(pattern.count)),
  ];
  return entry(draft, "lane", index, parts, [
    !shape.trusted && h("p.quiet", "Too few vehicles for alarms, except for wrong-way driving where it runs beside a busier pattern."),
    h("label", allowed, "Traffic is allowed to go this way"),
    button("Flip", "F", () => draft.flipChosen()),
    others.length > 0 && select("Merge with", [["", "Merge with…"], ...others], "", merge),
  ]);
}

function zone(draft, { name, kind, wait_s }, index) {
  const set = (fields) => draft.change((scene) => Object.assign(scene.zones[index], fields));
  const titles = draft.version.zone_titles;
  const parts = [
    swatch({ id: index + 1, colour: draft.version.drawing.zones[index].colour }),
    input(`Name of zone ${index + 1}`, name, (text) => set({ name: text }), "text", titles[kind]),
  ];
  const wait = input("Longest wait", wait_s, (text) => set({ wait_s: text ? Number(text) : null }), "number", "any");
  return entry(draft, "zone", index, parts, [
    kind === "waiting" && h("label", "Longest usual wait", wait, "s"),
    select("Kind of zone", Object.entries(titles), kind, (chosen) => set({ kind: chosen })),
  ]);
}

function point(draft, { metres }, index) {
  const fields = ["east", "north"].map((axis, i) => {
    const set = (text) => draft.change((scene) => (scene.calibration[index].metres[i] = text ? Number(text) : null));
    return input(`Metres ${axis} of point ${index + 1}`, metres[i], set, "number", `m ${axis}`);
  });
  return entry(draft, "point", index, [swatch({ id: `P${index + 1}`, colour: "var(--accent)" }), fields], []);
}
