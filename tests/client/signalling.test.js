import "./browser.js";
import assert from "node:assert/strict";
import { test } from "node:test";
import { Meeting, relaysReached } from "../../src/flashdown/web/export/friends/network.js";
import { eventually, FakeSocket, pass, settle } from "./fake-network.js";

globalThis.RTCPeerConnection = class extends EventTarget {
  connectionState = "new";
  createDataChannel() {
    return new EventTarget();
  }
  async setRemoteDescription(description) {
    this.remoteDescription = description;
  }
  close() {
    this.connectionState = "closed";
  }
};

const idOf = (name) => String(name).padStart(20, "0");
const schnorr = { keygen: () => ({ publicKey: [1], secretKey: [2] }), signAsync: async () => [3] };
let events = 0;

/** A room with Trystero's part played by the test, once its first relay has opened. */
function meet(t, options = {}, relays = ["wss://one"]) {
  FakeSocket.all = [];
  const meeting = { delivered: [], peers: {} };
  const createTopicStrategy = (strategy) => (config) => {
    meeting.Connection = config.rtcPolyfill;
    meeting.strategy = strategy;
    addEventListener("beforeunload", () => {});
    return { getPeers: () => meeting.peers };
  };
  new Meeting(
    { createTopicStrategy, selfId: idOf("me"), schnorr },
    { relays, ice: [] },
    "name",
    "key",
    options,
  );
  const { init, subscribeTopic, publishTopic } = meeting.strategy;
  const deliver = (_topic, content) => meeting.delivered.push(content);
  meeting.leave = subscribeTopic(init(), "root", deliver, { kind: "root" });
  t.after(meeting.leave);
  meeting.announce = () => publishTopic(init(), "root", "here", { kind: "announce" });

  /** What has been published on a socket, once all that was being signed has gone. */
  meeting.published = async (socket = FakeSocket.all[0]) => {
    const mark = `mark ${events++}`;
    publishTopic(init(), "marks", mark, { kind: "signal" });
    await eventually(() => socket.sent.some(([, event]) => event.content === mark));
    socket.say("OK", "id", true);
    const sent = socket.sent.filter(([type, event]) => type === "EVENT" && event.tags[0][1] === "root");
    return sent.map(([, event]) => event);
  };
  FakeSocket.all[0].open();
  return meeting;
}

const eventOf = (signal) => ({ id: `${events++}`, tags: [["x", "root"]], content: JSON.stringify(signal) });
const hear = (signal) => FakeSocket.all[0].say("EVENT", "room", eventOf(signal));

test("a passive peer knocks while it is alone, less often as time passes", async (t) => {
  const meeting = meet(t, { passive: true });
  async function knocksIn(seconds) {
    const before = (await meeting.published()).length;
    for (let second = 0; second < seconds; second++) await pass(1).then(meeting.published);
    return (await meeting.published()).length - before;
  }
  assert.deepEqual([await knocksIn(20), await knocksIn(40)], [10, 5]);
  meeting.peers = { host: {} };
  const knocked = (await meeting.published()).length;
  FakeSocket.all[0].open();
  await knocksIn(20);
  assert.equal((await meeting.published()).length, knocked);
  meeting.peers = {};
  assert.equal(await knocksIn(1), 1);
});

test("a knock is answered at once, and a crowd's once more in the next second", async (t) => {
  const meeting = meet(t);
  meeting.announce();
  for (let guest = 0; guest < 10; guest++) hear({ peerId: idOf(guest), knock: true });
  assert.equal((await meeting.published()).length, 2);
  await pass(3);
  assert.deepEqual([(await meeting.published()).length, meeting.delivered], [3, []]);
});

test("only so many peers, and so many signals from each, get through in ten seconds", async (t) => {
  const meeting = meet(t);
  for (const signal of [null, 7, {}, { peerId: "__proto__" }, { peerId: idOf("me") }]) hear(signal);
  for (const junk of [null, {}, { tags: [["x", "root"]] }]) FakeSocket.all[0].say("EVENT", "room", junk);
  FakeSocket.all[0].onmessage({ data: "not JSON" });
  assert.equal(meeting.delivered.length, 0);
  for (let each = 0; each < 500; each++) hear({ peerId: idOf("loud") });
  for (let each = 0; each < 500; each++) hear({ peerId: idOf(each) });
  assert.equal(meeting.delivered.length, 100 + 39);
  await pass(10);
  hear({ peerId: idOf("later") });
  assert.equal(meeting.delivered.length, 140);
});

test("a dead relay costs nothing, and what two relays pass on is heard once", async (t) => {
  const meeting = meet(t, {}, ["wss://one", "wss://two", "wss://dead"]);
  const [one, two] = FakeSocket.all;
  two.open();
  meeting.announce();
  assert.deepEqual(await meeting.published(one), await meeting.published(two));
  const event = eventOf({ peerId: idOf(1) });
  for (const socket of [one, two]) socket.say("EVENT", "room", event);
  assert.deepEqual([meeting.delivered.length, relaysReached()], [1, 2]);
  meeting.leave();
  assert.deepEqual([relaysReached(), ...FakeSocket.all.map(({ readyState }) => readyState)], [0, 3, 3, 3]);
});

test("a relay that has gone silent is replaced, and told everything again", async (t) => {
  const meeting = meet(t);
  meeting.announce();
  await meeting.published();
  await pass(17);
  const [old, next] = FakeSocket.all;
  assert.deepEqual([old.readyState, relaysReached()], [FakeSocket.CLOSED, 0]);
  next.open();
  assert.deepEqual(next.sent[0], old.sent[0]);
  assert.equal((await meeting.published(next))[0].content, "here");
});

test("with no relay, each is tried every three seconds for as long as it takes", async (t) => {
  meet(t);
  for (let attempt = 1; attempt < 30; attempt++) {
    FakeSocket.all.at(-1).onclose();
    await pass(3);
    assert.equal(FakeSocket.all.length, attempt + 1);
  }
});

test("a wrong clock hides nothing, and is corrected when a relay refuses it", async (t) => {
  const meeting = meet(t, { passive: true });
  const [first] = FakeSocket.all;
  assert.deepEqual(Object.keys(first.sent[0][2]), ["kinds", "#x", "limit"]);
  await meeting.published();
  const date = "Mon, 01 Jan 2001 00:00:00 GMT";
  t.mock.method(Date, "now", () => 5);
  t.mock.method(globalThis, "fetch", async () => ({ headers: new Map([["Date", date]]) }));
  first.say("OK", "id", false, "invalid: created_at too early");
  assert.equal(relaysReached(), 0);
  await settle();
  await pass(1);
  FakeSocket.all[1].open();
  assert.equal((await meeting.published(FakeSocket.all[1])).at(-1).created_at, Date.parse(date) / 1000);
});

test("a connection that has not joined in ten seconds is closed, and is no route only if it was answered", async (t) => {
  let noRoutes = 0;
  const meeting = meet(t, { onNoRoute: () => noRoutes++ });
  const [joined, unanswered, answered] = [1, 2, 3].map(() => new meeting.Connection({}));
  meeting.peers = { joined };
  await answered.setRemoteDescription({});
  let told = false;
  answered.addEventListener("connectionstatechange", () => (told = true));
  await pass(11);
  const states = [joined, unanswered, answered].map(({ connectionState }) => connectionState);
  assert.deepEqual([states, noRoutes, told], [["new", "closed", "closed"], 1, true]);
});

test("a peer may not flood, open a second channel, send media, or describe itself again", async (t) => {
  const { Connection } = meet(t);
  const misuses = [
    (_connection, channel) => channel.dispatchEvent(new Event("message")),
    (connection) =>
      connection.dispatchEvent(Object.assign(new Event("datachannel"), { channel: new EventTarget() })),
    (connection) => connection.dispatchEvent(new Event("track")),
    (connection) => connection.setRemoteDescription({}),
  ];
  for (const misuse of misuses) {
    const connection = new Connection({});
    const channel = connection.createDataChannel("data");
    await connection.setRemoteDescription({});
    for (let second = 0; second < 2; second++) {
      await pass(1);
      for (let frame = 0; frame < 1000; frame++) channel.dispatchEvent(new Event("message"));
    }
    assert.equal(connection.connectionState, "new");
    misuse(connection, channel);
    assert.equal(connection.connectionState, "closed", String(misuse));
  }
});

test("the room is not left just because the page asks whether to unload", (t) => {
  const add = t.mock.method(globalThis, "addEventListener");
  meet(t);
  assert.deepEqual(
    add.mock.calls.map((call) => call.arguments[0]).filter((type) => type !== "online"),
    ["pagehide"],
  );
  assert.equal(addEventListener, add);
});
