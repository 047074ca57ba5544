// As much of a WebSocket as `TableSocket` uses, over a guest's connection to the hosting browser.

/** @import { Frame, Peer } from "./peers.js" */

export class GuestSocket {
  /** @type {number} */
  readyState = WebSocket.CONNECTING;
  /** @type {(() => void) | null} */
  onopen = null;
  /** @type {(() => void) | null} */
  onclose = null;
  /** @type {((event: {data: string}) => void) | null} */
  onmessage = null;
  /** @type {Peer | null} The only one that it ever speaks to. */
  host = null;
  #number;

  /** @param {number} number Higher than the last. */
  constructor(number) {
    this.#number = number;
  }

  /** @param {Peer} host It has proved its key. */
  connect(host) {
    if (this.readyState !== WebSocket.CONNECTING) return;
    [this.host, this.readyState] = [host, WebSocket.OPEN];
    this.onopen?.();
  }

  /** @param {Frame} frame */
  receive({ socket, text }) {
    if (socket !== this.#number) return;
    if (typeof text === "string") this.onmessage?.({ data: text });
    else this.lose();
  }

  /** @param {string} text */
  send(text) {
    this.host?.send({ socket: this.#number, text });
  }

  close() {
    this.host?.send({ socket: this.#number, text: null });
    [this.host, this.readyState] = [null, WebSocket.CLOSED];
  }

  lose() {
    this.close();
    this.onclose?.();
  }
}
