import assert from "node:assert/strict";
import { mock, test } from "node:test";
import { Offline } from "../../src/flashdown/web/export/offline.js";

test("a page that a newer version takes over is reloaded only once it has left its friends", async () => {
  const active = {
    postMessage(_, [port]) {
      port.postMessage({ current: false, whole: true });
      port.close();
    },
  };
  const serviceWorker = { register: async () => ({ active, update: async () => {} }) };
  const [reload, addEventListener] = [mock.fn(), () => {}];
  Object.defineProperty(globalThis, "navigator", { value: { serviceWorker } });
  Object.assign(globalThis, { location: { reload }, document: { addEventListener }, addEventListener });
  mock.method(globalThis, "setInterval", () => 0);

  const offline = new Offline();
  offline.setWithFriends(true);
  offline.keep();
  await offline.look();
  await serviceWorker.oncontrollerchange();
  assert.equal(reload.mock.callCount(), 0);
  offline.setWithFriends(false);
  assert.equal(reload.mock.callCount(), 1);
});
