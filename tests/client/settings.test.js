import "./browser.js";
import assert from "node:assert/strict";
import { test } from "node:test";
import { setup } from "../../src/flashdown/web/connection/setup.js";
import {
  applies,
  houseRulesIn,
  oneRound,
  presetIn,
  withEdition,
  withValues,
} from "../../src/flashdown/web/state/settings.js";

const form = (table, paces) => ({
  rules: [
    { name: "target", default: 500 },
    { name: "stacking", default: false },
    { name: "four_on_two", default: false },
  ],
  table: [{ name: table }],
  standard: { stacking: false, four_on_two: false },
  houses: { standard: { stacking: false }, party: { stacking: true } },
  needs: { four_on_two: { switches: { stacking: true } }, stacking: { players: 3, people: 2 } },
  lengths: { round: { target: 0 } },
  paces,
});
setup.forms = {
  flash: form("clock", { relaxed: { clock: 10 }, normal: { clock: 6 }, fast: { clock: 4 } }),
  classic: form("think", { relaxed: { think: 3 }, normal: { think: 1 } }),
};
setup.defaults = {};
const flash = (values) => withValues({ rules: { edition: "flash" } }, values);

test("each value goes to the rules or the table, if the game has it", () => {
  assert.deepEqual(flash({ stacking: true, clock: 4, think: 1 }), {
    clock: 4,
    rules: { edition: "flash", stacking: true },
  });
});

test("a house rule that needs another is listed only with it", () => {
  const listed = (stacking) =>
    houseRulesIn(flash({ stacking, four_on_two: true, target: 0 })).map(({ name }) => name);
  assert.deepEqual([listed(false), listed(true)], [[], ["stacking", "four_on_two"]]);
});

test("another game keeps the pace, or takes the normal one if it has none such", () => {
  const paceAfter = (clock) => presetIn(setup.forms.classic.paces, withEdition(flash({ clock }), "classic"));
  assert.deepEqual([10, 4].map(paceAfter), ["relaxed", "normal"]);
});

test("the player's pace comes before the server's, and that before a relaxed one", () => {
  assert.deepEqual(oneRound("flash"), flash({ clock: 10, target: 0 }));
  setup.defaults = { clock: 7 };
  assert.deepEqual([oneRound("flash").clock, oneRound("flash", "fast").clock], [7, 4]);
});

test("an option waits for enough players and people, unless it has been chosen already", () => {
  const [stacking, person, bot] = [setup.forms.flash.rules[1], {}, { level: "easy" }];
  assert.equal(applies(flash({}), stacking, [person, person]), false);
  assert.equal(applies(flash({}), stacking, [person, bot, bot]), false);
  assert.equal(applies(flash({}), stacking, [person, person, bot]), true);
  assert.equal(applies(flash({ stacking: true }), stacking, [person]), true);
});
