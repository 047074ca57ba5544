// Parses the notation of cards and moves. Only the server knows what they do.

/** @import { Color } from "./wire.js" */

/** @type {Color[]} */
export const COLORS = ["red", "yellow", "green", "blue"];

/** @param {string} name Such as `r7`, `r7x2`, `g-skip` or `wild`. */
export function readCard(name) {
  const [, initial, symbol = name, stake = 0] = /^([rygb])-?(.+?)(?:x(\d+))?$/.exec(name) ?? [];
  return { color: COLORS.find((color) => color[0] === initial) ?? null, symbol, stake: Number(stake) };
}

/** @typedef {{action: string, card: string, color?: string, target?: string, stake?: string}} PlayOption */

/**
 * Each way to play a card among the legal moves.
 * @param {string[]} legal
 * @returns {PlayOption[]}
 */
export function readPlays(legal) {
  return legal.flatMap((action) => {
    const [, card, color, target, stake] =
      /^play (\S+)(?: ([a-z]{3,}))?(?: at (\d+))?(?: for (\d+))?$/.exec(action) ?? [];
    return card ? [{ action, card, color, target, stake }] : [];
  });
}
