// The two ends of adding a TV, which meet in a room named by a short code.
//
// The code can be guessed, so it gives nothing away. The hosting browser commits to a nonce, the TV answers with
// its own, and only then is the first revealed. Both work out pictures from the nonces and their connection's
// fingerprints. So someone in the middle cannot steer the pictures, and a code allows one try at matching them.

import { setup } from "../../connection/setup.js";
import { Signal } from "../../state/signal.js";
import { commitmentTo, newCode, picturesFor } from "./pairing-code.js";

/**
 * @typedef {object} Room
 * @property {(peer: string, message: object) => void} send
 * @property {(peer: string) => {own: string[], theirs: string[]}} fingerprints
 * @property {() => "no_relay" | "no_host" | "no_route"} trouble Why nobody has been met.
 */
/** @typedef {{joined?: (peer: string) => void, heard: (peer: string, message: any) => void, left: (peer: string) => void}} Listener */
/** @typedef {(code: string, passive: boolean, listener: Listener, until: AbortSignal) => Promise<Room>} Enter */

export const CODE_MINUTES = 5;
const CODE_LIFE = CODE_MINUTES * 60_000;
const PATIENCE = 18_000; // With the network, which takes over 10 s to know that there is no route.

/** One try. Its last state says how that ended, and by then it has left the room. */
class End {
  state = "connecting";
  /** @type {string[]} */
  pictures = [];
  /** @type {Signal<void>} */
  changed = new Signal();
  nonce = crypto.randomUUID();
  /** @type {string | undefined} The other end, which never changes once it is known. */
  peer;
  /** @type {Room | undefined} */
  room;
  #over = new AbortController();
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;

  get over() {
    return this.#over.signal.aborted;
  }

  /** @type {(enter: Enter, code: string, passive: boolean, listener: Omit<Listener, "left">) => Promise<void>} */
  async open(enter, code, passive, { joined, heard }) {
    /** @type {Listener} */
    const listener = {
      joined,
      heard: async (peer, message) => this.over || heard(peer, message ?? {}),
      left: (peer) => peer === this.peer && this.end("lost"),
    };
    try {
      this.room = await enter(code, passive, listener, this.#over.signal);
    } catch {
      this.end("no_relay"); // The network's script could not be fetched.
    }
  }

  /** @type {(state: string, longest: number, whenLate?: () => void) => void} */
  step(state, longest, whenLate = () => this.end("lost")) {
    if (this.over) return;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(whenLate, longest);
    this.state = state;
    this.changed.emit();
  }

  /** @param {string} state */
  end(state) {
    if (this.over) return;
    clearTimeout(this.#timer);
    this.#over.abort();
    this.state = state;
    this.changed.emit();
  }

  /** @type {(message: object, peer?: string) => void} */
  send(message, peer = this.peer) {
    if (peer && !this.over) this.room?.send(peer, message);
  }

  /** This end and the other, as this one sees them. @param {unknown} theirNonce */
  bothEnds(theirNonce) {
    const { own, theirs } = /** @type {Room} */ (this.room).fingerprints(/** @type {string} */ (this.peer));
    return [
      { nonce: this.nonce, fingerprints: own },
      { nonce: theirNonce, fingerprints: theirs },
    ];
  }
}

/** It is "waiting", "connecting", "comparing" and "sending". It ends "added", "refused", "expired", "lost", "no_relay" or "cancelled". */
export class HostEnd extends End {
  code = newCode();

  /** @param {Enter} enter */
  constructor(enter) {
    super();
    this.step("waiting", PATIENCE, () => {
      if (!this.room || this.room.trouble() === "no_relay") this.end("no_relay");
      else this.step("waiting", CODE_LIFE - PATIENCE, () => this.end("expired"));
    });
    this.open(enter, this.code, false, {
      joined: async (peer) => this.send({ commitment: await commitmentTo(this.nonce) }, peer),
      heard: (peer, message) => this.#hear(peer, message),
    });
  }

  /** @type {(peer: string, message: any) => Promise<void>} */
  async #hear(peer, { nonce, thanks }) {
    if (thanks && peer === this.peer && this.state === "sending") return this.end("added");
    if (typeof nonce !== "string" || peer === this.peer) return;
    if (this.peer) return this.send({ taken: true }, peer);
    this.peer = peer;
    this.step("connecting", PATIENCE);
    const [host, tv] = this.bothEnds(nonce);
    this.send({ reveal: this.nonce });
    this.pictures = await picturesFor(host, tv, setup.pictures);
    this.step("comparing", CODE_LIFE, () => this.end("expired"));
  }

  /** The person has seen that the pictures match. @param {string} link */
  invite(link) {
    if (this.state !== "comparing") return;
    this.step("sending", PATIENCE);
    this.send({ link });
  }
}

/** It is "connecting" and "comparing". It ends "added", "no_relay", "no_host", "no_route", "taken", "lost" or "cancelled". */
export class TvEnd extends End {
  /** Once it is added. */
  link = "";
  /** @type {string | undefined} Until it has been checked. */
  #commitment;

  /**
   * @param {Enter} enter
   * @param {string} code
   */
  constructor(enter, code) {
    super();
    this.step("connecting", PATIENCE, () =>
      this.end(this.peer ? "lost" : (this.room?.trouble() ?? "no_relay")),
    );
    this.open(enter, code, true, { heard: (peer, message) => this.#hear(peer, message) });
  }

  /** @type {(peer: string, message: any) => Promise<void>} */
  async #hear(peer, { commitment, reveal, taken, link }) {
    if (!this.peer && typeof commitment === "string") {
      [this.peer, this.#commitment] = [peer, commitment];
      return this.send({ nonce: this.nonce });
    }
    if (peer !== this.peer) return;
    if (taken) this.end("taken");
    else if (reveal) await this.#compare(reveal);
    else if (typeof link === "string" && this.state === "comparing") {
      this.link = link;
      this.send({ thanks: true });
      this.end("added");
    }
  }

  /** @param {unknown} nonce */
  async #compare(nonce) {
    const promised = this.#commitment;
    this.#commitment = undefined;
    const [tv, host] = this.bothEnds(nonce);
    if (promised !== (await commitmentTo(nonce))) return this.end("lost");
    this.pictures = await picturesFor(host, tv, setup.pictures);
    this.step("comparing", CODE_LIFE + PATIENCE);
  }
}
