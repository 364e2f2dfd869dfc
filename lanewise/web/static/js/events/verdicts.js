// What stands for each event: what the server last said, and on top of it this browser's changes that are on their way.
import { get } from "../api.js";
import { button, h } from "../dom.js";
import { when } from "../format.js";
import { onChange, onPulse } from "../live/pulse.js";
import { link } from "../route.js";
import { KeptMap, operator } from "../storage.js";
import { Outbox } from "./outbox.js";

const news = new EventTarget();
/** By event id: the fields that have changed on the server since the page began, and so may be newer than a list's. */
const changed = new Map();
/** Each event's fields as they were listed. */
const listed = new WeakMap();
const ownRevisions = new Set();
/** Each step is a list of {event, verdict, before, after}: the old verdict, and the revisions around the step. */
let undoable = [];
let [outbox, lastChange, answers, following] = [null, 0, 0, false];
/** By event id, the notes that are typed and not yet sent: {text, replaces, refused}. */
let drafts = null;

/**
 * "shown": these event ids have something new to show. "stored": the server has something new. "foreign": someone
 * else gave these verdicts. "leaving": the page is closing.
 */
export function onVerdicts(signal, name, listener) {
  news.addEventListener(name, ({ detail }) => listener(detail), { signal });
}

const tell = (name, detail) => news.dispatchEvent(new CustomEvent(name, { detail }));
const labelOf = (event) => `${event.title}, ${when(event)}`;
const fieldsOf = ({ field, body }) => ({ [field]: body[field], [`${field}_revision`]: body.revision });
const learn = (id, fields) => changed.set(id, { ...changed.get(id), ...fields });

export const isSaving = () => outbox.changes.length > 0;

/** Bring an event's verdict and note up to date, and return it. It is `unsaved` while a change is on its way. */
export function current(event) {
  if (!listed.has(event)) listed.set(event, { ...event });
  const waiting = outbox.changes.filter(({ body }) => event.event_id in body.replaces);
  const unsaved = { unsaved: waiting.length > 0 };
  return Object.assign(event, listed.get(event), changed.get(event.event_id), ...waiting.map(fieldsOf), unsaved);
}

/** `replaces` has each event's revision that the operator saw. Returns the new revision. */
function change(field, value, replaces, label) {
  const revision = Array.from(crypto.getRandomValues(new Uint32Array(3)), (part) => part.toString(36)).join("-");
  ownRevisions.add(revision);
  outbox.add({ field, label, body: { event_ids: Object.keys(replaces), [field]: value, by: operator(), revision, replaces } });
  tell("shown", Object.keys(replaces));
  return revision;
}

export function judge(events, verdict) {
  const step = events.map((event) => ({ event, verdict: current(event).verdict, before: event.verdict_revision }));
  const replaces = Object.fromEntries(step.map(({ event, before }) => [event.event_id, before]));
  const after = change("verdict", verdict, replaces, labelOf(events[0]));
  undoable.push(step.map((part) => ({ ...part, after })));
}

/** Take back this browser's last verdict, unless someone has changed it since. Returns its first event, if any. */
export function undo() {
  const step = undoable.pop() ?? [];
  for (const verdict of new Set(step.map((part) => part.verdict))) {
    const parts = new Map(step.filter((part) => part.verdict === verdict).map((part) => [part.event.event_id, part]));
    const replaces = Object.fromEntries([...parts].map(([id, { after }]) => [id, after]));
    const revision = change("verdict", verdict, replaces, labelOf(step[0].event));
    for (const earlier of undoable.flat()) if (earlier.after === parts.get(earlier.event.event_id)?.before) earlier.after = revision;
  }
  return step[0]?.event;
}

/** The note that is being typed for it, if any. It is `stale` if someone has written another since the typing began. */
export function draftOf(event) {
  const draft = drafts.get(event.event_id);
  return draft && { text: draft.text, stale: draft.replaces !== current(event).note_revision };
}

export function typeNote(event, text) {
  const replaces = drafts.get(event.event_id)?.replaces ?? current(event).note_revision;
  drafts.set(event.event_id, { text, replaces });
}

export function dropNote(event) {
  drafts.delete(event.event_id);
  tell("shown", [event.event_id]);
}

/** A stale note is sent only if the operator `insists`. */
export function saveNote(event, insists = false) {
  const draft = draftOf(event);
  if (!draft || (draft.stale && !insists)) return;
  if (draft.text.trim() !== event.note) change("note", draft.text.trim(), { [event.event_id]: event.note_revision }, labelOf(event));
  dropNote(event);
}

function answered({ field, label, body }, refusal) {
  answers += 1;
  const [id] = body.event_ids;
  if (!refusal) for (const each of body.event_ids) learn(each, fieldsOf({ field, body }));
  else {
    for (const { event_id, ...fields } of refusal.body?.events ?? []) learn(event_id, fields);
    undoable = undoable.filter(([{ after }]) => after !== body.revision);
    if (field === "note" && (!drafts.has(id) || drafts.get(id).refused)) {
      drafts.set(id, { text: body.note, replaces: body.replaces[id], refused: true });
    }
    const what = field === "note" ? `note “${body.note}”` : "verdict";
    const others = body.event_ids.length > 1 ? ` and ${body.event_ids.length - 1} more` : "";
    showRefusal(`Your ${what} on ${label}${others} was not saved. ${refusal.message}`, refusal.status !== 404 && id);
  }
  tell("shown", body.event_ids);
  tell("stored");
}

function showRefusal(text, id) {
  const show = id && h("a.button", { href: link("events", { event: id }) }, "Show it");
  const notice = h(".banner", h("p", text), show, button("OK", null, () => notice.remove()));
  document.querySelector("#refused").append(notice);
}

async function follow(now, failure) {
  if (failure || following || now.last_change <= lastChange) return;
  following = true;
  const before = answers;
  const found = await get("verdicts", { after: lastChange }).catch(() => null);
  following = false;
  if (!found || before !== answers) return; // it may be older than that answer; the next beat asks again
  lastChange = found.last_change;
  const isNew = (fields, name) => fields[name] && !ownRevisions.has(fields[name]) && fields[name] !== changed.get(fields.event_id)?.[name];
  const foreign = found.events.filter((fields) => isNew(fields, "verdict_revision"));
  for (const { event_id, ...fields } of found.events) learn(event_id, fields);
  tell("foreign", foreign);
  tell("shown", found.events.map(({ event_id }) => event_id));
  tell("stored");
}

export function startVerdicts(run) {
  if (outbox) return;
  [lastChange, drafts] = [run.last_change, new KeptMap(`${run.id}:note`)];
  outbox = new Outbox(run.id, answered);
  for (const { body } of outbox.changes) ownRevisions.add(body.revision);
  onPulse(undefined, follow);
  // New events may reuse ids. What changes from here on is heard of as usual.
  onChange(undefined, "events_revision", run.events_revision, () => changed.clear());
  addEventListener("pagehide", () => {
    tell("leaving");
    outbox.flush();
  });
}
