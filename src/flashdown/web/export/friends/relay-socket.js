// One socket to a Nostr relay (NIP-01), which subscribes again and reconnects by itself.

const PROBE_AFTER = 10; // Seconds, like the rest.
const ANSWER_WITHIN = 5;
const SLOWEST_RETRY = 30;
const SLOWEST_RETRY_IN_NEED = 3;
const LONGEST_MESSAGE = 20_000;

/**
 * @typedef {object} RelayListener
 * @property {() => void} opened
 * @property {(event: any) => void} received
 * @property {() => void} refusedAsInvalid Most likely for its time.
 */

export class RelaySocket {
  /** Whether it answers, and takes what it is sent. */
  reached = false;
  #url;
  #listener;
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {object | null} */
  #filter = null;
  #failures = 0;
  /** Seconds since it was last heard from, or dropped. */
  #quiet = 0;
  /** @type {number | null} Seconds since it was asked something that it has yet to answer. */
  #awaited = null;

  /**
   * @param {string} url
   * @param {RelayListener} listener
   */
  constructor(url, listener) {
    this.#url = url;
    this.#listener = listener;
    this.#connect();
  }

  /** @param {object} filter It replaces the last. */
  subscribe(filter) {
    this.#filter = filter;
    this.#probe();
  }

  /** @param {object} event */
  publish(event) {
    this.#send(["EVENT", event]);
  }

  /** Call it once a second. @param {boolean} needed No other relay is reached. */
  tick(needed) {
    this.#quiet++;
    if (!this.#socket) {
      const wait = Math.min(2 ** (this.#failures - 1), needed ? SLOWEST_RETRY_IN_NEED : SLOWEST_RETRY);
      if (this.#quiet >= wait) this.#connect();
    } else if (this.#awaited === null) {
      if (this.#quiet >= PROBE_AFTER) this.#probe();
    } else if (++this.#awaited > ANSWER_WITHIN + Math.min(this.#failures, ANSWER_WITHIN)) this.close();
  }

  /** After sleep or a change of network, a dead socket may look open. */
  checkAlive() {
    if (this.#socket) this.#probe();
    else this.#connect();
  }

  /** It stays closed until it is ticked or checked. */
  close() {
    const socket = this.#socket;
    [this.#socket, this.reached, this.#quiet] = [null, false, 0];
    this.#failures++;
    if (!socket) return;
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
  }

  #connect() {
    try {
      this.#socket = new WebSocket(this.#url);
    } catch {
      return this.close(); // Some browsers refuse here, as for ws: on a secure page.
    }
    this.#awaited = 0;
    this.#socket.onclose = () => this.close();
    this.#socket.onmessage = ({ data }) => this.#receive(data);
    this.#socket.onopen = () => {
      this.#awaited = null;
      this.#probe();
      this.#listener.opened();
    };
  }

  /** A relay answers every subscription, even one that it already has. */
  #probe() {
    if (this.#filter) this.#send(["REQ", "room", this.#filter]);
  }

  /** @param {unknown[]} message */
  #send(message) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return;
    this.#socket.send(JSON.stringify(message));
    this.#awaited ??= 0;
  }

  /** @param {string} text */
  #receive(text) {
    [this.#quiet, this.#awaited] = [0, null];
    const message = text.length <= LONGEST_MESSAGE && readJson(text);
    if (!Array.isArray(message)) return;
    const [type, , body, reason] = message;
    if (type === "CLOSED") return this.close();
    if (type === "OK" && !body) return this.#refused(String(reason));
    if (type === "OK" || type === "EVENT") [this.reached, this.#failures] = [true, 0];
    if (type === "EVENT") this.#listener.received(body);
  }

  /** @param {string} reason */
  #refused(reason) {
    if (/^(duplicate|rate-limited):/.test(reason)) return;
    if (reason.startsWith("invalid:")) this.#listener.refusedAsInvalid();
    this.close();
  }
}

/** What a stranger sent, or null if it is not JSON. @type {(text: string) => any} */
export function readJson(text) {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}
