// A table's socket, which answers pings and reconnects by itself.

import { HOME, localHost } from "./api.js";
import { setup } from "./setup.js";

/** @import { Message, Update } from "./wire.js" */

export const WIRE_VERSION = 2;

const FIRST_RETRY = 250;
const SLOWEST_RETRY = 2000;

/** The socket that `boot.js` opened, if it is for this URL and has not closed. @param {string} url */
function takeEarlySocket(url) {
  const page = /** @type {{earlySocket?: WebSocket}} */ (window);
  const socket = page.earlySocket;
  delete page.earlySocket;
  return socket?.url === url && socket.readyState <= WebSocket.OPEN ? socket : null;
}

export class TableSocket {
  /** @type {WebSocket | null} */
  #socket = null;
  #code;
  #url;
  #listener;
  #retry = FIRST_RETRY;
  #timer = 0;
  #ended = new AbortController();

  /**
   * @param {string} code
   * @param {{opened(): void, received(update: Update): void, lost(): void}} listener
   */
  constructor(code, listener) {
    const path = `api/tables/${encodeURIComponent(code)}/socket?client=${setup.client}`;
    this.#url = new URL(path, HOME).href.replace(/^http/, "ws");
    this.#code = code;
    this.#listener = listener;
    const { signal } = this.#ended;
    document.addEventListener("visibilitychange", () => this.#checkAlive(), { signal });
    window.addEventListener("online", () => this.#checkAlive(), { signal });
    this.#connect();
  }

  /**
   * Nothing is queued: a move that cannot go now would be stale by the time it could.
   * @param {Message} message
   */
  send(message) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return false;
    this.#socket.send(JSON.stringify(message));
    return true;
  }

  close() {
    this.#ended.abort();
    this.#discardSocket();
  }

  #connect() {
    this.#discardSocket();
    const socket =
      localHost?.openSocket(this.#code) ?? takeEarlySocket(this.#url) ?? new WebSocket(this.#url);
    this.#socket = socket;
    socket.onopen = () => this.#listener.opened();
    if (socket.readyState === WebSocket.OPEN) queueMicrotask(() => this.#listener.opened());
    socket.onclose = () => this.#reconnectLater();
    socket.onmessage = ({ data }) => {
      const update = JSON.parse(data);
      if (update.type !== "stalled") this.#retry = FIRST_RETRY; // Back off while the database is down.
      this.#expectMessageWithin(setup.silence);
      if (update.type === "ping") this.send({ type: "pong", number: update.number });
      else this.#listener.received(update);
    };
    this.#expectMessageWithin(2 * setup.silence);
  }

  /** A phone that slept may hold a dead socket that looks open. */
  #checkAlive() {
    if (document.hidden) return;
    if (this.#socket) this.#expectMessageWithin(setup.silence / 2);
    else this.#connect();
  }

  /** @param {number} time */
  #expectMessageWithin(time) {
    clearTimeout(this.#timer);
    // A hidden page runs its timers late, so silence proves nothing there.
    this.#timer = window.setTimeout(() => document.hidden || this.#reconnectLater(), time);
  }

  #reconnectLater() {
    this.#discardSocket();
    this.#listener.lost();
    this.#timer = window.setTimeout(() => this.#connect(), this.#retry * (1 + Math.random() / 2));
    this.#retry = Math.min(2 * this.#retry, SLOWEST_RETRY);
  }

  #discardSocket() {
    clearTimeout(this.#timer);
    const socket = this.#socket;
    this.#socket = null;
    if (!socket) return;
    socket.onmessage = socket.onclose = null;
    // Closing one that is still connecting would be logged as an error.
    if (socket.readyState === WebSocket.CONNECTING) socket.onopen = () => socket.close();
    else socket.close();
  }
}

const RELOADED = "flashdown.reloaded";
const NOT_AGAIN_WITHIN = 60_000;

/**
 * Reloads the page after a server upgrade. Returns whether it is reloading.
 * It never tries twice, since a cache may keep serving the old page.
 */
export function reloadOnce() {
  try {
    const last = JSON.parse(sessionStorage.getItem(RELOADED) ?? "{}");
    if (last.client === setup.client || Date.now() - last.at < NOT_AGAIN_WITHIN) return false;
    sessionStorage.setItem(RELOADED, JSON.stringify({ client: setup.client, at: Date.now() }));
  } catch {
    return false; // Without storage, it could reload for ever.
  }
  location.reload();
  return true;
}
