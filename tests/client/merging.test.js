import assert from "node:assert/strict";
import { test } from "node:test";
import { StateMerger } from "../../src/flashdown/web/state/merging.js";

function begun() {
  const merger = new StateMerger();
  const room = { host: 1, awayHost: 2, seats: [{ name: "Ann" }, { name: "Bob" }] };
  return [merger, merger.merge({ room, scene: { you: 1 } })];
}

test("patches replace and remove parts of the room, and leave the earlier one as it was", () => {
  const [merger, first] = begun();
  const patches = [
    { path: ["seats", 1], value: { name: "Cy" } },
    { path: ["host"], value: null },
    { path: ["awayHost"] },
  ];
  const { room, scene } = merger.merge({ patches });
  assert.deepEqual([room, scene], [{ host: null, seats: [{ name: "Ann" }, { name: "Cy" }] }, { you: 1 }]);
  assert.equal(first.room.seats[1].name, "Bob");
});

test("what the page writes into a room lasts only until the room changes", () => {
  const [merger, first] = begun();
  first.room.seats[0].name = "You";
  assert.equal(merger.merge({ scene: { you: 2 } }).room, first.room);
  assert.equal(merger.merge({ patches: [{ path: ["host"], value: 2 }] }).room.seats[0].name, "Ann");
});
