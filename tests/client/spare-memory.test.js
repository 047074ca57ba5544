import "./browser.js";
import assert from "node:assert/strict";
import { test } from "node:test";
import { withSpare } from "../../src/flashdown/web/export/spare-memory.js";

for (const list of ["games", "shared", "invitations"])
  test(`a new table in an emptied localStorage does not wipe the spare copy's ${list}`, () => {
    const merged = withSpare({ [list]: { CDFHJ: "a season" } }, { [list]: { KMNPR: "tonight" } });
    assert.deepEqual(merged[list], { CDFHJ: "a season", KMNPR: "tonight" });
  });
