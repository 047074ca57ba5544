// All of the site's relays as one: what is published goes to each, and what comes from several is heard once.

import { HOME } from "../../connection/api.js";
import { RelaySocket } from "./relay-socket.js";

/** @typedef {{keygen(): {secretKey: Uint8Array, publicKey: Uint8Array}, signAsync(hash: Uint8Array, key: Uint8Array): Promise<Uint8Array>}} Schnorr */

const KIND = 22_718; // In the range of events that relays pass on and need not keep.
const EVENTS_REMEMBERED = 300;

/** @param {Uint8Array} bytes */
const hex = (bytes) => Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");

export class RelayPool {
  #relays;
  #schnorr;
  #keys;
  /** @type {Map<string, (content: string) => void>} By topic. */
  #handlers = new Map();
  /** @type {Set<string>} */
  #heard = new Set();
  #published = 0;
  #sending = Promise.resolve();
  /** Milliseconds by which this device's clock is slow. */
  #clockError = 0;
  /** @type {Promise<void> | null} */
  #clockCheck = null;

  /**
   * @param {string[]} urls
   * @param {Schnorr} schnorr
   * @param {() => void} opened One of them has connected, and missed all that was published before.
   * @param {AbortSignal} until
   */
  constructor(urls, schnorr, opened, until) {
    this.#schnorr = schnorr;
    this.#keys = schnorr.keygen();
    const listener = {
      opened,
      received: (/** @type {any} */ event) => this.#receive(event),
      refusedAsInvalid: () => (this.#clockCheck ??= this.#checkClock()),
    };
    this.#relays = urls.map((url) => new RelaySocket(url, listener));
    const checkAlive = () => {
      if (!document.hidden) for (const relay of this.#relays) relay.checkAlive();
    };
    document.addEventListener("visibilitychange", checkAlive, { signal: until });
    window.addEventListener("online", checkAlive, { signal: until });
    until.addEventListener("abort", () => {
      for (const relay of this.#relays.splice(0)) relay.close();
    });
  }

  get reached() {
    return this.#relays.filter((relay) => relay.reached).length;
  }

  /** Call it once a second. */
  tick() {
    for (const relay of this.#relays) relay.tick(!this.reached);
  }

  /** @type {(topic: string, handler: (content: string) => void) => void} */
  subscribe(topic, handler) {
    this.#handlers.set(topic, handler);
    // A limit of 0 asks only for new events. So would `since`, but only if every phone's clock were right.
    const filter = { kinds: [KIND], "#x": [...this.#handlers.keys()], limit: 0 };
    for (const relay of this.#relays) relay.subscribe(filter);
  }

  /** @type {(topic: string, content: string) => void} */
  publish(topic, content) {
    this.#sending = this.#sending.then(async () => {
      const event = await this.#sign(topic, content);
      for (const relay of this.#relays) relay.publish(event);
    });
  }

  /** @type {(topic: string, content: string) => Promise<object>} */
  async #sign(topic, content) {
    const pubkey = hex(this.#keys.publicKey);
    const time = Math.floor((Date.now() + this.#clockError) / 1000);
    const tags = [
      ["x", topic],
      ["count", String(this.#published++)], // Or the same words twice in a second would be one event.
    ];
    const signed = new TextEncoder().encode(JSON.stringify([0, pubkey, time, KIND, tags, content]));
    const id = new Uint8Array(await crypto.subtle.digest("SHA-256", signed));
    const sig = hex(await this.#schnorr.signAsync(id, this.#keys.secretKey));
    return { id: hex(id), pubkey, created_at: time, kind: KIND, tags, content, sig };
  }

  /** @param {any} event */
  #receive(event) {
    const handler = this.#handlers.get(event?.tags?.[0]?.[1]);
    if (!handler || typeof event.content !== "string" || typeof event.id !== "string") return;
    const key = event.id + event.content;
    if (this.#heard.has(key)) return;
    this.#heard.add(key);
    if (this.#heard.size > EVENTS_REMEMBERED) this.#heard.delete([...this.#heard][0]);
    handler(event.content);
  }

  /** Relays refuse an event that is dated minutes wrong. The site's own server knows the time. */
  async #checkClock() {
    const response = await fetch(HOME, { method: "HEAD", cache: "no-store" }).catch(() => null);
    const time = Date.parse(response?.headers.get("Date") ?? "");
    if (time) this.#clockError = time - Date.now();
    else this.#clockCheck = null;
  }
}
