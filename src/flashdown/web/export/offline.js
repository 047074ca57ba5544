// Has the service worker keep the site, and takes an update only between games.

import { HOME } from "../connection/api.js";
import { Signal } from "../state/signal.js";

export class Offline {
  /** Whether the whole site is kept. */
  ready = Boolean(navigator.serviceWorker?.controller);
  /** @type {Signal<void>} */
  changed = new Signal();
  /** @type {ServiceWorkerRegistration | undefined} */
  #registration;
  #atHome = 0;

  /** Where that is not allowed, as in some private windows, the game only needs its network. */
  async keep() {
    const workers = navigator.serviceWorker;
    if (!workers || this.#registration) return;
    const wasKept = this.ready;
    workers.oncontrollerchange = () => {
      // This page's own files have just been thrown away.
      if (wasKept || this.ready) return location.reload();
      this.ready = true;
      this.changed.emit();
    };
    const registration = await workers.register(new URL("service-worker.js", HOME)).catch(() => undefined);
    if (!registration) return;
    this.#registration = registration;
    // After a forced reload the site is kept, though this page does not use that.
    this.ready ||= registration.active !== null;
    this.changed.emit();
    const follow = () => registration.installing?.addEventListener("statechange", () => this.#takeUpdate());
    registration.onupdatefound = follow;
    follow();
    document.addEventListener("visibilitychange", () => document.hidden || this.#look());
    addEventListener("online", () => this.#look());
    this.#look();
  }

  /** @param {AbortSignal} until The home page is left. */
  atHome(until) {
    this.#atHome++;
    until.addEventListener("abort", () => this.#atHome--);
    this.#look();
  }

  #look() {
    this.#registration?.update().catch(() => {});
    this.#takeUpdate();
  }

  async #takeUpdate() {
    if (!this.#atHome || !this.#registration?.waiting || !this.#registration.active) return;
    const { held = [] } = await navigator.locks.query();
    // The table that has just been left takes a moment to close, and another tab's may take all evening.
    if (held.some(({ name }) => name?.startsWith("flashdown table ")))
      setTimeout(() => this.#takeUpdate(), 1000);
    else if (this.#atHome) this.#registration.waiting?.postMessage("take over");
  }
}
