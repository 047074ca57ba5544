// The quickest that the person at this browser has ever been.

import { ownPlace } from "./lineup.js";
import { recall, remember } from "./memory.js";

/** @import { View } from "./views.js" */

/**
 * Takes note of a finished match.
 * @param {View} view
 * @returns {{time: number, isNew: boolean} | null}
 */
export function bestReaction(view) {
  const { room } = view;
  const before = recall("best");
  const time = room.sheet?.summary?.reflexes[ownPlace(view, room.sheet)]?.best;
  const match = `${room.code} ${room.sheet?.score.totals}`; // So that a reload still calls it new.
  const best =
    time !== undefined && time < (before?.time ?? Number.POSITIVE_INFINITY) ? { time, match } : before;
  remember("best", best);
  return best ? { time: best.time, isNew: best.match === match } : null;
}
