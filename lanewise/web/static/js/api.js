// Talking to the server. A failure throws an Error whose message is fit to show.

/** From an object, or from pairs where a name is repeated. Empty values are left out. */
export function query(parameters = {}) {
  const pairs = Array.isArray(parameters) ? parameters : Object.entries(parameters);
  const given = pairs.filter(([, value]) => value != null && value !== "");
  return given.length ? `?${new URLSearchParams(given)}` : "";
}

export async function request(url, options) {
  const response = await fetch(url, options).catch(() => {
    throw new Error("Lanewise does not answer. Is it still running?");
  });
  if (response.ok) return response;
  const isJson = response.headers.get("content-type") === "application/json";
  const text = isJson ? (await response.json()).detail : await response.text();
  throw new Error(sentence(text || response.statusText));
}

export async function get(path, parameters, options) {
  return (await request(`api/${path}${query(parameters)}`, options)).json();
}

export async function send(method, path, parameters, body) {
  const options = { method, headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const response = await request(`api/${path}${query(parameters)}`, options);
  return response.status === 204 ? null : response.json();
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
