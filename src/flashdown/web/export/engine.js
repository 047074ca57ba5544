// The page's end of the worker that runs the tables: starts it, and says how that is going.

import { FILES } from "../connection/api.js";
import { recall, remember } from "../state/memory.js";
import { Signal } from "../state/signal.js";

/** @typedef {{progress?: number, fetched?: boolean, ready?: true, saved?: boolean, failed?: Failure}} News */
/** @typedef {{cause: Trouble, error: string}} Failure */
/** @typedef {"old" | "crashed" | "cut" | "failed"} Trouble */
/** @typedef {{create: string} | {reopen: Blob} | {save: string} | {erase: string} | {listed: string[]} | {missing: string[]} | {review: Blob}} Question */

const STARTING = "flashdown starting";
const GIVEN_UP_AFTER = 60_000; // With no news at all.

export class Engine {
  /** Of the start, from 0 to 1. */
  progress = 0;
  /** Whether the worker has every file. */
  fetched = false;
  ready = false;
  saved = true;
  /** @type {Trouble | null} */
  trouble = null;
  /** @type {Signal<void>} */
  changed = new Signal();
  /** @type {Promise<void>} Resolves when it is first ready. */
  started = new Promise((resolve) => this.changed.listen(() => this.ready && resolve()));
  /** @type {Worker | undefined} */
  #worker;
  #watchdog = 0;
  /** @type {((value?: unknown) => void) | undefined} While it starts, this lets go of the lock that tells other tabs so. */
  #unlock;
  #locked = false;
  #files;

  /** @param {import("./python.js").EngineFiles} files */
  constructor(files) {
    this.#files = files;
    addEventListener("pagehide", () => this.#noteStart(false));
    document.addEventListener("visibilitychange", () => {
      this.#noteStart();
      this.#tellIfShown();
    });
  }

  /** Whether it is waiting for the network, as at a first visit. */
  get downloading() {
    return !this.fetched && !navigator.serviceWorker?.controller;
  }

  /** A start that killed the page would do so again at every reload, so the next one waits to be asked. */
  async startIfSafe() {
    // An update restarts all tabs at once. Another one's note is there only while it has the lock.
    const noted = recall("starting");
    const held = await navigator.locks?.query().catch(() => undefined);
    const inAnotherTab = held?.held?.some(({ name }) => name === STARTING);
    if (noted && !inAnotherTab && recall("starting")) this.#stop("crashed");
    else this.start();
  }

  start() {
    // Safari has had these since 16.4, which is also what Pyodide needs.
    if (!window.WebAssembly || !window.DecompressionStream || !navigator.locks) return this.#stop("old");
    if (this.#unlock) return;
    const over = new Promise((unlock) => {
      this.#unlock = unlock;
    });
    const hold = () => {
      this.#locked = true;
      this.#noteStart();
      return over;
    };
    this.#locked = false;
    navigator.locks.request(STARTING, { mode: "shared" }, hold).catch(hold); // Locks may be blocked.
    [this.trouble, this.progress, this.fetched, this.ready] = [null, 0, false, false];
    this.#worker = new Worker(new URL("export/worker.js", FILES), { type: "module" });
    this.#worker.onerror = () => this.ready || this.#giveUp();
    this.#worker.onmessage = ({ data }) => this.#hear(data);
    this.#worker.postMessage({ start: this.#files });
    this.#tellIfShown();
    this.#hear({});
  }

  /**
   * A `guest` is a peer's id. It reaches only the table that this page opened last, and only while that is open.
   * @param {Question | {open: string, guest?: string, hosts?: boolean}} request
   * @returns {MessagePort} On which it is answered.
   */
  ask(request) {
    const { port1, port2 } = new MessageChannel();
    this.#worker?.postMessage(request, [port2]);
    return port1;
  }

  /** @param {Question} request @returns {Promise<any>} Null if the engine stops. */
  answer(request) {
    const asked = new AbortController();
    return new Promise((resolve) => {
      this.ask(request).onmessage = ({ data }) => resolve(data);
      this.changed.listen(() => this.trouble && resolve(null), asked.signal);
    }).finally(() => asked.abort());
  }

  /** Guests' games wait while this page is hidden. */
  #tellIfShown() {
    this.#worker?.postMessage({ shown: !document.hidden });
  }

  /** @param {News} news */
  #hear({ progress = this.progress, fetched = this.fetched, ready, saved = this.saved, failed }) {
    if (failed) {
      console.error(failed.error);
      return this.#stop(failed.cause);
    }
    if (this.ready && saved === this.saved) return;
    Object.assign(this, { progress, fetched, saved, ready: ready ?? this.ready });
    clearTimeout(this.#watchdog);
    if (this.ready) this.#endStart();
    else this.#watchdog = setTimeout(() => this.#giveUp(), GIVEN_UP_AFTER);
    this.#noteStart();
    this.changed.emit();
  }

  /** A page has not crashed if it is left on purpose, cleared away in the background, or closed on a slow download. */
  #noteStart(shown = !document.hidden) {
    const starting = (shown && this.#locked && !this.downloading) || undefined;
    if (this.#unlock && starting !== recall("starting")) remember("starting", starting);
  }

  /** For a worker that cannot say why: its own script did not come, or it has gone silent. */
  #giveUp() {
    this.#stop(this.fetched ? "failed" : "cut");
  }

  /** @param {Trouble} trouble */
  #stop(trouble) {
    if (this.#worker) this.#worker.onmessage = this.#worker.onerror = null; // More may be on its way.
    this.#worker?.terminate();
    clearTimeout(this.#watchdog);
    if (trouble !== "crashed") this.#endStart();
    [this.trouble, this.ready] = [trouble, false];
    this.changed.emit();
  }

  #endStart() {
    remember("starting", undefined);
    this.#unlock?.();
    this.#unlock = undefined;
  }
}
