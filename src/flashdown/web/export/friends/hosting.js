// The hosting browser's end: it proves itself to each guest, and joins the guest's socket to a port of the worker.

import { setup } from "../../connection/setup.js";
import { Signal } from "../../state/signal.js";
import { changeSecret, linkOf, recallSharing } from "./invitation.js";
import { joinRoom, relaysReached, TICK } from "./network.js";
import { Peers } from "./peers.js";
import { prove } from "./proof.js";

/** @import { Frame, Network, Peer } from "./peers.js" */

const MOST_GUESTS = 64; // More than a table takes, so it only ever shuts out those who open no socket.
const MOST_OPENINGS = 5; // By one guest in a second. Each costs a port, even if the table refuses it.
const PATIENCE = 10; // Seconds without a relay.

/** The table's own end of what one guest has open. */
class Visit {
  isChallenged = false;
  /** Whether the table is showing itself to this guest now. */
  isLetIn = false;
  openings = 0;
  #peer;
  #openPort;
  #socket = 0;
  /** @type {MessagePort | null} */
  #port = null;

  /**
   * @param {Peer} peer
   * @param {(peerId: string) => MessagePort} openPort
   */
  constructor(peer, openPort) {
    this.#peer = peer;
    this.#openPort = openPort;
  }

  /** @type {(socket: number, text: unknown) => void} */
  pass(socket, text) {
    if (typeof text !== "string") return this.close();
    if (socket > this.#socket) this.#open(socket);
    if (socket === this.#socket) this.#port?.postMessage(text);
  }

  close() {
    const port = this.#port;
    [this.#port, this.isLetIn] = [null, false];
    if (!port) return;
    port.onmessage = null;
    port.postMessage(null);
    port.close();
  }

  /** @param {number} socket */
  #open(socket) {
    this.close();
    if (++this.openings > MOST_OPENINGS) return this.#peer.hangUp();
    this.#socket = socket;
    this.#port = this.#openPort(this.#peer.id);
    this.#port.onmessage = ({ data: text }) => {
      const type = /^\{"type":"(\w+)"/.exec(text)?.[1];
      if (type === "state" || type === "unitstate") this.isLetIn = true;
      if (type === "goodbye" || type === "greeting" || type === "joinpending") this.isLetIn = false;
      if (text === null) this.close();
      this.#peer.send({ socket, text });
    };
  }
}

export class Hosting {
  /** @type {"connecting" | "open" | "no_relay"} */
  state = "connecting";
  /** @type {Signal<void>} Its state or its link has. */
  changed = new Signal();
  #code;
  #sharing;
  #openPort;
  #network;
  #owner = "";
  /** @type {Map<Peer, Visit>} */
  #visits = new Map();
  /** @type {Peers[]} The link's room, and then those of earlier links that guests are still in. */
  #rooms = [];
  #unreached = 0;

  /**
   * @param {string} code Of a table that `shareTable` has shared.
   * @param {(peerId: string) => MessagePort} openPort
   * @param {AbortSignal} until
   * @param {Network} network
   */
  constructor(code, openPort, until, network = { joinRoom, relaysReached }) {
    const sharing = recallSharing(code);
    if (!sharing) throw new Error(`Table ${code} is not shared.`);
    this.#code = code;
    this.#sharing = sharing;
    this.#openPort = openPort;
    this.#network = network;
    if (until.aborted) return;
    this.#openRoom();
    const timer = setInterval(() => this.#tick(), TICK);
    until.addEventListener("abort", () => {
      clearInterval(timer);
      for (const room of this.#rooms.splice(0)) room.close();
    });
  }

  /** @returns {import("./invitation.js").Invitation} */
  get invitation() {
    return { code: this.#code, secret: this.#sharing.secret, fingerprint: this.#sharing.fingerprint };
  }

  get link() {
    return linkOf(this.invitation);
  }

  /** Whether any other page is at the table, as a player, a watcher or a TV. */
  get hasGuests() {
    return this.#rooms.length > 0 && [...this.#visits.values()].some(({ isLetIn }) => isLetIn);
  }

  /** The name of whoever has this device, so that guests can be told whom they wait for. */
  get owner() {
    return this.#owner;
  }

  set owner(owner) {
    if (owner === this.#owner) return;
    this.#owner = owner;
    for (const peer of this.#visits.keys()) peer.send({ owner });
  }

  /** Those who are at the table keep their connections, and learn the new link. Anyone else is cut off. */
  changeLink() {
    if (!this.#rooms.length) return;
    this.#sharing = changeSecret(this.#code, this.#sharing);
    this.#rooms[0].retire();
    for (const [peer, { isLetIn }] of this.#visits)
      if (isLetIn) peer.send({ secret: this.#sharing.secret });
      else peer.hangUp();
    this.#openRoom();
    this.changed.emit();
  }

  #openRoom() {
    const listener = {
      joined: this.#welcome.bind(this),
      received: this.#receive.bind(this),
      left: this.#forget.bind(this),
    };
    this.#rooms.unshift(new Peers(this.#sharing.secret, {}, listener, this.#network));
  }

  /** When it is full, someone who is not at the table gives way, so that idlers cannot keep a player out. @param {Peer} peer */
  #welcome(peer) {
    this.#visits.set(peer, new Visit(peer, this.#openPort));
    if (this.#visits.size > MOST_GUESTS) [...this.#visits].find(([, visit]) => !visit.isLetIn)?.[0].hangUp();
  }

  /** @param {Peer} peer */
  #forget(peer) {
    this.#visits.get(peer)?.close();
    this.#visits.delete(peer);
  }

  /** @type {(peer: Peer, frame: Frame) => void} */
  #receive(peer, { challenge, beat, socket, text }) {
    const visit = this.#visits.get(peer);
    if (visit && !visit.isChallenged && typeof challenge === "string") {
      visit.isChallenged = true;
      prove(this.#sharing, challenge, peer.connection).then(
        (proof) => peer.send({ proof, client: setup.client, owner: this.#owner }),
        () => peer.hangUp(),
      );
    } else if (!visit?.isChallenged) peer.hangUp();
    else if (beat) peer.send({ beat: true });
    else if (typeof socket === "number") visit.pass(socket, text);
    else peer.hangUp();
  }

  #tick() {
    this.#rooms = this.#rooms.filter((room) => !room.isOver);
    for (const room of this.#rooms) room.tick();
    for (const visit of this.#visits.values()) visit.openings = 0;
    this.#unreached = this.#network.relaysReached() ? 0 : this.#unreached + 1;
    const state = !this.#unreached ? "open" : this.#unreached < PATIENCE ? "connecting" : "no_relay";
    if (state === this.state) return;
    this.state = state;
    this.changed.emit();
  }
}
