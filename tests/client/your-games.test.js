import "./browser.js";
import assert from "node:assert/strict";
import { test } from "node:test";
import { useLocalHost } from "../../src/flashdown/web/connection/api.js";
import { setup } from "../../src/flashdown/web/connection/setup.js";
import { remember } from "../../src/flashdown/web/state/memory.js";
import { eraseGame, isWanted, removeGame } from "../../src/flashdown/web/state/your-games.js";

test("a table is wanted until the last of its lines has been erased", () => {
  useLocalHost({});
  setup.deletedFor = 60_000;
  const season = { code: "CDFHJ", name: "Sundays", at: Date.now(), players: [] };
  remember("games", { CDFHJ: { ...season, kind: "table" }, "CDFHJ.screen": { ...season, kind: "screen" } });
  eraseGame("CDFHJ.screen");
  assert.equal(isWanted("CDFHJ"), true);
  removeGame("CDFHJ");
  assert.equal(isWanted("CDFHJ"), true);
  eraseGame("CDFHJ");
  assert.equal(isWanted("CDFHJ"), false);
});
