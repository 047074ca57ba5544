// Stands in for Trystero's rooms, for relays' sockets and for the clock.

import "./browser.js";
import assert from "node:assert/strict";
import { webcrypto } from "node:crypto";
import { setup } from "../../src/flashdown/web/connection/setup.js";

Object.assign(setup, { silence: 3000, client: "ours", exported: {} });
globalThis.crypto ??= webcrypto;
document.addEventListener = () => {};

const intervals = new Set();
globalThis.setInterval = (tick) => intervals.add(tick) && tick;
globalThis.clearInterval = (tick) => intervals.delete(tick);

export const settle = () => new Promise(setImmediate);

export async function pass(seconds) {
  for (let second = 0; second < seconds; second++) {
    for (const tick of [...intervals]) tick();
    await settle();
  }
}

/** Waits for the cryptography, which runs on another thread. */
export async function eventually(isSo) {
  for (let turns = 0; !isSo(); turns++) {
    assert.ok(turns < 1_000_000, `Never: ${isSo}`);
    await settle();
  }
}

export class FakeSocket {
  static CONNECTING = 0;
  static OPEN = 1;
  static CLOSED = 3;
  static all = [];
  readyState = 0;
  sent = [];

  constructor(url) {
    this.url = url;
    FakeSocket.all.push(this);
  }

  send = (text) => this.sent.push(JSON.parse(text));
  close = () => (this.readyState = 3);
  say = (...message) => this.onmessage({ data: JSON.stringify(message) });

  open() {
    this.readyState = 1;
    this.onopen();
  }
}
globalThis.WebSocket = FakeSocket;

class FakeRoom {
  ends = new Map();
  hasLeft = false;
  action = {
    onMessage: null,
    send: async (frame, { target }) => this.ends.get(target)?.send(frame),
  };

  constructor(name, options) {
    Object.assign(this, { name, options });
  }

  makeAction = () => this.action;
  getPeers = () => Object.fromEntries(this.ends);

  async leave() {
    if (this.hasLeft) return;
    this.hasLeft = true;
    await null;
    this.options.onLeft();
  }
}

/** One device's view of the network. */
export class FakeNetwork {
  rooms = [];
  relays = 1;
  relaysReached = () => this.relays;

  constructor(id) {
    this.id = id;
  }

  joinRoom = async (name, _secret, options) => {
    this.rooms.push(new FakeRoom(name, options));
    return this.rooms.at(-1);
  };

  get room() {
    return this.rooms.at(-1);
  }
}

let certificates = 0;
const describe = () => ({ sdp: `v=0\r\na=fingerprint:sha-256 AA:${certificates++}\r\n` });

/** One end of a connection. With no room, it is the test's to speak through. */
class End {
  heard = [];
  closed = false;
  /** What is sent from here is lost. */
  cut = false;
  localDescription = describe();

  constructor(network) {
    Object.assign(this, { id: network.id, room: network.room });
  }

  get remoteDescription() {
    return this.other.localDescription;
  }

  async send(frame) {
    await (this.delay?.(frame) ?? null);
    if (this.closed || this.cut) return;
    this.other.heard.push(frame);
    this.other.room?.action.onMessage(frame, { peerId: this.id });
  }

  close() {
    if (this.closed) return;
    this.closed = true;
    queueMicrotask(() => {
      if (this.room?.ends.get(this.other.id) === this) {
        this.room.ends.delete(this.other.id);
        this.room.onPeerLeave(this.other.id);
      }
      if (!this.cut) this.other.close();
    });
  }
}

/** Each is a `FakeNetwork`, or just an `{id}`. */
export async function connect(one, another) {
  await settle();
  const ends = [new End(one), new End(another)];
  [ends[1].other, ends[0].other] = ends;
  for (const end of ends) end.room?.ends.set(end.other.id, end);
  for (const end of ends) end.room?.onPeerJoin(end.other.id);
  await settle();
  return ends;
}
