// Who is in a slap race.

import { setup } from "../connection/setup.js";
import { hasText } from "../text/text.js";

/**
 * A race needs two, so with two players both always run it.
 * @type {(settings: import("../connection/wire.js").Settings, players: number) => boolean}
 */
export const slapperSitsOut = ({ rules }, players) => !rules.slapper_races && players > setup.fewestPlayers;

/** A rule may have its own wording for when only the others race. @type {(key: string, sitsOut: boolean) => string} */
export const slapKey = (key, sitsOut) => (sitsOut && hasText(`${key}_others`) ? `${key}_others` : key);
