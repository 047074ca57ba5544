import assert from "node:assert/strict";
import { test } from "node:test";
import { watchForLoss } from "../../src/flashdown/web/state/lost-move.js";
import { Resend } from "../../src/flashdown/web/state/resend.js";

const [CALL, START] = [{ type: "act", action: "uno" }, { type: "start" }];

const round = (play = {}, history = []) => ({
  room: { stage: "round", seats: [{ id: 1 }, { id: 2 }] },
  scene: {
    seat: 0,
    you: 1,
    play: { deal: 1, turn: 3, actor: 0, openSeat: null, counts: [2, 5], timers: {}, ...play },
  },
  history,
});
const lobby = (guest = {}) => ({
  room: { stage: "lobby", seats: [{ id: 1 }, { id: 2, ...guest }] },
  scene: { seat: 0, you: 1 },
  isHost: true,
});

function sentAt(resend, view) {
  const sent = [];
  resend.see(view, (message) => sent.push(message));
  return sent;
}

function unsent(message, view) {
  const resend = new Resend();
  resend.note(message, view, false);
  return resend;
}

test("a lost call is sent once, in its turn or for the card that the turn left", () => {
  for (const view of [round(), round({ turn: 4, actor: 1, openSeat: 0 })]) {
    const resend = unsent(CALL, round());
    assert.deepEqual([sentAt(resend, view), sentAt(resend, view)], [[CALL], []]);
  }
});

test("it is not sent into a later turn or deal, or once it has been heard", () => {
  for (const view of [round({ turn: 5 }), round({ deal: 2 }), round({}, [{ type: "called", seat: 0 }])])
    assert.deepEqual(sentAt(unsent(CALL, round()), view), []);
});

test("no other move is kept", () => {
  assert.deepEqual(sentAt(unsent({ type: "act", action: "draw" }, round()), round()), []);
});

test("an order waits for those who were there, and brings the settings that it counted on", () => {
  const [resend, settings] = [new Resend(), { type: "configure" }];
  for (const message of [settings, START]) resend.note(message, lobby(), true);
  resend.lose(lobby(), false);
  assert.deepEqual(sentAt(resend, lobby({ presence: "dropped" })), []);
  assert.deepEqual(sentAt(resend, lobby()), [settings, START]);
});

test("an order that went to a dead socket lapses too, however late the loss is noticed", ({ mock }) => {
  for (const stalled of [false, true]) {
    const now = mock.method(Date, "now", () => 0);
    const resend = new Resend();
    resend.note(START, lobby(), true);
    now.mock.mockImplementation(() => 8 * 3_600_000);
    resend.lose(lobby(), stalled);
    assert.deepEqual(sentAt(resend, lobby()), []);
  }
});

test("an order lapses after a minute offline, but outlasts a server that cannot store", ({ mock }) => {
  let now = 0;
  mock.method(Date, "now", () => now);
  const [soon, late, stalled] = [1, 2, 3].map(() => unsent(START, lobby()));
  stalled.lose(lobby(), true);
  now = 60_000;
  assert.deepEqual(sentAt(soon, lobby()), [START]);
  now++;
  assert.deepEqual([sentAt(late, lobby()), sentAt(stalled, lobby())], [[], [START]]);
});

test("a move counts as lost only while it is missing and can still be made", () => {
  const lostAt = (view) => {
    const seen = { view: round() };
    const isLost = watchForLoss({ type: "act", turn: 3 }, seen);
    seen.view = view;
    return isLost();
  };
  const views = [round(), round({}, [{ type: "took", seat: 0 }]), round({ turn: 4 }), lobby()];
  assert.deepEqual(
    views.map((view) => lostAt({ history: [], ...view })),
    [true, false, false, false],
  );
});
