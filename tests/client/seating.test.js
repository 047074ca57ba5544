import assert from "node:assert/strict";
import { test } from "node:test";
import { inRing, inRows } from "../../src/flashdown/web/parts/table/seating.js";

/** Where a seat is on a table whose corners are 0 and 1. */
const POINTS = {
  rows(place, count) {
    const { row, x } = inRows(place, count);
    return [x, row === "far" ? 0 : 1];
  },
  ring(place, count) {
    const { edge, along } = inRing(place, count);
    return { near: [along, 1], left: [0, along], far: [along, 0], right: [1, along] }[edge];
  },
};

for (const [name, pointOf] of Object.entries(POINTS))
  test(`in ${name}, you are at the bottom and the others follow clockwise`, () => {
    for (let count = 2; count <= 10; count++) {
      const points = Array.from({ length: count }, (_, place) => pointOf(place, count));
      const angles = points.map(([x, y]) => (Math.atan2(0.5 - x, y - 0.5) + 2 * Math.PI) % (2 * Math.PI));
      assert.deepEqual(points[0], [0.5, 1]);
      assert.ok(
        points.flat().every((each) => each >= 0 && each <= 1),
        `${count} seats`,
      );
      assert.deepEqual(
        angles,
        [...new Set(angles)].sort((a, b) => a - b),
        `${count} seats`,
      );
    }
  });
