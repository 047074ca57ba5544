// Showdown's unit, for real cards.

import { ScreenRacer } from "../../state/screen-racer.js";
import { duelUnit } from "./duel-unit.js";

/** With more than two players, a paddle is anyone's. @param {import("../../connection/wire.js").Pad} pad */
const paddlesOf = ({ players, looks }) =>
  players.slice(0, 2).map((number, seat) => ({
    seat,
    tint: looks[number].tint,
    who: players.length > 2 ? undefined : { look: looks[number] },
  }));

/** @type {NonNullable<import("../index.js").EditionModule["unit"]>} */
export function unit(session, until) {
  const racer = new ScreenRacer(session, () => session.unit?.scene, until);
  const duel = duelUnit(racer, until);
  return {
    el: duel.el,
    update: ({ scene }) =>
      duel.update({ race: scene.timers.race, paddles: paddlesOf(scene.pad), outcome: scene.outcome }),
    isBusy: ({ timers: { race } }) => race !== undefined && race.stage !== "staked",
  };
}
