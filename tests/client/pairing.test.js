import "./browser.js";
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { setup } from "../../src/flashdown/web/connection/setup.js";
import * as codes from "../../src/flashdown/web/export/friends/pairing-code.js";
import { HostEnd, TvEnd } from "../../src/flashdown/web/export/friends/pairing-ends.js";

const LINK = "https://cards.example/#the-secret";
setup.pictures = Array.from({ length: 1000 }, (_, place) => `animal ${place}`); // Too many to match by chance.

/** Rooms in memory, and a clock that moves only when it is told to. */
function network(t, { trouble = "no_host", seenAs = (peer) => peer, alter = (message) => message } = {}) {
  let now = 0;
  const timers = new Set();
  t.mock.method(globalThis, "setTimeout", (run, delay) => {
    const timer = { run, at: now + delay };
    timers.add(timer);
    return timer;
  });
  t.mock.method(globalThis, "clearTimeout", (timer) => timers.delete(timer));
  const [members, sent, work] = [new Map(), [], []];
  const later = (job) => work.push(new Promise(setImmediate).then(job));
  const enter = (own) => async (code, _passive, listener, until) => {
    const others = () => [...members].filter(([peer, other]) => peer !== own && other.code === code);
    for (const [peer, other] of others())
      later(() => Promise.all([other.listener.joined?.(own), listener.joined?.(peer)]));
    members.set(own, { code, listener });
    until.addEventListener("abort", () => {
      members.delete(own);
      for (const [, other] of others()) later(() => other.listener.left(own));
    });
    return {
      send(peer, message) {
        sent.push({ from: own, to: peer, ...message });
        later(() => members.get(peer)?.listener.heard(own, alter(message)));
      },
      fingerprints: (peer) => ({ own, theirs: seenAs(peer) }),
      trouble: () => trouble,
    };
  };
  async function settle() {
    later(() => {});
    while (work.length) await work.shift();
  }
  return {
    members,
    sent,
    settle,
    enter,
    host: () => new HostEnd(enter("host")),
    async tv(code, name = "tv") {
      const end = new TvEnd(enter(name), code);
      await settle();
      return end;
    },
    async pass(seconds) {
      for (let second = 0; second < seconds; second++) {
        await settle();
        now += 1000;
        for (const timer of [...timers]) if (timer.at <= now && timers.delete(timer)) timer.run();
      }
      await settle();
    },
  };
}

async function meet(t, how) {
  const net = network(t, how);
  const host = net.host();
  return { net, host, tv: await net.tv(host.code) };
}

const linksSent = (net) => net.sent.filter(({ link }) => link).map(({ to }) => to);

test("a code has a table's letters, and is read whatever its case, spaces and dashes", () => {
  const names = readFileSync(new URL("../../src/flashdown/table/names.py", import.meta.url), "utf8");
  const used = new Set(Array.from({ length: 500 }, codes.newCode).join(""));
  assert.deepEqual(used, new Set(/CODE_LETTERS: Final = "(\w+)"/.exec(names)[1]));
  for (const typed of ["CDF347", " cdf 347 ", "cd-f3–47\u200b"])
    assert.equal(codes.readCode(typed), "CDF347");
  for (const typed of ["", "CDF34", "CDF3477", "CDF340"]) assert.equal(codes.readCode(typed), null);
});

test("the link is sent once, and only when the pictures are said to match", async (t) => {
  const net = network(t);
  const host = net.host();
  host.invite(LINK);
  const tv = await net.tv(host.code);
  assert.deepEqual([host.state, tv.state, host.pictures.length], ["comparing", "comparing", 4]);
  assert.deepEqual(tv.pictures, host.pictures);
  assert.deepEqual(linksSent(net), []);
  host.invite(LINK);
  host.invite(LINK);
  await net.settle();
  assert.deepEqual([host.state, tv.state, tv.link], ["added", "added", LINK]);
  assert.deepEqual([linksSent(net), net.members.size], [["tv"], 0]);
});

test("the hosting browser's nonce is hidden until the TV has given its own", async (t) => {
  const { net, host } = await meet(t);
  const firstWith = (text) => net.sent.findIndex((message) => JSON.stringify(message).includes(text));
  assert.deepEqual([firstWith("commitment"), firstWith("nonce"), firstWith(host.nonce)], [0, 1, 2]);
});

for (const end of ["host", "tv"]) {
  test(`the pictures differ if someone else's connection stands in for the ${end}'s`, async (t) => {
    const { host, tv } = await meet(t, { seenAs: (peer) => (peer === end ? "middle" : peer) });
    assert.deepEqual([host.state, tv.state], ["comparing", "comparing"]);
    assert.notDeepEqual(tv.pictures, host.pictures);
  });
}

test("the pictures differ if the TV's nonce is changed on its way", async (t) => {
  const { host, tv } = await meet(t, { alter: (message) => (message.nonce ? { nonce: "other" } : message) });
  assert.notDeepEqual(tv.pictures, host.pictures);
});

test("a TV shows no pictures for a nonce that was not the one promised", async (t) => {
  const { tv } = await meet(t, { alter: (message) => (message.reveal ? { reveal: "other" } : message) });
  assert.deepEqual([tv.state, tv.pictures], ["lost", []]);
});

test("a TV takes no link before it has shown pictures", async (t) => {
  const { net, tv } = await meet(t, { alter: (message) => (message.reveal ? { link: LINK } : message) });
  await net.pass(20);
  assert.deepEqual([tv.state, tv.link], ["lost", ""]);
});

test("a second TV is turned away, and neither it nor a second nonce changes the pictures", async (t) => {
  const { net, host, tv } = await meet(t);
  const second = await net.tv(host.code, "second");
  for (const message of [{ nonce: "again" }, { thanks: true }, null, 7]) tv.send(message);
  await net.settle();
  assert.deepEqual([second.state, host.state, host.pictures], ["taken", "comparing", tv.pictures]);
  host.invite(LINK);
  assert.deepEqual(linksSent(net), ["tv"]);
});

const ENDINGS = {
  "the pictures differ": [({ host }) => host.end("refused"), "refused", "lost"],
  "the dialog closes": [({ host }) => host.end("cancelled"), "cancelled", "lost"],
  "the TV cancels": [({ tv }) => tv.end("cancelled"), "lost", "cancelled"],
  "nobody answers": [({ net }) => net.pass(300), "expired", "lost"],
};
for (const [name, [happen, ...states]] of Object.entries(ENDINGS)) {
  test(`a code is dead once ${name}`, async (t) => {
    const met = await meet(t);
    const { net, host, tv } = met;
    await happen(met);
    await net.settle();
    host.invite(LINK);
    const next = await net.tv(host.code, "next");
    await net.pass(20);
    assert.deepEqual([host.state, tv.state, next.state, linksSent(net)], [...states, "no_host", []]);
  });
}

test("an unused code lasts five minutes", async (t) => {
  const net = network(t);
  const host = net.host();
  await net.pass(299);
  assert.equal(host.state, "waiting");
  await net.pass(1);
  assert.deepEqual([host.state, net.members.size], ["expired", 0]);
});

for (const trouble of ["no_relay", "no_host", "no_route"]) {
  test(`a TV says ${trouble} within 20 seconds`, async (t) => {
    const net = network(t, { trouble });
    const tv = await net.tv("CDF347");
    await net.pass(19);
    assert.deepEqual([tv.state, net.members.size], [trouble, 0]);
  });
}

test("the hosting browser says that it has no relay, or no script to reach one", async (t) => {
  const net = network(t, { trouble: "no_relay" });
  const hosts = [net.host(), new HostEnd(() => Promise.reject(new TypeError("Failed to fetch")))];
  await net.pass(19);
  for (const host of hosts) assert.equal(host.state, "no_relay");
});
