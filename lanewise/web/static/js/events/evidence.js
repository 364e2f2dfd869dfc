// Handing an event on: its sheet, and its ZIP file with or without blurring.
import { eventPath } from "../api.js";
import { button, h, titledDialog } from "../dom.js";

export function showSheet(event) {
  const sheet = h("img", { src: `api/${eventPath(event)}/sheet.jpg`, alt: `Before, during and after: ${event.sentence}` });
  titledDialog("Before, during and after", sheet).classList.add("wide");
}

function askForOriginal(event, caveat) {
  const href = `api/${eventPath(event)}/evidence.zip?original=true`;
  const shown = titledDialog(
    "Blurring",
    h("p", `Evidence has every other road user blurred. ${caveat}`),
    h("p", "The original shows other people's faces and number plates. Give it only to those who are entitled to it."),
    h("a.button", { href, download: "", onclick: () => shown.close() }, "Download the unblurred original"),
  );
}

/** The first downloads the evidence. */
export function evidenceControls(event, run) {
  const zip = { href: `api/${eventPath(event)}/evidence.zip`, download: "", title: `Other road users are blurred. ${run.blur_caveat}` };
  return [
    h("a.button.plain", zip, "Evidence", h("kbd", { "aria-hidden": true }, "E")),
    button("Sheet", "B", () => showSheet(event), "plain"),
    button("Unblurred…", null, () => askForOriginal(event, run.blur_caveat), "plain"),
  ];
}
