// Keyboard shortcuts. The help dialog is made from the bindings, so it cannot go stale.
import { h, titledDialog } from "./dom.js";

const SIGNS = { ArrowUp: "↑", ArrowDown: "↓", ArrowLeft: "←", ArrowRight: "→", " ": "Space", Escape: "Esc" };
const bindings = new Set();

/** Each is [keys, what it does, action]. The action is given the event and the key's position in `keys`. */
export function bind(signal, ...added) {
  for (const binding of added) bindings.add(binding);
  signal?.addEventListener("abort", () => added.forEach((binding) => bindings.delete(binding)));
}

export function showKeys() {
  const sign = (key) => h("kbd", SIGNS[key] ?? (key.length > 1 ? key : key.toUpperCase()));
  const rows = [...bindings].reverse().map(([keys, text]) => [h("dt", keys.map(sign)), h("dd", text)]);
  titledDialog("Keys", h("dl.keys", rows.reverse()), h("a", { href: "docs" }, "JSON API"));
}

function belongsToTarget({ target, key }) {
  if (target.matches("textarea, input:not([type=range], [type=checkbox])")) return true;
  if (target.matches("select, input")) return key.length > 1 || (key === " " && target.type !== "range");
  return target.matches("button, a, summary") && (key === "Enter" || key === " ");
}

addEventListener("keydown", (event) => {
  if (event.repeat && event.key === "Enter" && !event.target.matches("textarea")) return event.preventDefault();
  if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) return;
  if (belongsToTarget(event)) {
    if (event.key === "Escape") event.target.blur();
    return;
  }
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  const binding = [...bindings].findLast(([keys]) => keys.includes(key));
  if (binding) {
    event.preventDefault();
    binding[2](event, binding[0].indexOf(key));
  }
});

// A button that was clicked gives up the focus, so that the space bar goes on meaning play.
addEventListener("click", (event) => event.detail && event.target.closest("main button, .banner button, nav a")?.blur());
