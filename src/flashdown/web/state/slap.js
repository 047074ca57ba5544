// Who is in a slap race.

import { setup } from "../connection/setup.js";

/**
 * A race needs two, so with two players both always run it.
 * @type {(settings: import("../connection/wire.js").Settings, players: number) => boolean}
 */
export const slapperSitsOut = ({ rules }, players) => !rules.slapper_races && players > setup.fewestPlayers;
