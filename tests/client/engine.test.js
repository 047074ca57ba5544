import "./browser.js";
import assert from "node:assert/strict";
import { mock, test } from "node:test";
import { Engine } from "../../src/flashdown/web/export/engine.js";

const CUT = { data: { failed: { cause: "cut", error: "no network" } } };

test("what a stopped worker had already sent is not heard", () => {
  const workers = [];
  globalThis.Worker = class {
    constructor() {
      workers.push(this);
    }
    postMessage() {}
    terminate() {}
  };
  navigator.locks = { request: async () => {} };
  document.addEventListener = () => {};
  mock.timers.enable({ apis: ["setTimeout"] });
  mock.method(console, "error", () => {});

  const [engine, changed] = [new Engine({}), mock.fn()];
  engine.start();
  const [stopped] = workers;
  stopped.onmessage(CUT);
  assert.equal(engine.trouble, "cut");

  engine.start();
  engine.changed.listen(changed);
  stopped.onmessage?.(CUT);
  stopped.onerror?.();
  assert.equal(engine.trouble, null);
  assert.equal(changed.mock.callCount(), 0);
});
