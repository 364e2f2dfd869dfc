// The address holds the view and its state, so that any screen can be bookmarked or sent to a colleague.
import { query } from "./api.js";
import { select } from "./dom.js";

/** Each view's state when it was last shown. */
const lastStates = new Map();

export function route() {
  const [, view, parameters] = location.hash.match(/^#?\/?([^?]*)\??(.*)$/);
  const { token, ...state } = Object.fromEntries(new URLSearchParams(parameters)); // a token typed here is not passed on
  return { view, state };
}

export const link = (view, state) => `#/${view}${query(state)}`;

/** Go to a view as it was left. */
export function returnTo(view) {
  location.hash = link(view, lastStates.get(view));
}

/** Record a change that the view has already shown. With `step`, the back button undoes it. */
export function remember(view, changes, step = false) {
  if (route().view !== view) return; // the address has moved on, and the view is about to hear of it
  lastStates.set(view, { ...route().state, ...changes });
  history[step ? "pushState" : "replaceState"](null, "", link(view, lastStates.get(view)));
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
