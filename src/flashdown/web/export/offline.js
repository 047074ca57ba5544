// Has the service worker keep the site, and takes an update only while every tab is idle at home.

import { FILES, HOME } from "../connection/api.js";
import { Signal } from "../state/signal.js";
import { catalogueAddress } from "../text/text.js";

const BUSY = `flashdown busy ${HOME}`; // Each tab that is not idle shares this lock.
const LOOK_AGAIN = 1000;
const DOWNLOAD_AGAIN = 10_000;

/** A newer export takes this page's files off the host, so a download of them could never finish. */
export async function reloadIfReplaced() {
  if (navigator.serviceWorker?.controller) return; // Then the page comes from it, and so does the update.
  try {
    const page = await fetch(HOME, { cache: "reload" });
    if (page.ok && !(await page.text()).includes(FILES.href.slice(HOME.href.length))) location.reload();
  } catch {
    // There is no network.
  }
}

export class Offline {
  /** Whether the whole site is kept. */
  ready = false;
  /** @type {Signal<void>} */
  changed = new Signal();
  /** @type {ServiceWorkerRegistration | undefined} */
  #registration;
  #keeping = false;
  /** Whether another version has taken over, and this page is to be reloaded. */
  #replaced = false;
  #withFriends = false;
  #timer = 0;
  /** @type {((value?: unknown) => void) | null} */
  #unlock = null;

  /** Where that is not allowed, as in some private windows, the game only needs its network. */
  keep() {
    if (!navigator.serviceWorker || this.#keeping) return;
    this.#keeping = true;
    navigator.serviceWorker.oncontrollerchange = async () => {
      this.#replaced = (await this.#check())?.current === false;
      this.setWithFriends(this.#withFriends);
    };
    document.addEventListener("visibilitychange", () => document.hidden || this.look());
    addEventListener("online", () => this.look());
    setInterval(() => this.ready || this.look(), DOWNLOAD_AGAIN); // Wi-Fi can fail without going offline.
    this.look();
  }

  /** For an update. It registers each time, since a browser drops a worker whose first download fails. */
  async look() {
    if (!this.#keeping) return;
    const script = new URL("service-worker.js", HOME);
    const registration = await navigator.serviceWorker.register(script).catch(() => this.#registration);
    if (!registration) return;
    this.#registration = registration;
    const follow = () => registration.installing?.addEventListener("statechange", () => this.#takeUpdate());
    registration.onupdatefound = follow;
    follow();
    registration.update().catch(() => {});
    this.#takeUpdate();
    // A message would wake the old worker as it retires, and then Chrome puts the update off for minutes.
    this.#check(registration.waiting ?? registration.active);
  }

  /** @param {boolean} withFriends A reload would then part this page from the others, who have the old version. */
  setWithFriends(withFriends) {
    this.#withFriends = withFriends;
    if (this.#replaced && !withFriends) location.reload();
  }

  /** @param {boolean} busy Whether a reload would cost this tab anything. */
  setBusy(busy) {
    if (busy === (this.#unlock !== null)) return;
    this.#unlock?.();
    this.#unlock = null;
    if (!busy) return void this.look();
    const idle = new Promise((unlock) => {
      this.#unlock = unlock;
    });
    navigator.locks?.request(BUSY, { mode: "shared" }, () => idle).catch(() => {});
  }

  /** @returns {Promise<{current: boolean, whole: boolean} | undefined>} `current` if it has this page's version. */
  async #check(worker = this.#registration?.active) {
    if (!worker) return;
    const { port1, port2 } = new MessageChannel();
    worker.postMessage(catalogueAddress(), [port2]);
    const { data } = await new Promise((resolve) => {
      port1.onmessage = resolve;
    });
    this.ready = data.whole;
    this.changed.emit();
    return data;
  }

  #takeUpdate() {
    clearTimeout(this.#timer);
    const { waiting, active } = this.#registration ?? {};
    if (this.#unlock || !waiting || !active) return;
    navigator.locks?.request(BUSY, { ifAvailable: true }, (allIdle) => {
      if (allIdle) waiting.postMessage("take over");
      else this.#timer = setTimeout(() => this.#takeUpdate(), LOOK_AGAIN);
    });
  }
}
