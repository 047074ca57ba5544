import "./english.js";
import assert from "node:assert/strict";
import { test } from "node:test";
import { setup } from "../../src/flashdown/web/connection/setup.js";
import { shownName, tellEvent } from "../../src/flashdown/web/state/lineup.js";
import { partnerOf, sidesOf } from "../../src/flashdown/web/state/pairs.js";
import { prompt } from "../../src/flashdown/web/state/prompt.js";
import { coverHand, nextView } from "../../src/flashdown/web/state/views.js";

const races = { slap: { everyoneRuns: true, words: { watch: "prompt.watch_slap" } } };
Object.assign(setup, { pictures: ["fox"], tints: ["sky"], races });
const [ANN, BOB] = [
  { id: 1, name: "Ann" },
  { id: 2, name: "Bob" },
];
const PLAYED = { type: "played", seat: 1, card: "r1" };

const state = ({ room, play, ...rest } = {}) => ({
  now: 0,
  firstEvent: 0,
  events: [],
  room: { seats: [{ ...ANN }, { ...BOB }], host: 1, settings: { rules: { edition: "flash" } }, ...room },
  scene: { you: 1, seat: 0, play: { turn: 1, timers: {}, ...play } },
  ...rest,
});

test("events are news as they come, but not after a reload", () => {
  const first = nextView(null, state({ events: [PLAYED] }), false);
  const called = { type: "called", seat: 1 };
  const second = nextView(first, state({ firstEvent: 1, events: [called] }), false);
  assert.deepEqual([first.news, second.news, second.history], [[], [called], [PLAYED, called]]);
});

test("a view that was slow on its way puts no time back on the clock", ({ mock }) => {
  let here = 100;
  mock.method(performance, "now", () => here);
  const clocked = (turn) => state({ play: { turn, timers: { clock: { ends: 4000 } } } });
  const first = nextView(null, clocked(1), false);
  here = 900;
  assert.deepEqual(
    [1, 2].map((turn) => nextView(first, clocked(turn), false).clockEnds),
    [4100, 4900],
  );
});

const byPicture = (person, picture) => ({ ...person, unnamed: true, look: { picture, tint: "sky" } });

test("someone who gave no name is their animal, among bots too, and a number on a passed screen", () => {
  const names = (other, passed) =>
    nextView(null, state({ room: { seats: [byPicture(ANN, "fox"), other], passed } }), false).names;
  assert.deepEqual(names(byPicture(BOB, "owl")), ["Fox", "Owl"]);
  assert.deepEqual(names(byPicture(BOB, null)), ["Fox", "Player"]);
  assert.deepEqual(names({ ...BOB, level: "easy" }), ["Fox", "Bob"]);
  assert.deepEqual(names(byPicture(BOB, "owl"), true), ["Player 1", "Player 2"]);
});

test("a watcher, and whoever paused, are called by their animal in the reader's language", () => {
  const seats = [{ ...ANN }, byPicture({ id: 2, name: "Eule" }, "owl")];
  const watchers = [byPicture({ id: 3, name: "Zorro" }, "fox")];
  const { room } = nextView(null, state({ room: { seats, watchers } }), false);
  assert.deepEqual(
    [room.watchers[0].name, shownName(room, "Eule"), shownName(room, "Ann")],
    ["Fox", "Owl", "Ann"],
  );
});

test("an event is told of whoever held the seat at the time", () => {
  const changes = [{ events: 1, seat: 1, who: { ...BOB }, before: { id: 3, name: "Cy" } }];
  const view = nextView(null, state({ room: { changes }, events: [PLAYED, PLAYED] }), false);
  assert.deepEqual(
    [0, 1].map((place) => tellEvent(view, place)),
    ["Cy played red 1.", "Bob played red 1."],
  );
});

test("a covered hand leaves nothing of itself in the view", () => {
  const play = { hand: ["r1"], partnerHand: ["r1"], bluffs: ["r1"], legal: ["play r1"] };
  const view = nextView(null, state({ room: { passed: true }, play }), false);
  assert.equal(coverHand(view), true);
  assert.doesNotMatch(JSON.stringify(view), /r1/);
});

test("a TV sends people to their phones for a race, and bots nowhere", () => {
  const said = (isScreen, level) => {
    const seats = [ANN, BOB].map((each) => ({ ...each, level }));
    const play = { prompt: { key: "prompt.watch_slap", seats: [0, 1] }, timers: { race: { kind: "slap" } } };
    const view = nextView(null, state({ room: { seats }, play }), isScreen);
    return prompt(view, view.scene.play).text;
  };
  assert.deepEqual(
    [said(false), said(true), said(true, "easy")],
    ["Slap race!", "Slap race! Watch your phone!", "Slap race!"],
  );
});

test("partners sit opposite each other, and score together", () => {
  assert.deepEqual(
    [0, 4, null].map((seat) => partnerOf({ partners: true }, seat, 6)),
    [3, 1, null],
  );
  assert.deepEqual(
    [sidesOf({ partners: true }, 4), sidesOf({}, 2)],
    [
      [
        [0, 2],
        [1, 3],
      ],
      [[0], [1]],
    ],
  );
});
