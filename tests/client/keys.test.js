import assert from "node:assert/strict";
import { test } from "node:test";
import { keyName } from "../../src/flashdown/web/parts/input/keys.js";

test("a keyboard with no Latin letters has each shortcut where an English one has it", () => {
  assert.equal(keyName({ key: "г", code: "KeyU" }), "U");
  assert.equal(keyName({ key: "لا", code: "KeyB" }), "B");
  assert.equal(keyName({ key: "١", code: "Digit1" }), "1");
});

test("a Latin keyboard's letters go by what is printed on them", () => {
  assert.equal(keyName({ key: "a", code: "KeyQ" }), "a");
  assert.equal(keyName({ key: ",", code: "KeyM" }), ",");
  assert.equal(keyName({ key: "Escape", code: "Escape" }), "Escape");
});
