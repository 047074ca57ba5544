import "./browser.js";
import assert from "node:assert/strict";
import { test } from "node:test";
import { setup } from "../../src/flashdown/web/connection/setup.js";
import { Practice, RETRY_AFTER } from "../../src/flashdown/web/state/practice.js";

const wait = [1000, 2000];
const races = { duel: { falseStarts: true, wait }, slap: { falseStarts: false, wait } };
Object.assign(setup, { deafAfterWaitBegins: 300, earlySlapLock: 500, fastestReaction: 100, races });

/** A practice whose cue comes after 1500 ms. */
function started(kind, mock) {
  let [now, timers] = [0, []];
  mock.method(performance, "now", () => now);
  mock.method(Math, "random", () => 0.5);
  mock.method(window, "setTimeout", (run, after) => timers.push({ run, at: now + after }));
  mock.method(window, "clearTimeout", (id) => Object.assign(timers[id - 1] ?? {}, { at: null }));
  window.requestAnimationFrame = (draw) => draw();
  const life = new AbortController();
  const practice = new Practice(kind, { room: {}, scene: { seat: 2 } }, life.signal);
  practice.start();
  function pass(time) {
    for (const end = now + time; now < end; ) {
      now++;
      for (const { run } of timers.filter(({ at }) => at === now)) run();
    }
  }
  function pressAfter(time) {
    pass(time);
    practice.racer.press(now);
    return [practice.stage, practice.time];
  }
  return { practice, life, pass, pressAfter };
}

for (const kind of ["duel", "slap"]) {
  test(`a ${kind} is timed from its cue, each time`, ({ mock }) => {
    const { practice, pressAfter } = started(kind, mock);
    assert.deepEqual(pressAfter(1500 + 420), [null, 420]);
    practice.start();
    assert.deepEqual(pressAfter(1500 + 310), [null, 310]);
  });

  test(`a press before a ${kind}'s cue gets another go`, ({ mock }) => {
    const { pressAfter } = started(kind, mock);
    assert.deepEqual(pressAfter(1400), ["stopped", null]);
    assert.deepEqual(pressAfter(RETRY_AFTER - 100), ["stopped", null]);
    assert.deepEqual(pressAfter(100 + 1500 + 600), [null, 600]);
  });
}

test("a guess is too early in a duel, as it is at the table", ({ mock }) => {
  assert.deepEqual(started("duel", mock).pressAfter(1500 + 99), ["stopped", null]);
});

test("no cue comes once the practice is left", ({ mock }) => {
  const { practice, life, pass } = started("slap", mock);
  life.abort();
  pass(5000);
  assert.equal(practice.stage, "waiting");
});
