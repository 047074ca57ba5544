import "./english.js";
import assert from "node:assert/strict";
import { test } from "node:test";
import { pointsSoFar, readPoints, withPlus } from "../../src/flashdown/web/state/points.js";

test("points may be a sum, in any keyboard's digits", () => {
  const typed = ["0", " 20 + \uff15 ", "+7", "\u200e12", "1400", "٢٠+۹"];
  assert.deepEqual(
    typed.map((each) => readPoints(each, "Cy", 1400)),
    [0, 25, 7, 12, 1400, 29],
  );
});

for (const [typed, words] of [
  [" ", "Cy has no points yet."],
  ["2O", "“2O” is not a score for Cy."],
  ["-5", "“-5” is not a score"],
  ["1.5", "“1.5” is not a score"],
  ["2 0", "“2 0” is not a score"],
  ["20+", "The sum for Cy ends in a plus."],
  ["1400+1", "That is too many for Cy: the whole deck is worth 1400."],
])
  test(`"${typed}" is explained`, () => {
    assert.equal(readPoints(typed, "Cy", 1400).slice(0, words.length), words);
  });

test("a sum that is still being made may be empty or end in one plus", () => {
  assert.deepEqual(
    ["", "20 + "].map((each) => pointsSoFar(each, "Cy", 1400)),
    [0, 20],
  );
  assert.deepEqual(["", "20", "20+"].map(withPlus), ["", "20+", "20+"]);
});
