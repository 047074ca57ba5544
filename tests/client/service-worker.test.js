import assert from "node:assert/strict";
import { mock, test } from "node:test";
import { setImmediate as settle } from "node:timers/promises";

const SCOPE = "https://cards.example/";
const registration = { scope: SCOPE, installing: null, waiting: null, update: async () => {} };
const worker = { registration, site: { version: "old", page: "", files: { "web/main.js": "" } } };
Object.assign(globalThis, { self: worker, caches: { match: async () => undefined } });
await import("../../src/flashdown/web/export/service-worker.js");

test("a version that has lost a file gives way only once the update is whole and the tabs are quiet", async () => {
  let now = 0;
  const timers = [];
  mock.method(performance, "now", () => now);
  mock.method(globalThis, "setTimeout", (wake) => timers.push(wake));
  mock.method(globalThis, "fetch", async () => ({ status: 404 }));

  function ask(path) {
    worker.onfetch({ request: { url: SCOPE + path }, respondWith() {}, waitUntil() {} });
    return settle();
  }

  function pass(time) {
    now += time;
    for (const wake of timers.splice(0)) wake();
    return settle();
  }

  const told = [];
  const newer = { postMessage: (message) => told.push(message) };
  registration.installing = newer;
  await ask("web/main.js");
  await pass(5000);
  assert.deepEqual(told, []);

  Object.assign(registration, { installing: null, waiting: newer });
  await ask("favicon.ico");
  await pass(500);
  assert.deepEqual(told, []);

  await pass(1000);
  assert.deepEqual(told, ["take over"]);
});
