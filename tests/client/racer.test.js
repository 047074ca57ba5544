import "./browser.js";
import assert from "node:assert/strict";
import { test } from "node:test";
import { setup } from "../../src/flashdown/web/connection/setup.js";
import { Racer } from "../../src/flashdown/web/state/racer.js";
import { Signal } from "../../src/flashdown/web/state/signal.js";

const races = { duel: { falseStarts: true }, slap: { falseStarts: false } };
Object.assign(setup, { deafAfterWaitBegins: 300, earlySlapLock: 500, races });

/** A race whose wait began at 0. */
function waiting(kind, mock) {
  const [sent, race] = [[], { kind, stage: "waiting", since: 0, racers: [0, 1], pressed: [] }];
  const view = { room: {}, scene: { seat: 0, play: { turn: 7, timers: { race } } }, local: (time) => time };
  const session = { view, cued: new Signal(), changed: new Signal(), send: (hit) => sent.push(hit) > 0 };
  const cue = (drawnAt) => {
    mock.method(performance, "now", () => drawnAt);
    window.requestAnimationFrame = (draw) => draw();
    race.stage = "cued";
    session.cued.emit({ turn: 7, token: 9 });
  };
  mock.method(window, "setTimeout", () => {});
  return { racer: new Racer(session, new AbortController().signal), sent, race, cue };
}

test("only the first press counts, timed from the cue's frame", ({ mock }) => {
  const { racer, sent, cue } = waiting("duel", mock);
  cue(2000);
  racer.press(2240.4);
  racer.press(2300);
  assert.deepEqual(sent, [{ type: "hit", turn: 7, token: 9, claimed: 240 }]);
});

test("an early paddle is a false start, but not in the first moment", ({ mock }) => {
  const { racer, sent } = waiting("duel", mock);
  racer.press(299);
  assert.deepEqual(sent, []);
  racer.press(300);
  assert.deepEqual(sent, [{ type: "hit", turn: 7 }]);
});

test("an early slap locks the button, even past the cue", ({ mock }) => {
  const { racer, sent, cue } = waiting("slap", mock);
  racer.press(1900);
  cue(2000);
  racer.press(2399);
  racer.press(2400);
  assert.deepEqual(
    sent.map(({ claimed }) => claimed),
    [400],
  );
});

test("a press after a cue that this page missed is no false start", ({ mock }) => {
  const { racer, sent, race } = waiting("duel", mock);
  race.stage = "cued";
  racer.press(2000);
  assert.deepEqual([racer.missedCue, sent], [true, []]);
});

test("a press has counted once the table lists it, also after a reload", ({ mock }) => {
  const { racer, sent, race } = waiting("duel", mock);
  Object.assign(race, { stage: "cued", pressed: [1] });
  assert.equal(racer.counted, false);
  race.pressed.push(0);
  racer.press(2000);
  assert.deepEqual([racer.counted, racer.missedCue, sent], [true, false, []]);
});
