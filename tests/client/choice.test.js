import assert from "node:assert/strict";
import { test } from "node:test";
import { Choice } from "../../src/flashdown/web/state/choice.js";

const LEGAL = [
  "play r1",
  ...["red", "blue"].flatMap((color) => [1, 2].map((seat) => `play wild ${color} at ${seat}`)),
];

function table() {
  const [sent, play] = [[], { turn: 4, legal: LEGAL }];
  return {
    sent,
    play,
    choice: new Choice({ view: { scene: { play } }, act: (action) => sent.push(action) > 0 }),
  };
}

test("a card with one way to play it is sent at once, and one with none is left to the server", () => {
  const { choice, sent } = table();
  assert.deepEqual([choice.begin("r1"), choice.begin("g2"), choice.question], [true, false, null]);
  assert.deepEqual(sent, ["play r1", "play g2"]);
});

test("the colour is asked for, and then the victim", () => {
  const { choice, sent } = table();
  choice.begin("wild");
  assert.deepEqual(choice.question, { card: "wild", topic: "color", answers: ["red", "blue"] });
  choice.answer("color", "blue");
  assert.deepEqual([choice.question, sent], [{ card: "wild", topic: "target", answers: ["1", "2"] }, []]);
  choice.answer("target", "2");
  assert.deepEqual([choice.question, sent], [null, ["play wild blue at 2"]]);
});

for (const [when, end] of Object.entries({
  "it is cancelled": ({ choice }) => choice.cancel(),
  "the turn ends": ({ play }) => play.turn++,
  "the card no longer fits": ({ play }) => Object.assign(play, { legal: [] }),
}))
  test(`a choice ends when ${when}`, () => {
    const made = table();
    made.choice.begin("wild");
    end(made);
    assert.deepEqual([made.choice.question, made.sent], [null, []]);
  });
