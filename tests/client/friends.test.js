import "./browser.js";
import assert from "node:assert/strict";
import { test } from "node:test";
import { Guest } from "../../src/flashdown/web/export/friends/guest.js";
import { Hosting } from "../../src/flashdown/web/export/friends/hosting.js";
import * as invitations from "../../src/flashdown/web/export/friends/invitation.js";
import { newKeyPair } from "../../src/flashdown/web/export/friends/keys.js";
import { prove } from "../../src/flashdown/web/export/friends/proof.js";
import { connect, eventually, FakeNetwork, pass, settle } from "./fake-network.js";

const [HELLO, STATE] = ['{"type":"hello","token":"mine"}', '{"type":"state"}'];
let tables = 0;

function lifeOf(t) {
  const life = new AbortController();
  t.after(() => life.abort());
  return life;
}

async function host(t, code = `TABLE${tables++}`) {
  await invitations.shareTable(code);
  const [network, ports, life] = [new FakeNetwork("host"), [], lifeOf(t)];
  function openPort(peer) {
    const port = { peer, heard: [], close() {}, postMessage: (text) => port.heard.push(text) };
    port.say = (data) => port.onmessage?.({ data });
    ports.push(port);
    return port;
  }
  return { hosting: new Hosting(code, openPort, life.signal, network), network, ports, life };
}

/** It says hello on each socket that opens, as a session does. */
function visit(t, invitation, id = "guest") {
  const network = new FakeNetwork(id);
  const page = { guest: new Guest(invitation, lifeOf(t).signal, network), network, heard: [], losses: 0 };
  page.open = () => {
    const socket = page.guest.openSocket();
    socket.onopen = () => socket.send(HELLO);
    if (socket.readyState === WebSocket.OPEN) socket.onopen();
    socket.onmessage = ({ data }) => page.heard.push(data);
    socket.onclose = () => page.losses++;
    page.socket = socket;
  };
  page.open();
  return page;
}

async function join(t, table, id = "guest") {
  const page = visit(t, table.hosting.invitation, id);
  [page.hostEnd, page.end] = await connect(table.network, page.network);
  await eventually(() => (page.port = table.ports.find(({ peer }) => peer === id)));
  return page;
}

/** A peer that follows no rules, past the handshake. */
async function intrude(table, id = "stranger") {
  const [, end] = await connect(table.network, { id });
  await end.send({ challenge: "any" });
  await eventually(() => end.heard.length || end.closed);
  return end;
}

test("a link holds 128 bits of secret, reads back, and is refused when cut short", async (t) => {
  const { link, invitation } = (await host(t)).hosting;
  assert.equal(Buffer.from(invitation.secret, "base64url").length, 16);
  for (const text of [link, new URL(link).hash, ` ${link}. `])
    assert.deepEqual(invitations.readInvitation(text), invitation);
  for (const text of [link.slice(0, -1), `${link}x`, "#CDF34", ""])
    assert.equal(invitations.readInvitation(text), null);
});

test("the link is the same after a reload, and another table's shares nothing with it", async (t) => {
  const { invitation } = (await host(t)).hosting;
  assert.deepEqual((await host(t, invitation.code)).hosting.invitation, invitation);
  const other = (await host(t)).hosting.invitation;
  assert.notEqual(other.secret, invitation.secret);
  assert.notEqual(other.fingerprint, invitation.fingerprint);
});

test("a guest and the table talk until the table closes the socket", async (t) => {
  const table = await host(t);
  table.hosting.owner = "Ann";
  const page = await join(t, table);
  assert.deepEqual([page.guest.state, page.guest.owner, page.port.heard], ["connected", "Ann", [HELLO]]);
  table.hosting.owner = "Bo";
  for (const text of [STATE, null]) page.port.say(text);
  await settle();
  assert.deepEqual([page.heard, page.losses, page.guest.owner], [[STATE], 1, "Bo"]);
});

test("what was on its way to an old socket does not reach the next", async (t) => {
  const table = await host(t);
  const page = await join(t, table);
  page.port.say("stale");
  page.open();
  await settle();
  table.ports[1].say(STATE);
  await settle();
  assert.deepEqual([page.heard, page.port.heard, table.ports[1].heard], [[STATE], [HELLO, null], [HELLO]]);
});

test("a slow update is not overtaken", async (t) => {
  const page = await join(t, await host(t));
  const large = "x".repeat(400_000);
  page.hostEnd.delay = ({ text }) => text === large && settle();
  for (const text of [large, STATE]) page.port.say(text);
  await eventually(() => page.heard.length === 2);
  assert.deepEqual(page.heard, [large, STATE]);
});

async function passOn(table, challenge) {
  const [, end] = await connect(table.network, { id: "liar" });
  await end.send({ challenge });
  await eventually(() => end.heard.length);
  return [end.heard[0].proof, end];
}

const FALSE_PROOFS = {
  "its own key": async (_table, challenge, end) => prove(await newKeyPair(), challenge, end),
  "the host's key, and its own signature": async (table, challenge, end) => {
    const { publicKey } = invitations.recallSharing(table.hosting.invitation.code);
    return prove({ ...(await newKeyPair()), publicKey }, challenge, end);
  },
  "the host's answer to the same challenge": async (table, challenge) => (await passOn(table, challenge))[0],
  "the host's answer, with the true certificates listed before its own": async (table, challenge, end) => {
    const [hostEnd, toHost] = await connect(table.network, { id: "liar" });
    toHost.localDescription.sdp = end.remoteDescription.sdp + toHost.localDescription.sdp;
    end.localDescription.sdp = hostEnd.localDescription.sdp + end.localDescription.sdp;
    await toHost.send({ challenge });
    await eventually(() => toHost.heard.length);
    return toHost.heard[0].proof;
  },
  "the host's answer to another challenge": (table, _challenge, end) =>
    prove(invitations.recallSharing(table.hosting.invitation.code), "earlier", end),
  nonsense: () => ({ publicKey: 7 }),
};

for (const [what, forge] of Object.entries(FALSE_PROOFS))
  test(`a false host with ${what} is told nothing, and keeps nobody from the true one`, async (t) => {
    const table = await host(t);
    const page = visit(t, table.hosting.invitation);
    await pass(15);
    const [liar] = await connect({ id: "liar" }, page.network);
    await liar.send({ proof: await forge(table, liar.heard[0].challenge, liar), client: "ours" });
    await eventually(() => page.guest.state !== "no_host");
    assert.equal(page.guest.state, "wrong_host");
    await connect(table.network, page.network);
    await eventually(() => table.ports.length);
    for (const frame of [{ socket: 1, text: STATE }, { secret: "theirs" }, { owner: "Eve" }])
      await liar.send(frame);
    await pass(11);
    assert.deepEqual(liar.heard.flatMap(Object.keys), ["challenge"]);
    assert.deepEqual([liar.closed, page.guest.state, page.guest.owner], [true, "connected", ""]);
    assert.deepEqual([page.heard, page.guest.link], [[], table.hosting.link]);
  });

test("a peer that takes the host's id inherits none of its trust", async (t) => {
  const page = await join(t, await host(t));
  const [liar] = await connect({ id: "host" }, page.network);
  page.open();
  await pass(1);
  assert.deepEqual([liar.heard.flatMap(Object.keys), page.losses], [["challenge"], 1]);
});

test("a host of another version is sent nothing of the table's", async (t) => {
  const table = await host(t);
  const page = visit(t, table.hosting.invitation);
  const [end] = await connect({ id: "host" }, page.network);
  const keys = invitations.recallSharing(table.hosting.invitation.code);
  await end.send({ proof: await prove(keys, end.heard[0].challenge, end), client: "newer" });
  await eventually(() => page.guest.state !== "connecting");
  assert.deepEqual([page.guest.state, page.socket.readyState], ["other_version", WebSocket.CONNECTING]);
});

test("a changed link goes only to those at the table, who play on", async (t) => {
  const table = await host(t);
  const [old, oldRoom] = [table.hosting.invitation, table.network.room];
  const pages = [];
  for (const id of ["player", "removed", "unnamed", "gone"]) pages.push(await join(t, table, id));
  const [player, removed, unnamed, gone] = pages;
  for (const page of [player, removed, gone]) page.port.say(STATE);
  removed.port.say('{"type":"goodbye","reason":"removed"}');
  unnamed.port.say('{"type":"greeting"}');
  gone.socket.close(); // The table could remove it now, and have no socket to say so on.
  await settle();
  table.hosting.changeLink();
  player.port.say("next");
  await pass(5);
  assert.deepEqual(
    [player.guest.link, player.heard, player.losses],
    [table.hosting.link, [STATE, "next"], 0],
  );
  for (const { guest, end } of [removed, unnamed, gone])
    assert.deepEqual([guest.link, end.closed], [invitations.linkOf(old), true]);
  assert.notEqual(table.hosting.invitation.secret, old.secret);
  assert.ok(oldRoom.options.listenUntil.aborted);
  assert.ok((await connect({ id: "host", room: oldRoom }, { id: "late" }))[1].closed);

  player.end.close();
  await settle();
  const { secret } = table.hosting.invitation;
  assert.deepEqual(
    [player.network.room.name, table.network.room.name, oldRoom.hasLeft],
    [secret, secret, true],
  );
  assert.equal(visit(t, old).guest.link, table.hosting.link, "the old link, opened again on that phone");
  assert.equal((await host(t, old.code)).hosting.link, table.hosting.link, "after a reload");
});

for (const [name, first, second] of [
  ["an old link, opened after the new one, does not take its place", "now", "old"],
  ["a guest who slept through a change of link gets in by the new one", "old", "now"],
])
  test(name, async (t) => {
    const table = await host(t);
    const links = { old: table.hosting.invitation };
    table.hosting.changeLink();
    links.now = table.hosting.invitation;
    invitations.confirmInvitation(links[first]);
    invitations.rememberInvitation(links[second]);
    const page = visit(t, invitations.recallInvitation(links.now.code)); // From Your games.
    await settle();
    const roomOf = ({ secret }) => page.network.rooms.find((room) => room.name === secret);
    await connect(table.network, { id: "guest", room: roomOf(links.now) });
    await eventually(() => table.ports.length);
    assert.deepEqual([page.guest.link, roomOf(links.old).hasLeft], [table.hosting.link, true]);
    assert.deepEqual(invitations.recallInvitation(links.now.code), links.now);
    assert.deepEqual(invitations.untriedSecrets(links.now.code), []);
  });

test("a peer that breaks the rules is hung up on, and the others play on", async (t) => {
  const table = await host(t);
  const page = await join(t, table);
  const reopenings = Array.from({ length: 6 }, (_, socket) => ({ socket: socket + 1, text: HELLO }));
  for (const frames of [[null], ["text"], [{ challenge: "again" }], [{ socket: "1" }], reopenings]) {
    const end = await intrude(table);
    for (const frame of frames) await end.send(frame);
    await settle();
    assert.ok(end.closed, JSON.stringify(frames));
  }
  assert.deepEqual(
    table.ports.filter(({ heard }) => heard.at(-1) !== null),
    [page.port],
  );
});

test("a guest that does not read is dropped before much waits for it", async (t) => {
  const page = await join(t, await host(t));
  page.hostEnd.delay = () => new Promise(() => {});
  let sent = 0;
  for (; !page.hostEnd.closed && sent < 1000; sent++) page.port.say("x".repeat(1024));
  assert.ok(sent > 200 && sent < 260, `${sent} kB`);
  assert.equal(page.port.heard.at(-1), null);
});

test("idle peers give way to newcomers, and players never do", async (t) => {
  const table = await host(t);
  const page = await join(t, table);
  page.port.say(STATE);
  for (let each = 0; each < 80; each++) await intrude(table, `idler ${each}`);
  const late = await join(t, table, "late");
  assert.deepEqual([table.network.room.ends.size, page.end.closed, late.end.closed], [64, false, false]);
});

test("a silent host is waited for on the same connection, which needs no relay", async (t) => {
  const table = await host(t);
  const page = await join(t, table);
  page.network.relays = 0;
  await pass(30);
  assert.deepEqual([page.guest.state, page.network.room.options.isSeeking()], ["connected", false]);
  page.hostEnd.cut = true;
  await pass(3);
  assert.deepEqual([page.guest.state, page.losses], ["connecting", 1]);
  assert.ok(page.network.room.options.isSeeking());
  page.open();
  page.hostEnd.cut = false;
  await pass(1);
  assert.deepEqual([page.guest.state, table.ports[1].heard], ["connected", [HELLO]]);
});

test("a connection is given up when its peer is silent on it and heard through a relay", async (t) => {
  const table = await host(t);
  const page = await join(t, table);
  function signal() {
    table.network.room.options.onSignal("guest");
    page.network.room.options.onSignal("host");
    return [page.hostEnd.closed, page.end.closed];
  }
  await pass(5);
  assert.deepEqual(signal(), [false, false]);
  page.hostEnd.cut = page.end.cut = true;
  await pass(3);
  assert.deepEqual(signal(), [true, true]);
});

test("within 20 seconds a guest knows what is wrong, and it recovers from each", async (t) => {
  const table = await host(t);
  const page = visit(t, table.hosting.invitation);
  const states = [];
  page.guest.changed.listen(() => states.push(page.guest.state));
  page.network.relays = 0;
  await pass(19);
  assert.deepEqual(states, ["no_relay"]);
  page.network.relays = 1;
  await pass(1);
  for (let attempt = 0; attempt < 3; attempt++) {
    page.network.room.options.onNoRoute();
    await pass(20);
  }
  await connect(table.network, page.network);
  await eventually(() => table.ports.length);
  table.life.abort();
  await pass(19);
  assert.deepEqual(states, ["no_relay", "no_host", "no_route", "connected", "connecting", "no_host"]);
});

test("the host says when it has no relay", async (t) => {
  const { hosting, network } = await host(t);
  const states = [];
  hosting.changed.listen(() => states.push(hosting.state));
  for (const relays of [1, 0, 1]) {
    network.relays = relays;
    await pass(19);
  }
  assert.deepEqual(states, ["open", "connecting", "no_relay", "open"]);
});

test("a room is joined again after a failure to load, or when the browser brings the page back", async (t) => {
  const { network } = await host(t);
  const { joinRoom } = network;
  await settle();
  network.joinRoom = () => Promise.reject(new Error("offline"));
  await network.room.leave();
  await pass(6);
  network.joinRoom = joinRoom;
  await pass(6);
  assert.deepEqual(
    network.rooms.map(({ hasLeft }) => hasLeft),
    [true, false],
  );
});
