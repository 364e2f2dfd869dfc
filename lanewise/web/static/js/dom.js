// Building elements. Strings only ever become text, so a name or a note cannot be markup.

/** `h("button.plain", {onclick}, "Text")`. Children that are null, false or "" are left out. */
export function h(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag || "div");
  element.classList.add(...classes.filter(Boolean));
  const properties = children[0]?.constructor === Object ? children.shift() : {};
  fill(element, children);
  for (const [name, value] of Object.entries(properties)) {
    if (name === "style") Object.assign(element.style, value);
    else if (name.includes("-") || name === "role") element.setAttribute(name, value);
    else element[name] = value;
  }
  return element;
}

export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter((child) => child || child === 0));
  return element;
}

export function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return fill(element, children);
}

/** `options` are [value, text] pairs. */
export function select(label, options, value, onchange) {
  const element = h("select", { "aria-label": label }, options.map(([key, text]) => new Option(text, key)));
  element.value = value;
  element.onchange = () => onchange?.(element.value);
  return element;
}

export function button(text, key, onclick, style = "") {
  return h(`button.${style}`, { type: "button", onclick }, text, key && h("kbd", { "aria-hidden": true }, key));
}

/** The usual longest pause between the clicks of a double click, and how far the pointer may stray in it. */
const DOUBLE_CLICK_MS = 500;
const DOUBLE_CLICK_PX = 12;
let decided = null;

/** A button that decides something. It acts once for a double click, and not again until its action is done. */
export function decisive(text, key, action, style = "") {
  const element = button(text, key, null, style);
  element.onclick = async (click) => {
    if (element.ariaDisabled === "true") return;
    if (click.detail) decided = click;
    element.ariaDisabled = true;
    try {
      await action();
    } finally {
      element.ariaDisabled = null;
    }
  };
  return element;
}

// The second click is dropped wherever it lands, since the first may have put something else under the pointer.
function dropSecondClick(click) {
  if (!decided || !click.detail) return;
  const near = Math.hypot(click.clientX - decided.clientX, click.clientY - decided.clientY) < DOUBLE_CLICK_PX;
  if (!near || (click.detail < 2 && click.timeStamp - decided.timeStamp > DOUBLE_CLICK_MS)) return void (decided = null);
  click.preventDefault();
  click.stopPropagation();
  click.target.closest("button")?.blur();
}
addEventListener("click", dropSecondClick, true);

/** Fill an element only if `key` differs from last time, so that its controls keep the focus and any click under way. */
export function refill(element, key, children) {
  const text = JSON.stringify(key);
  if (element.dataset.key !== text) fill(element, children()).dataset.key = text;
  return element;
}

export function swatch(lane) {
  return h("span.swatch", { style: { background: lane.colour } }, String(lane.id));
}

export function empty(title, text, action) {
  return h(".empty", h("h2", title), h("p", text), action);
}

/** Show a modal dialog, which leaves the page when it closes. */
export function dialog(...children) {
  const element = h("dialog", { onclose: () => element.remove() }, children);
  document.body.append(element);
  element.showModal();
  return element;
}

/** A dialog with a heading and a button to close it. */
export function titledDialog(title, ...children) {
  const shown = dialog(h(".stack", h(".row", h("h2", title), button("Close", "Esc", () => shown.close(), "push")), children));
  return shown;
}

/** Size a canvas to its box, clear it, and return its context in CSS pixels. */
export function cleared(canvas) {
  const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((px) => Math.round(px * devicePixelRatio));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const pen = canvas.getContext("2d");
  pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  pen.clearRect(0, 0, width, height);
  return Object.assign(pen, { lineJoin: "round", lineCap: "round", textBaseline: "middle" });
}

const colours = {};

/** One of base.css's colours. */
export function colour(name) {
  return (colours[name] ||= getComputedStyle(document.documentElement).getPropertyValue(`--${name}`));
}

export const clamp = (value, low, high) => Math.max(low, Math.min(high, value));
