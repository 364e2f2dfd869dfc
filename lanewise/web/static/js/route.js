// The address holds the view and its state, so that any screen can be bookmarked or sent to a colleague.
import { query } from "./api.js";
import { select } from "./dom.js";

export function route() {
  const [, view, parameters] = location.hash.match(/^#?\/?([^?]*)\??(.*)$/);
  return { view, state: Object.fromEntries(new URLSearchParams(parameters)) };
}

export const link = (view, state) => `#/${view}${query(state)}`;

/** Record a change that the view has already shown. With `step`, the back button undoes it. */
export function remember(changes, step = false) {
  const { view, state } = route();
  history[step ? "pushState" : "replaceState"](null, "", link(view, { ...state, ...changes }));
}

/** The camera that the address names, or the first; and a menu of the others, if there are any. */
export function chosenCamera(cameras, view) {
  const camera = cameras.find((each) => each.name === route().state.camera) ?? cameras[0];
  const names = cameras.map(({ name }) => [name, name]);
  const menu = select("Camera", names, camera.name, (name) => {
    menu.value = camera.name; // until the page has changed, which an unsaved draft may refuse
    location.hash = link(view, { camera: name });
  });
  return [camera, cameras.length > 1 && menu];
}
