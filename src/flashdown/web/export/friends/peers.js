// The peers in one table's room: a hosting browser's guests, or those who tell a guest that they are its host.

import { setup } from "../../connection/setup.js";
import { TICK } from "./network.js";

/** @import { Action, Room, RoomOptions } from "./network.js" */

/** @typedef {Pick<typeof import("./network.js"), "joinRoom" | "relaysReached">} Network */

/**
 * What goes between two peers. Anything in it may be false.
 * @typedef {object} Frame
 * @property {string} [challenge] A guest's first.
 * @property {import("./proof.js").Proof} [proof] The answer, with `client` and `owner`.
 * @property {string} [client] The hosting page's version.
 * @property {string} [owner] Whose device it is.
 * @property {true} [beat] A guest's, each second. The hosting browser sends it back.
 * @property {number} [socket] Which of the guest's sockets `text` belongs to. A higher number opens another.
 * @property {string | null} [text] A message or update of the table's. Null closes the socket.
 * @property {string} [secret] The link's new one.
 */

/**
 * @typedef {object} PeersListener
 * @property {(peer: Peer) => void} joined
 * @property {(peer: Peer, frame: Frame) => void} received
 * @property {(peer: Peer) => void} left
 */

const LONGEST_BACKLOG = 256 * 1024; // Characters that wait for a peer who is not reading.
const FRAME_OVERHEAD = 64;
const REJOIN_EVERY = 3; // Seconds.

/** One connection. A peer that comes back under the same id is another, and has proved nothing. */
export class Peer {
  /** Seconds since it was last heard. */
  quiet = 0;
  #action;
  #gone;
  /** @type {Frame[] | null} The first is being sent. Null once it has gone. */
  #queue = [];

  /**
   * @param {string} id
   * @param {RTCPeerConnection} connection
   * @param {Action} action
   * @param {() => void} gone
   */
  constructor(id, connection, action, gone) {
    this.id = id;
    this.connection = connection;
    this.#action = action;
    this.#gone = gone;
  }

  get isSilent() {
    return this.quiet * TICK >= setup.silence;
  }

  /** One at a time, since Trystero lets a small message overtake a large one. @param {Frame} frame */
  send(frame) {
    if (!this.#queue) return;
    const waiting = this.#queue.slice(1);
    const backlog = waiting.reduce((sum, { text }) => sum + FRAME_OVERHEAD + (text?.length ?? 0), 0);
    if (backlog > LONGEST_BACKLOG) this.hangUp();
    else if (this.#queue.push(frame) === 1) this.#flush().catch(() => this.hangUp());
  }

  hangUp() {
    if (!this.#queue) return;
    this.#queue = null;
    this.connection.close();
    this.#gone();
  }

  async #flush() {
    while (this.#queue?.length) {
      await this.#action.send(this.#queue[0], { target: this.id });
      this.#queue?.shift();
    }
  }
}

export class Peers {
  /** @type {Map<string, Peer>} */
  #peers = new Map();
  #secret;
  #options;
  #listener;
  #network;
  /** @type {Room | null} */
  #room = null;
  #joining = false;
  #seconds = 0;
  #retired = new AbortController();

  /**
   * @param {string} secret
   * @param {RoomOptions} options
   * @param {PeersListener} listener
   * @param {Network} network
   */
  constructor(secret, options, listener, network) {
    this.#secret = secret;
    this.#options = options;
    this.#listener = listener;
    this.#network = network;
    this.#join();
  }

  get isRetired() {
    return this.#retired.signal.aborted;
  }

  get isOver() {
    return this.isRetired && !this.#peers.size;
  }

  /** Call it once a second. */
  tick() {
    for (const peer of this.#peers.values()) peer.quiet++;
    if (++this.#seconds % REJOIN_EVERY === 0) this.#join();
  }

  /** Nobody else gets in, and the room is left when its last peer has gone. */
  retire() {
    this.#retired.abort();
    this.#leaveIfOver();
  }

  close() {
    this.retire();
    this.#hangUp();
  }

  async #join() {
    if (this.#room || this.#joining || this.isOver) return;
    this.#joining = true;
    const joining = this.#network.joinRoom(this.#secret, this.#secret, {
      ...this.#options,
      listenUntil: this.#retired.signal,
      onSignal: (id) => {
        // It is alive, so it is the connection that has died. Trystero makes no other while that one looks open.
        if (this.#peers.get(id)?.isSilent) this.#peers.get(id)?.hangUp();
      },
      onLeft: () => {
        this.#room = null;
        this.#hangUp();
      },
    });
    this.#room = await joining.catch(() => null); // The site is out of reach, so far.
    this.#joining = false;
    if (this.#room) this.#listen(this.#room);
    this.#leaveIfOver();
  }

  /** @param {Room} room */
  #listen(room) {
    const action = room.makeAction("table");
    action.onMessage = (frame, { peerId }) => {
      const peer = this.#peers.get(peerId);
      if (!peer) return;
      peer.quiet = 0;
      this.#listener.received(peer, frame ?? {});
    };
    room.onPeerLeave = (id) => this.#peers.get(id)?.hangUp();
    room.onPeerJoin = (id) => {
      const connection = room.getPeers()[id];
      this.#peers.get(id)?.hangUp();
      if (this.isRetired) return connection.close();
      const peer = new Peer(id, connection, action, () => {
        this.#peers.delete(id);
        this.#listener.left(peer);
        this.#leaveIfOver();
      });
      this.#peers.set(id, peer);
      this.#listener.joined(peer);
    };
  }

  #hangUp() {
    for (const peer of this.#peers.values()) peer.hangUp();
  }

  #leaveIfOver() {
    if (this.isOver) this.#room?.leave();
  }
}
