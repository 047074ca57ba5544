import "./browser.js";
import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import { remember } from "../../src/flashdown/web/state/memory.js";
import { followHelp, isOn, turn } from "../../src/flashdown/web/state/preferences.js";

const seats = [{}, { help: "child" }, { help: "unhurried" }];

function easyFor(scene, room = {}) {
  followHelp(scene && { scene, room: { code: "CDFHJ", seats, ...room } });
  return isOn("easy");
}

beforeEach(() => {
  remember("easy", false);
  remember("easyOffAt", undefined);
});

test("a child's help turns the easy view on for her alone, and only at the table", () => {
  const scenes = [{ seat: 0 }, { seat: 2 }, { seat: null }, { seat: 1 }, null];
  assert.deepEqual(
    scenes.map((scene) => easyFor(scene)),
    [false, false, false, true, false],
  );
});

test("her own switch wins at that table, and leaves the browser's choice as it was", () => {
  remember("easy", true);
  easyFor({ seat: 1 });
  turn("easy", false);
  assert.deepEqual(
    [easyFor({ seat: 1 }), easyFor({ seat: 1 }, { code: "KMPRT" }), easyFor(null)],
    [false, true, true],
  );
});

test("a passed screen follows whoever is to have it, and stays as it is in between", () => {
  const scenes = [{ seat: null, cover: 1 }, { seat: 1 }, { seat: null }, { seat: null, cover: 0 }];
  assert.deepEqual(
    scenes.map((scene) => easyFor(scene, { passed: true })),
    [true, true, true, false],
  );
});
