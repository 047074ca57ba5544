import assert from "node:assert/strict";
import { test } from "node:test";
import { layOutApart, layOutHand } from "../../src/flashdown/web/parts/table/hand-layout.js";

const ROOMS = [
  { width: 304, height: 130, widestCard: 80 },
  { width: 374, height: 240, widestCard: 100 },
  { width: 420, height: 90, widestCard: 70 },
  { width: 1000, height: 220, widestCard: 130 },
];
const COUNTS = [1, 2, 7, 12, 20, 35, 60];
const ROUNDING = 1;

const handOf = (count, every) => Array.from({ length: count }, (_, place) => place % every === 0);

/** How much of each card the next one in its row, and the next row, leave in view. */
const shown = ({ spots, width }) =>
  spots.map(({ x, y }, place) => ({
    across: spots[place + 1]?.y === y ? spots[place + 1].x - x : width,
    down: (spots.find((each) => each.y > y)?.y ?? Infinity) - y,
  }));

function assertInside({ spots, width }, count, room) {
  assert.equal(spots.length, count);
  for (const { x, y } of spots) assert.ok(x >= 0 && y >= 0 && x + width <= room.width + ROUNDING);
}

for (const room of ROOMS) {
  test(`in ${room.width} by ${room.height}, a playable card shows 44 pixels each way and any other its colour`, () => {
    for (const playable of COUNTS.flatMap((count) => [1, 3, 99].map((every) => handOf(count, every)))) {
      const layout = layOutHand(playable, room);
      assertInside(layout, playable.length, room);
      for (const [place, { across, down }] of shown(layout).entries())
        assert.ok(
          across + ROUNDING >= (playable[place] ? 44 : 15) && down + ROUNDING >= 44,
          `card ${place} of ${playable.length}`,
        );
    }
  });

  test(`in ${room.width} by ${room.height}, the easy view's cards are large and apart`, () => {
    for (const count of COUNTS) {
      const layout = layOutApart(count, room);
      assertInside(layout, count, room);
      assert.ok(layout.width >= 60);
      for (const { across, down } of shown(layout))
        assert.ok(across >= layout.width && down >= layout.width * 1.4);
    }
  });

  test(`in ${room.width} by ${room.height}, seven cards fit and stay put when the turn comes`, () => {
    const waiting = layOutHand(Array(7).fill(false), room);
    assert.ok(waiting.height <= room.height + ROUNDING);
    assert.deepEqual(layOutHand(handOf(7, 2), room), waiting);
  });
}

test("a room with no size yet still gets a layout", () => {
  assert.equal(layOutHand(handOf(7, 1), { width: 0, height: 0, widestCard: 0 }).spots.length, 7);
});
