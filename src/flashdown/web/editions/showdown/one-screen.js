// Showdown on one screen: the unit for real cards, and its paddles over a table that is passed round.

import { ScreenRacer } from "../../state/screen-racer.js";
import { duelUnit } from "./duel-unit.js";

export { passedLayer } from "./passed-duel.js";

const PADDLES = [{ seat: 0 }, { seat: 1 }];

/** @type {NonNullable<import("../index.js").OneScreenModule["unit"]>} */
export function unit(session, until) {
  const racer = new ScreenRacer(session, () => session.unit?.scene, until);
  const duel = duelUnit(racer, until);
  return {
    el: duel.el,
    update: ({ scene }) => duel.update({ race: scene.timers.race, paddles: PADDLES, outcome: scene.outcome }),
    isBusy: ({ timers: { race } }) => race !== undefined && race.stage !== "staked",
  };
}
