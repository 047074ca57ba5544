import assert from "node:assert/strict";
import { test } from "node:test";
import { digitsFor, raceOrder } from "../../src/flashdown/web/state/race-order.js";
import { peopleFirst, ranking, seasonOrder } from "../../src/flashdown/web/state/ranking.js";

function cheered(times, seat, cause, headStarts = []) {
  const { title, first, others } = raceOrder({ times: [...times.entries()], seat, cause }, headStarts);
  return [title, ...[first, others].map((runners) => runners.map((each) => each.seat))];
}

test("the fastest is found as the loser was, after head starts", () => {
  assert.deepEqual(cheered([700, 350, 450], 2, "slowest", [400, 0, 0]), ["fastest", [0], [1]]);
});

test("whoever draws, and whoever did not press, is never cheered", () => {
  assert.deepEqual(cheered([null, 300, null], 0, "lot"), ["fastest", [1], []]);
  assert.deepEqual(cheered([null, null], 0, "lot"), ["by_lot", [], []]);
  for (const times of [
    [50, 300],
    [-200, null],
    [-200, -100],
  ])
    assert.deepEqual(cheered(times, 0, "false_start"), ["won", [1], []]);
});

test("a tie for first is shared, and a tie with the loser has no fastest", () => {
  assert.deepEqual(cheered([300, 300, 400], 2, "slowest"), ["fastest", [0, 1], []]);
  assert.deepEqual(cheered([300, 300], 1, "lot"), ["tie", [0], []]);
});

test("a close race shows thousandths", () => {
  const digits = (...times) => digitsFor(times.map((time) => ({ time })));
  assert.deepEqual([digits(301, 304), digits(301, 340), digits(301, 301, null)], [3, 2, 2]);
});

function ranked(rules, score, bots = []) {
  const players = score.totals.map((_, seat) => ({ level: bots.includes(seat) ? "easy" : undefined }));
  return ranking(rules, { score, players });
}
const places = (sides) => sides.map(({ place, seats }) => `${place}:${seats}`);

test("after one round, the smaller hand has the better place, and equal hands share one", () => {
  const score = { totals: [0, 50, 0, 0], left: [20, 0, 20, 10], out: 1, winners: [1] };
  assert.deepEqual(places(ranked({ scoring: "winner" }, score, [0])), ["1:1", "2:3", "3:2", "3:0"]);
});

test("the lowest totals share the win, whoever went out", () => {
  const score = { totals: [90, 40, 40, 510], left: [0, 5, 9, 30], out: 0, winners: [1, 2] };
  assert.deepEqual(places(ranked({ scoring: "lowest" }, score)), ["1:1", "1:2", "3:0", "4:3"]);
});

test("partners have one place", () => {
  const score = { totals: [0, 9, 0, 9], left: [4, 0, 5, 70], out: 1, winners: [1, 3] };
  assert.deepEqual(places(ranked({ scoring: "winner", partners: true }, score)), ["1:1,3", "2:0,2"]);
});

test("a list has people before the bots that beat them", () => {
  const score = { totals: [90, 10, 40], left: [0, 5, 9], out: 0, winners: [] };
  assert.deepEqual(places(peopleFirst(ranked({ scoring: "winner" }, score, [0]))), ["2:2", "3:1", "1:0"]);
});

test("a season has its people, even those who have not played yet, before its bots", () => {
  const [pip, ann, gran] = [{ id: 1, level: "hard" }, { id: 2 }, { id: 3 }];
  const standings = [pip, ann].map((who, place) => ({ who, wins: 5 - place, played: 9 }));
  const order = seasonOrder(standings, [ann, gran]).map(({ who }) => who);
  assert.deepEqual(order, [ann, gran, pip]);
});
