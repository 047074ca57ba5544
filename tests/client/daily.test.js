import "./browser.js";
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { beforeEach, test } from "node:test";
import { textToShare } from "../../src/flashdown/web/parts/daily/result.js";
import { resultOn, streakOn } from "../../src/flashdown/web/state/daily.js";
import { remember } from "../../src/flashdown/web/state/memory.js";
import { loadRecord, noteResult, recordAsText, results } from "../../src/flashdown/web/state/record.js";
import { loadText } from "../../src/flashdown/web/text/text.js";

await loadText();
beforeEach(() => remember("record", []));

const DAY = "2027-03-01";

/** The person has seat 0, and `out` is the seat that won. */
function finish(code, daily, out, history = []) {
  const players = [{ id: 1 }, { id: 2 }];
  const score = { out, winners: [out], gained: [30, 30] };
  const sheet = { players, score, hands: [["r1", "r2"], []], summary: { reflexes: [] } };
  const [settings, season] = [{ rules: { edition: "flash" } }, { number: 1, matches: 1, played: 1 }];
  noteResult({ history, scene: { you: 1 }, room: { code, sheet, settings, season, daily } });
}

const race = (loser, ...times) => ({ type: "raced", seat: loser, times: [...times.entries()] });

test("the pictures are of one's own moves, eight to a row", () => {
  finish("CDFHJ", DAY, 1, [
    ...Array(5).fill({ type: "played", seat: 0 }),
    { type: "played", seat: 1 },
    { type: "took", seat: 0, cause: "choice" },
    race(1, 300, null),
    { type: "took", seat: 1, cause: "slap" },
    race(0, 500, 400),
    { type: "took", seat: 0, cause: "slap" },
  ]);
  assert.deepEqual(textToShare(DAY, resultOn(DAY)).split("\n"), [
    "Flashdown 2027-03-01 · Flash",
    "🟩🟩🟩🟩🟩⬜⚡💥",
    "🏁",
    "lost, with 2 cards left",
    "🔥 1 day in a row",
  ]);
});

test("a repeat does not count again", () => {
  finish("CDFHJ", DAY, 1);
  finish("KMNPQ", DAY, 0);
  assert.deepEqual([results().length, resultOn(DAY).won], [1, false]);
});

test("the deal's result stands when the match is played on to another end", () => {
  finish("CDFHJ", DAY, 0);
  finish("CDFHJ", undefined, 1);
  assert.deepEqual([resultOn(DAY).won, resultOn(DAY).deal.won], [false, true]);
});

test("a streak crosses a month's end, waits for today's deal, and ends with a missed day", () => {
  for (const date of ["2027-02-25", "2027-02-27", "2027-02-28", DAY]) finish(date, date, 1);
  assert.deepEqual([DAY, "2027-03-02", "2027-03-03"].map(streakOn), [3, 3, 0]);
});

test("a result that was stored before there were pictures can still be shared", () => {
  loadRecord(readFileSync(new URL("../records/stored/own-record-1.json", import.meta.url), "utf8"));
  assert.match(
    textToShare("2026-12-02", resultOn("2026-12-02")),
    /^Flashdown 2026-12-02 · \w+\n(👑|🏁)\n🔥 1 day/,
  );
});

test("the pictures go through a file, even of a very long round, and bad ones are refused", () => {
  finish("CDFHJ", DAY, 0, Array(200).fill({ type: "played", seat: 0 }));
  const [{ deal }, text] = [resultOn(DAY), recordAsText()];
  remember("record", []);
  assert.equal(loadRecord(text.replace("ppp", "p<p")), "damaged");
  assert.equal(loadRecord(text), 1);
  assert.deepEqual(resultOn(DAY).deal, deal);
});
