// A guest's end: it finds the hosting browser, has it prove its key, and says what is wrong when it cannot.

import { setup } from "../../connection/setup.js";
import { Signal } from "../../state/signal.js";
import { GuestSocket } from "./guest-socket.js";
import {
  confirmInvitation,
  linkOf,
  recallInvitation,
  rememberInvitation,
  untriedSecrets,
} from "./invitation.js";
import { newSecret } from "./keys.js";
import { joinRoom, relaysReached, TICK } from "./network.js";
import { Peers } from "./peers.js";
import { isProved } from "./proof.js";

/** @import { Invitation } from "./invitation.js" */
/** @import { Frame, Network, Peer } from "./peers.js" */

/** @typedef {"connecting" | "connected" | "other_version" | "no_relay" | "no_route" | "wrong_host" | "no_host"} GuestState */

/**
 * A peer that says that it is the host.
 * @typedef {object} Claim
 * @property {string} secret Of the room that it was met in.
 * @property {string | null} challenge Null once it has been answered.
 * @property {boolean} proved
 * @property {number} age In seconds.
 * @property {string} [client]
 * @property {string} [owner]
 */

const LARGEST_UPDATE = 8 * 1024 * 1024; // Bytes.
const PATIENCE = 15; // Seconds, like the next two. It is long enough for one attempt to have failed.
const PROVE_WITHIN = 10;
const FAILURE_COUNTS_FOR = 25; // Until the next attempt has failed too.

export class Guest {
  /** @type {GuestState} */
  state = "connecting";
  /** The name of whoever has the hosting device, as last heard. */
  owner = "";
  /** @type {Signal<void>} Its state, its owner or its link has. */
  changed = new Signal();
  #invitation;
  #network;
  /** @type {Map<string, Peers>} By secret. There are several only until the host is found in one. */
  #rooms = new Map();
  /** @type {Map<Peer, Claim>} */
  #claims = new Map();
  /** @type {Peer | null} */
  #host = null;
  /** @type {GuestSocket | null} */
  #socket = null;
  #sockets = 0;
  #seconds = 0;
  /** When each last happened, by `#seconds`. */
  #last = { host: 0, noRoute: -Infinity, wrongHost: -Infinity };

  /**
   * @param {Invitation} invitation
   * @param {AbortSignal} until
   * @param {Network} network
   */
  constructor(invitation, until, network = { joinRoom, relaysReached }) {
    rememberInvitation(invitation);
    this.#invitation = recallInvitation(invitation.code) ?? invitation;
    this.#network = network;
    if (until.aborted) return;
    for (const secret of [this.#invitation.secret, ...untriedSecrets(invitation.code)])
      this.#enterRoom(secret);
    const timer = setInterval(() => this.#tick(), TICK);
    until.addEventListener("abort", () => {
      clearInterval(timer);
      this.#leaveRoomsBut(null);
    });
  }

  get link() {
    return linkOf(this.#invitation);
  }

  /** It opens once the host has proved its key, and takes the place of any before it. */
  openSocket() {
    this.#socket?.close();
    this.#socket = new GuestSocket(++this.#sockets);
    this.#connectSocket();
    return /** @type {WebSocket} */ (/** @type {unknown} */ (this.#socket));
  }

  /** @param {string} secret */
  #enterRoom(secret) {
    const options = {
      passive: true,
      maxReceiveBytes: LARGEST_UPDATE,
      isSeeking: () => !this.#host,
      onNoRoute: () => (this.#last.noRoute = this.#seconds),
    };
    const listener = {
      joined: this.#challenge.bind(this, secret),
      received: this.#receive.bind(this),
      left: this.#forget.bind(this),
    };
    this.#rooms.set(secret, new Peers(secret, options, listener, this.#network));
  }

  /** @param {string | null} kept */
  #leaveRoomsBut(kept) {
    const others = [...this.#rooms].filter(([secret]) => secret !== kept);
    for (const [secret] of others) this.#rooms.delete(secret);
    for (const [, room] of others) room.close();
  }

  /** @type {(secret: string, peer: Peer) => void} */
  #challenge(secret, peer) {
    const challenge = newSecret();
    this.#claims.set(peer, { secret, challenge, proved: false, age: 0 });
    peer.send({ challenge });
  }

  /** @param {Peer} peer */
  #forget(peer) {
    this.#claims.delete(peer);
    this.#update();
  }

  /** @type {(peer: Peer, frame: Frame) => void} */
  #receive(peer, frame) {
    const claim = this.#claims.get(peer);
    if (!claim) return;
    if (typeof frame.owner === "string") claim.owner = frame.owner;
    if (frame.proof) this.#check(peer, claim, frame.proof, frame.client);
    if (!claim.proved) return;
    if (frame.secret) this.#changeLink(frame.secret);
    if (peer === this.#socket?.host) this.#socket.receive(frame);
    this.#update();
  }

  /** @type {(peer: Peer, claim: Claim, proof: import("./proof.js").Proof, client?: string) => Promise<void>} */
  async #check(peer, claim, proof, client) {
    const { challenge } = claim;
    if (!challenge) return;
    [claim.challenge, claim.client] = [null, client];
    claim.proved = await isProved(proof, this.#invitation.fingerprint, challenge, peer.connection);
    if (!claim.proved) this.#last.wrongHost = this.#seconds;
    else if (this.#claims.has(peer)) {
      this.#confirm(claim.secret);
      this.#leaveRoomsBut(claim.secret);
    }
    this.#update();
  }

  /** The connection stays. The new link's room is needed only once it is lost. @param {string} secret */
  #changeLink(secret) {
    for (const room of this.#rooms.values()) room.retire();
    this.#confirm(secret);
  }

  /** @param {string} secret */
  #confirm(secret) {
    const isNews = secret !== this.#invitation.secret;
    this.#invitation = { ...this.#invitation, secret };
    confirmInvitation(this.#invitation);
    if (isNews) this.changed.emit();
  }

  #tick() {
    this.#seconds++;
    for (const room of this.#rooms.values()) room.tick();
    for (const [peer, claim] of this.#claims)
      if (claim.proved) peer.send({ beat: true });
      else if (++claim.age > PROVE_WITHIN) peer.hangUp(); // Any sooner, and a false host would be straight back.
    this.#update();
  }

  #update() {
    if (!this.#rooms.size) return;
    const hosts = [...this.#claims].filter(([peer, { proved }]) => proved && !peer.isSilent);
    const [host, claim] = hosts.find(([peer]) => peer === this.#host) ?? hosts[0] ?? [];
    this.#host = host ?? null;
    if (host) this.#last = { host: this.#seconds, noRoute: -Infinity, wrongHost: -Infinity };
    else if (!this.#rooms.has(this.#invitation.secret)) {
      this.#enterRoom(this.#invitation.secret);
      this.#leaveRoomsBut(this.#invitation.secret);
    }
    const [state, owner] = [this.#diagnose(claim), claim?.owner ?? this.owner];
    const isNews = state !== this.state || owner !== this.owner;
    [this.state, this.owner] = [state, owner];
    if (this.#socket?.host && this.#socket.host !== host) this.#socket.lose();
    this.#connectSocket();
    if (isNews) this.changed.emit();
  }

  #connectSocket() {
    if (this.#host && this.state === "connected") this.#socket?.connect(this.#host);
  }

  /** @type {(claim: Claim | undefined) => GuestState} */
  #diagnose(claim) {
    const since = (/** @type {number} */ then) => this.#seconds - then;
    if (claim) return claim.client === setup.client ? "connected" : "other_version";
    if (since(this.#last.host) < PATIENCE) return "connecting";
    if (!this.#network.relaysReached()) return "no_relay";
    if (since(this.#last.noRoute) < FAILURE_COUNTS_FOR) return "no_route";
    return since(this.#last.wrongHost) < FAILURE_COUNTS_FOR ? "wrong_host" : "no_host";
  }
}
