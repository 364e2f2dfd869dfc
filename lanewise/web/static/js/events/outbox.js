// Changes to verdicts and notes on their way to the server. Each is kept in the browser until it is answered.
import { patiently, send } from "../api.js";
import { fill } from "../dom.js";
import { plural } from "../format.js";
import { KeptMap } from "../storage.js";

/** A request that hangs is sent again, which is safe: the server makes each revision once. */
const TIMEOUT_MS = 40000;
const banner = document.querySelector("#unsaved");

export class Outbox {
  #kept;
  #sending = false;
  #failure = null;

  /** `onanswer` is given each change when it leaves the outbox, and the error if it was refused. */
  constructor(runId, onanswer) {
    this.#kept = new KeptMap(`${runId}:change`);
    this.onanswer = onanswer;
    addEventListener("beforeunload", (event) => this.#failure && event.preventDefault());
    this.#sendAll();
  }

  /** Oldest first. Each has the `body` of a POST to /api/verdicts. */
  get changes() {
    return [...this.#kept.values()].sort((a, b) => a.order - b.order);
  }

  add(change) {
    const order = Math.max(Date.now(), (this.changes.at(-1)?.order ?? 0) + 1);
    this.#kept.set(change.body.revision, { ...change, order });
    this.#showWaiting();
    this.#sendAll();
  }

  /** Send everything in one request that outlives the page. What it refuses is told on the next visit. */
  flush() {
    const bodies = this.changes.map(({ body }) => body);
    if (bodies.length) send("POST", "verdicts/batch", {}, bodies, { keepalive: true }).catch(() => {});
  }

  async #sendAll() {
    if (this.#sending) return;
    this.#sending = true;
    for (let change; (change = this.changes[0]); ) {
      const post = () => send("POST", "verdicts", {}, change.body, { signal: AbortSignal.timeout(TIMEOUT_MS) });
      const refusal = await patiently(undefined, post, (error) => this.#showWaiting(error)).catch((error) => error);
      this.#kept.delete(change.body.revision);
      this.#showWaiting(null);
      this.onanswer(change, refusal);
    }
    this.#sending = false;
  }

  #showWaiting(failure = this.#failure) {
    this.#failure = failure;
    banner.hidden = !failure;
    const advice = "This browser keeps trying, also after a reload.";
    if (failure) fill(banner, `Not saved yet: ${plural(this.#kept.size, "change")}. ${failure.message} ${advice}`);
  }
}
