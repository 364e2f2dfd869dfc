// Suppressing a camera's alerts for roadworks or a contraflow, and the log of who did.
import { get, send } from "../api.js";
import { button, dialog, fill, h, select } from "../dom.js";
import { toast } from "../toast.js";
import { beat } from "./pulse.js";

const LENGTHS = [[15, "15 minutes"], [60, "1 hour"], [240, "4 hours"], [720, "12 hours"], [1440, "1 day"], [10080, "7 days"]];
const MOMENT = { day: "numeric", month: "short", hour: "2-digit", minute: "2-digit", timeZoneName: "short" };

export const untilText = ({ end_unix }) => `until ${new Date(end_unix * 1000).toLocaleString("en-GB", MOMENT)}`;

export async function askToSuppress(camera, titles) {
  const { zones } = (await get("camera", { camera })).drawing;
  const places = zones.map((zone, index) => [index, `${zone.title} (zone ${index + 1})`]);
  const fields = {
    Reason: h("input", { required: true, maxLength: 500, placeholder: "Such as roadworks" }),
    For: select("For", LENGTHS, 60),
    Where: select("Where", [["", "The whole picture"], ...places], ""),
    What: select("What", [["", "Every kind, wrong way included"], ...Object.entries(titles)], ""),
    "Your name": h("input", { maxLength: 100, value: localStorage.operator ?? "" }),
  };
  const problem = h("p.notice", { role: "alert", hidden: true });
  async function submit(event) {
    event.preventDefault();
    const [reason, minutes, zone, kind, by] = Object.values(fields).map((field) => field.value);
    localStorage.operator = by;
    const body = { camera, reason, minutes, by, zone: zone === "" ? null : zone, kinds: kind ? [kind] : [] };
    try {
      toast(`Alerts are suppressed ${untilText(await send("POST", "suppressions", {}, body))}.`);
      shown.close();
      beat();
    } catch (error) {
      fill(problem, error.message).hidden = false;
    }
  }
  const form = h(
    "form.stack",
    { onsubmit: submit },
    h("h2", `Suppress alerts: ${camera}`),
    h("p.quiet", "Events are still recorded, but nothing sounds and nothing is sent."),
    Object.entries(fields).map(([text, field]) => h("label", text, field)),
    problem,
    h(".row", button("Cancel", null, () => shown.close(), "push"), h("button.primary", "Suppress")),
  );
  const shown = dialog(form);
}

export function suppressionEntry(held, timeUnix, titles) {
  const scope = [held.camera, held.zone, ...held.kinds.map((kind) => titles[kind] ?? kind)].filter(Boolean).join(" · ");
  const end = () => send("DELETE", `suppressions/${held.id}`).then(beat);
  const action = held.end_unix > timeUnix ? button("End now", null, end, "push") : h("span.tag.calm.push", "Over");
  const history = `By ${held.added_by}, ${untilText(held)}${held.ended_by ? `; ended by ${held.ended_by}` : ""}`;
  return h(".held", h(".row", h("b", scope), action), h("p", held.reason), h("p.quiet", history));
}
