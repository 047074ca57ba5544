import "./browser.js";
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { remember } from "../../src/flashdown/web/state/memory.js";
import {
  bestReaction,
  loadRecord,
  noteResult,
  recordAsText,
  results,
} from "../../src/flashdown/web/state/record.js";

const STORED = readFileSync(new URL("../records/stored/own-record-1.json", import.meta.url), "utf8");

function viewOf([number, matches, played, daily], reflexes = [], totals = [9]) {
  const players = [{ id: 1 }];
  const sheet = { players, score: { winners: [0], totals, out: 0, gained: totals }, summary: { reflexes } };
  const [settings, season] = [{ rules: { edition: "flash" } }, { number, matches, played }];
  return {
    history: [],
    scene: { you: 1, seat: 0 },
    room: { code: "CDFHJ", sheet, seats: players, settings, season, daily },
  };
}

/** Each sheet is a season's number, its matches, all matches, and perhaps a deal's date. */
function noted(earlier, ...sheets) {
  remember("record", earlier);
  for (const sheet of sheets) noteResult(viewOf(sheet));
  return results();
}

test("the deal of the day stays one, and one match, when it is played on to 500", () => {
  assert.deepEqual(
    noted([], [1, 1, 1, "2027-03-05"], [1, 1, 1]).map(({ daily }) => daily),
    ["2027-03-05"],
  );
});

test("each match is noted once though a new season is undone and begun again", () => {
  assert.equal(noted([], [1, 1, 1], [2, 1, 2], [1, 2, 2], [2, 1, 3]).length, 3);
});

test("a match that was on its sheet at an upgrade is noted once", () => {
  const earlier = [{ id: "CDFHJ 2 1", at: 1, edition: "flash", won: true }];
  assert.equal(noted(earlier, [2, 1, 1], [2, 1, 1], [2, 2, 2], [2, 1, 3]).length, 3);
});

test("a stored file is added once, and saved as it was", () => {
  remember("record", []);
  remember("best", undefined);
  assert.deepEqual([loadRecord(STORED), loadRecord(STORED)], [5, 0]);
  assert.deepEqual(JSON.parse(recordAsText()), JSON.parse(STORED));
});

test("a bad file is named for what it is, and changes nothing", () => {
  remember("record", []);
  const files = [
    "[1]",
    "null",
    STORED.slice(0, 200),
    STORED.replace("false", '"no"'),
    STORED.replace('"version": 1', '"version": 2'),
  ];
  assert.deepEqual(files.map(loadRecord), ["other", "other", "damaged", "damaged", "newer"]);
  assert.deepEqual(results(), []);
});

test("the best reaction is new on the sheet that set it, even after a reload", () => {
  remember("best", undefined);
  const after = (best, total) => bestReaction(viewOf([1, 1, 1], [{ best }], [total]));
  assert.deepEqual(
    [after(300, 1), after(300, 1), after(400, 2), after(250, 3)],
    [
      { time: 300, isNew: true },
      { time: 300, isNew: true },
      { time: 300, isNew: false },
      { time: 250, isNew: true },
    ],
  );
});
