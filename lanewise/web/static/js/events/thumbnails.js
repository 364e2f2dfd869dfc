// Thumbnails load as they scroll into view, few at a time, so that they never hold up the video or a verdict.
import { eventPath, onReconnect } from "../api.js";
import { h } from "../dom.js";

const AT_ONCE = 2;
const urls = new WeakMap();
const wanted = new Set();
let loading = 0;

const watcher = new IntersectionObserver((changes) => {
  for (const { target, isIntersecting } of changes) wanted[isIntersecting ? "add" : "delete"](target);
  load();
});

function load() {
  for (const holder of wanted) {
    if (loading >= AT_ONCE) return;
    wanted.delete(holder);
    if (!holder.isConnected) continue;
    watcher.unobserve(holder);
    const image = h("img", { alt: "", src: urls.get(holder), fetchPriority: "low" });
    loading += 1;
    image.onload = image.onerror = ({ type }) => {
      if (type === "load") holder.append(image);
      else onReconnect(undefined, () => watcher.observe(holder), true);
      loading -= 1;
      load();
    };
  }
}

export function thumbnail(event) {
  const holder = h(".thumb");
  urls.set(holder, `api/${eventPath(event)}/thumbnail.jpg?original=true`);
  watcher.observe(holder);
  return holder;
}
