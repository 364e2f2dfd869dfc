// Suppressing a camera's alerts for roadworks or a contraflow, and the log of who did.
import { get, send } from "../api.js";
import { button, decisive, dialog, fill, h, select } from "../dom.js";
import { capital, dayAndTime } from "../format.js";
import { operator, setOperator } from "../storage.js";
import { toast } from "../toast.js";
import { beat } from "./pulse.js";

const LENGTHS = [[15, "15 minutes"], [60, "1 hour"], [240, "4 hours"], [720, "12 hours"], [1440, "1 day"], [10080, "7 days"]];
const TONES = { planned: "info", "in force": "violation" };

const minute = (iso) => dayAndTime(iso).slice(0, -3);

/** Such as "Wrong way alerts in “Bus lane”". */
function scopeOf({ kinds, zone }, titles) {
  const named = kinds.map((kind) => titles[kind] ?? kind).join(", ");
  return `${named || "All"} alerts${zone ? ` in “${zone}”` : ""}`;
}

/** For one that is in force or planned. */
export function suppressionText(held, titles) {
  const [scope, until] = [scopeOf(held, titles), `until ${minute(held.end_clock)}: ${held.reason.replace(/\.?$/, ".")}`];
  if (held.state === "planned") return `Planned: ${scope} will be suppressed from ${minute(held.start_clock)} ${until}`;
  return `${scope} are suppressed ${until}${held.zone || held.kinds.length ? " Other alerts still sound." : ""}`;
}

export async function askToSuppress(camera, titles) {
  const { zones } = (await get("camera", { camera })).drawing;
  const places = zones.map((zone, index) => [index, `${zone.title} (zone ${index + 1})`]);
  const fields = {
    Reason: h("input", { required: true, maxLength: 500, placeholder: "Such as roadworks" }),
    For: select("For", LENGTHS, 60),
    Where: select("Where", [["", "The whole picture"], ...places], ""),
    What: select("What", [["", "Every kind, wrong way included"], ...Object.entries(titles)], ""),
    "Your name": h("input", { maxLength: 100, value: operator() }),
  };
  const problem = h("p.notice", { role: "alert", hidden: true });
  async function submit() {
    if (!form.reportValidity()) return;
    const [reason, minutes, zone, kind, by] = Object.values(fields).map((field) => field.value);
    setOperator(by);
    const body = { camera, reason, minutes, by, zone: zone === "" ? null : zone, kinds: kind ? [kind] : [] };
    try {
      toast(suppressionText(await send("POST", "suppressions", {}, body), titles));
      shown.close();
      beat();
    } catch (error) {
      fill(problem, error.message).hidden = false;
    }
  }
  // Enter in a field clicks the submit button, so that is the only way in.
  const confirm = Object.assign(decisive("Suppress", null, submit, "primary"), { type: "submit" });
  const form = h(
    "form.stack",
    { onsubmit: (event) => event.preventDefault() },
    h("h2", `Suppress alerts: ${camera}`),
    h("p.quiet", "Events are still recorded, but nothing sounds and nothing is sent."),
    Object.entries(fields).map(([text, field]) => h("label", text, field)),
    problem,
    h(".row", button("Cancel", null, () => shown.close(), "push"), confirm),
  );
  const shown = dialog(form);
}

export function suppressionEntry(held, titles) {
  const { state, start_clock, end_clock, ended_by } = held;
  const end = () => send("DELETE", `suppressions/${held.id}`, { by: operator() }).then(beat);
  const action = TONES[state] && decisive(state === "planned" ? "Cancel it" : "End now", null, end, "push");
  const [times, ending] =
    state === "cancelled"
      ? [`Was to start ${minute(start_clock)}`, `; cancelled ${minute(end_clock)} by`]
      : [`${minute(start_clock)} to ${minute(end_clock)}`, "; ended by"];
  return h(
    ".held",
    h(".row", h("b", held.camera), h(`span.tag.${TONES[state] ?? "calm"}`, capital(state)), action),
    h("p", `${scopeOf(held, titles)}: ${held.reason}`),
    h("p.quiet", `${times}. Added by ${held.added_by}`, ended_by && `${ending} ${ended_by}`),
  );
}
