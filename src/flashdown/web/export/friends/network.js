// Joins a Trystero room through the site's relays.
//
// Trystero's own Nostr strategy announces once a minute, so a passive peer who came late would wait that long.
// Here such a peer knocks, and whoever is not passive announces itself again.

import { HOME } from "../../connection/api.js";
import { setup } from "../../connection/setup.js";
import { Connections } from "./connections.js";
import { RelayPool } from "./relay-pool.js";
import { readJson } from "./relay-socket.js";

/**
 * @typedef {object} Action
 * @property {(data: any, options?: {target?: string}) => Promise<void>} send
 * @property {((data: any, from: {peerId: string}) => void) | null} onMessage
 */

/**
 * As much of Trystero's room as is used.
 * @typedef {object} Room
 * @property {(name: string) => Action} makeAction
 * @property {() => Record<string, RTCPeerConnection>} getPeers
 * @property {((peerId: string) => void) | null} onPeerJoin
 * @property {((peerId: string) => void) | null} onPeerLeave
 * @property {() => Promise<void>} leave
 */

/**
 * @typedef {object} RoomOptions
 * @property {boolean} [passive] It connects only to peers that are not.
 * @property {number} [maxReceiveBytes]
 * @property {AbortSignal} [listenUntil] Then it lets go of the relays, and keeps only the peers that it has.
 * @property {() => boolean} [isSeeking] Whether a passive peer knocks. By default, while it is alone.
 * @property {(peerId: string) => void} [onSignal] That peer has been heard through a relay.
 * @property {() => void} [onNoRoute] A peer answered through a relay, and could not be reached.
 * @property {() => void} [onLeft] It is also left at `pagehide`, and the browser may bring the page back.
 */

export const TICK = 1000;
const ONE_FRAME = 16_384; // Bytes.
const EAGER_FOR = 20; // Seconds, like the next three.
const KNOCK_EVERY = 2;
const KNOCK_LATER_EVERY = 8;
const SIGNALS_COUNTED_FOR = 10;
const MOST_SIGNALLERS = 40; // In that time. Each may cost a connection.
const MOST_SIGNALS = 100; // From each.
const PEER_ID = /^[A-Za-z0-9]{20}$/;

/** @type {Set<RelayPool>} */
const inUse = new Set();
let failedLoads = 0;

/** How many relays are working. */
export const relaysReached = () => Math.max(0, ...[...inUse].map((relays) => relays.reached));

/**
 * @param {string} name
 * @param {string} secret It encrypts the signalling.
 * @param {RoomOptions} [options]
 * @returns {Promise<Room>} It fails only if Trystero cannot be fetched.
 */
export async function joinRoom(name, secret, options) {
  const { friends } = /** @type {any} */ (setup.exported);
  // A browser remembers that an import failed, by its address.
  const address = new URL(friends.network + (failedLoads ? `?${failedLoads}` : ""), HOME);
  const library = await import(address.href).catch((error) => {
    failedLoads++;
    throw error;
  });
  return new Meeting(library, friends, name, secret, options ?? {}).room;
}

/**
 * Trystero leaves at `beforeunload`, and has no option not to. That would drop every guest of a host who is asked
 * whether to leave the page, and stays. So the listener that it adds is moved.
 * @param {() => Room} join
 */
function leavingAtPageHide(join) {
  const page = /** @type {{addEventListener: (type: string, ...rest: unknown[]) => void}} */ (window);
  const add = page.addEventListener;
  page.addEventListener = (type, ...rest) =>
    add.call(page, type === "beforeunload" ? "pagehide" : type, ...rest);
  try {
    return join();
  } finally {
    page.addEventListener = add;
  }
}

/** One room, and the signalling that brings peers to it. */
export class Meeting {
  /** @type {Room} */
  room;
  #options;
  #selfId;
  #relays;
  #connections;
  #listening = new AbortController();
  #timer = setInterval(() => this.#tick(), TICK);
  #seconds = 0;
  #sought = 0;
  /** The topic that everyone in the room hears. */
  #topic = "";
  #announcement = "";
  /** Knocks are answered at most once in a tick. */
  #knocks = 0;
  /** @type {Map<string, number>} How many each peer has lately sent. */
  #signals = new Map();

  /**
   * @param {{createTopicStrategy: Function, selfId: string, schnorr: import("./relay-pool.js").Schnorr}} library
   * @param {{relays: string[], ice: RTCIceServer[]}} services
   * @param {string} name
   * @param {string} secret
   * @param {RoomOptions} options
   */
  constructor({ createTopicStrategy, selfId, schnorr }, { relays, ice }, name, secret, options) {
    const { passive, maxReceiveBytes = ONE_FRAME, listenUntil, onNoRoute } = options;
    this.#options = options;
    this.#selfId = selfId;
    this.#connections = new Connections(() => onNoRoute?.());
    this.#relays = new RelayPool(relays, schnorr, () => this.#speak(), this.#listening.signal);
    inUse.add(this.#relays);
    const join = createTopicStrategy({
      init: () => this.#relays,
      subscribeTopic: this.#subscribe.bind(this),
      publishTopic: this.#publish.bind(this),
    });
    const rtc = { rtcConfig: { iceServers: ice }, rtcPolyfill: this.#connections.Connection };
    const config = { appId: "flashdown", password: secret, passive, maxReceiveBytes, ...rtc };
    this.room = leavingAtPageHide(() => join(config, name));
    if (listenUntil?.aborted) this.#stopListening();
    listenUntil?.addEventListener("abort", () => this.#stopListening());
  }

  get #joined() {
    return Object.values(this.room.getPeers());
  }

  get #isSeeking() {
    return this.#options.isSeeking?.() ?? !this.#joined.length;
  }

  /**
   * @param {RelayPool} relays
   * @param {string} topic
   * @param {(topic: string, content: string) => void} deliver
   * @param {{kind: "root" | "self"}} context
   */
  #subscribe(relays, topic, deliver, { kind }) {
    relays.subscribe(topic, (content) => {
      const signal = readJson(content);
      if (!this.#allows(signal?.peerId)) return;
      this.#options.onSignal?.(signal.peerId);
      if (!signal.knock) deliver(topic, content);
      else if (!this.#options.passive && ++this.#knocks === 1) this.#speak();
    });
    if (kind !== "root") return () => {};
    this.#topic = topic;
    this.#speak();
    return () => this.#end();
  }

  /**
   * @param {RelayPool} relays
   * @param {string} topic
   * @param {string} content
   * @param {{kind: "announce" | "signal"}} context
   */
  #publish(relays, topic, content, { kind }) {
    if (kind === "announce") this.#announcement = content;
    relays.publish(topic, content);
  }

  /** @param {unknown} peerId */
  #allows(peerId) {
    if (typeof peerId !== "string" || !PEER_ID.test(peerId) || peerId === this.#selfId) return false;
    const sent = this.#signals.get(peerId) ?? 0;
    if (sent ? sent >= MOST_SIGNALS : this.#signals.size >= MOST_SIGNALLERS) return false;
    this.#signals.set(peerId, sent + 1);
    return true;
  }

  /** Knocks, or announces again. */
  #speak() {
    if (!this.#options.passive) {
      if (this.#announcement) this.#relays.publish(this.#topic, this.#announcement);
    } else if (this.#topic && this.#isSeeking)
      this.#relays.publish(this.#topic, JSON.stringify({ peerId: this.#selfId, knock: true }));
  }

  #tick() {
    this.#relays.tick();
    this.#connections.tick(this.#joined);
    if (++this.#seconds % SIGNALS_COUNTED_FOR === 0) this.#signals.clear();
    if (this.#knocks > 1) this.#speak();
    this.#knocks = 0;
    const every = this.#sought < EAGER_FOR ? KNOCK_EVERY : KNOCK_LATER_EVERY;
    if (!this.#options.passive || !this.#isSeeking) this.#sought = 0;
    else if (this.#sought++ % every === 0) this.#speak();
  }

  #stopListening() {
    this.#listening.abort();
    inUse.delete(this.#relays);
    this.#connections.closeAllBut(this.#joined);
  }

  #end() {
    clearInterval(this.#timer);
    this.#stopListening();
    this.#options.onLeft?.();
  }
}
