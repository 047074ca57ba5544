// The order in which a score sheet and a season show their players.

import { sidesOf } from "./pairs.js";

/** @import { Face, SeasonStanding, Sheet } from "../connection/wire.js" */
/** @typedef {{seats: number[], place: number, hasPerson: boolean}} Side One player, or a pair. */

/**
 * Best first. Equal totals are told apart by the last hands, since after one round most totals are nothing.
 * @type {(rules: import("./pairs.js").Rules, sheet: Sheet) => Side[]}
 */
export function ranking(rules, { score: { totals, left, winners, out }, players }) {
  const better = rules.scoring === "lowest" ? 1 : -1;
  const held = (/** @type {number[]} */ seats) =>
    seats.includes(out) ? -1 : seats.reduce((sum, seat) => sum + left[seat], 0);
  /** @type {(a: number[], b: number[]) => number} */
  function compare(a, b) {
    const [won, otherWon] = [a, b].map(([seat]) => Number(winners.includes(seat)));
    return won || otherWon ? otherWon - won : better * (totals[a[0]] - totals[b[0]]) || held(a) - held(b);
  }
  const sides = sidesOf(rules, totals.length);
  return peopleFirst(
    sides.map((seats) => ({
      seats,
      place: 1 + sides.filter((other) => compare(other, seats) < 0).length,
      hasPerson: seats.some((seat) => !players[seat].level),
    })),
  ).sort((a, b) => a.place - b.place);
}

/** @param {Side[]} sides */
export const peopleFirst = (sides) => [...sides].sort((a, b) => Number(b.hasPerson) - Number(a.hasPerson));

/** People, with those resting who have not played yet, and then bots. @type {(standings: SeasonStanding[], resting: Face[]) => SeasonStanding[]} */
export function seasonOrder(standings, resting) {
  const unplayed = resting.filter(({ id }) => !standings.some(({ who }) => who.id === id));
  const rows = [...standings, ...unplayed.map((who) => ({ who, wins: 0, played: 0 }))];
  return [...rows.filter(({ who }) => !who.level), ...rows.filter(({ who }) => who.level)];
}
