// Talking to the server. A failure throws an Error whose message is fit to show.

/** The same request may succeed later. 0 stands for no answer. */
const PASSING_STATUSES = [0, 401, 502, 503, 504];
const connection = new EventTarget();
let interrupted = false;

/** From an object, or from pairs where a name is repeated. Empty values are left out. */
export function query(parameters = {}) {
  const pairs = Array.isArray(parameters) ? parameters : Object.entries(parameters);
  const given = pairs.filter(([, value]) => value != null && value !== "");
  return given.length ? `?${new URLSearchParams(given)}` : "";
}

/** Its error has the `status`, the `body`, and whether the failure is `passing`. */
function failure(status, body) {
  const passing = PASSING_STATUSES.includes(status);
  interrupted ||= passing;
  return Object.assign(new Error(sentence(body.detail)), { status, body, passing });
}

function unanswered() {
  throw failure(0, { detail: "Lanewise does not answer" });
}

export async function request(url, options) {
  const response = await fetch(url, options).catch(unanswered);
  if (response.ok) return response;
  const type = response.headers.get("content-type") ?? "";
  const text = await response.text().catch(unanswered);
  const plain = (type.startsWith("text/plain") && text) || `the server answered ${response.status}`;
  throw failure(response.status, type === "application/json" ? JSON.parse(text) : { detail: plain });
}

export async function get(path, parameters, options) {
  return (await request(`api/${path}${query(parameters)}`, options)).json().catch(unanswered);
}

export async function send(method, path, parameters, body, options = {}) {
  const content = { method, headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const response = await request(`api/${path}${query(parameters)}`, { ...content, ...options });
  return response.status === 204 ? null : response.json().catch(unanswered);
}

/** The pulse calls this on each answer, which tells whatever failed before that it may try again. */
export function noteAnswer() {
  if (!interrupted) return;
  interrupted = false;
  connection.dispatchEvent(new Event("back"));
}

export function onReconnect(signal, listener, once = false) {
  connection.addEventListener("back", listener, { signal, once });
}

export const reconnected = (signal) => new Promise((resolve) => onReconnect(signal, resolve, true));

/** Repeat a request until it is answered or refused. `onwait` is given each passing failure. */
export async function patiently(signal, ask, onwait) {
  for (;;) {
    try {
      return await ask();
    } catch (error) {
      if (!error.passing) throw error;
      onwait?.(error);
      await reconnected(signal);
    }
  }
}

export const eventPath = (event) => `events/${encodeURIComponent(event.event_id)}`;

const sentence = (text) => text[0].toUpperCase() + text.slice(1).replace(/\.?$/, ".");

/** Returns a function that marks a new request, and in turn gives one that tells if it is still the latest. */
export function turns() {
  let latest = 0;
  return () => {
    const mine = ++latest;
    return () => mine === latest;
  };
}
