import "./english.js";
import assert from "node:assert/strict";
import { test } from "node:test";
import { readCard, readPlays } from "../../src/flashdown/web/connection/notation.js";
import { cardFace } from "../../src/flashdown/web/parts/art/card.js";
import { cardName } from "../../src/flashdown/web/text/phrases.js";

for (const [card, color, symbol, stake, name] of [
  ["r7", "red", "7", 0, "red 7"],
  ["y0", "yellow", "0", 0, "yellow 0"],
  ["b5x2", "blue", "5", 2, "blue 5 (duel for 2)"],
  ["g-reverse", "green", "reverse", 0, "green Reverse"],
  ["wild", null, "wild", 0, "Wild"],
])
  test(`${card} is read and named`, () => {
    assert.deepEqual(readCard(card), { color, symbol, stake });
    assert.equal(cardName(card), name);
  });

test("only plays are read from the legal moves, each with its choices", () => {
  const plays = readPlays(["draw", "play r7 at 2", "uno", "play wild-showdown red at 1 for 3"]);
  assert.deepEqual(
    plays.map(({ card, color, target, stake }) => [card, color, target, stake]),
    [
      ["r7", undefined, "2", undefined],
      ["wild-showdown", "red", "1", "3"],
    ],
  );
});

test("a card with no drawing gets a plain face with its name", () => {
  assert.equal(cardFace("r-new").textContent, "new");
});
