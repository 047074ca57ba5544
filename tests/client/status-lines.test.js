import assert from "node:assert/strict";
import { test } from "node:test";
import { statusLines } from "../../src/flashdown/web/state/status-lines.js";

const lines = (mine, words) =>
  Object.values(
    statusLines({ happened: "past", due: { text: "due", mine }, warning: "", hint: "", ...words }),
  );

test("a hint goes above the reader's own prompt, and in place of anyone else's", () => {
  assert.deepEqual(lines(true, { hint: "hint" }), ["hint", "due", "mine"]);
  assert.deepEqual(lines(false, { hint: "hint" }), ["past", "hint", "warning"]);
});

test("a refusal takes the prompt's place", () => {
  assert.deepEqual(lines(true, { warning: "no" }), ["past", "no", "warning"]);
});
