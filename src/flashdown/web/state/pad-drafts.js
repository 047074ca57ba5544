// Rounds that are half entered on a score pad. This browser keeps them until they are saved or discarded.

import { recall, remember } from "./memory.js";

/** @import { Pad } from "../connection/wire.js" */

/** @typedef {{typed: string, cards: string[]}} Hand What was typed, and the cards tapped after that. */

/**
 * @typedef {object} Draft By the players' numbers.
 * @property {number} out Or 0.
 * @property {Record<number, Hand | undefined>} hands
 * @property {Record<number, boolean | undefined>} played Overrides the pad's list of who played.
 */

/** @typedef {{code: string, place: number, mark: string, draft: Draft}} KeptDraft */

const MOST_KEPT = 20;

/**
 * It changes when the round at a place is saved, or when the place comes to mean another round.
 * @type {(pad: Pad, place: number) => string}
 */
export const roundFingerprint = ({ rows, strikes }, place) =>
  JSON.stringify([strikes, rows[place]?.out, rows[place]?.left]);

/** @param {string} code The table's. */
export function padDrafts(code) {
  const all = () => recall("drafts") ?? [];
  /** @type {(pad: Pad) => KeptDraft[]} */
  const valid = (pad) =>
    all().filter((each) => each.code === code && each.mark === roundFingerprint(pad, each.place));
  return {
    /** @type {(pad: Pad, place: number) => Draft | undefined} */
    at: (pad, place) => valid(pad).find((each) => each.place === place)?.draft,
    /** @type {(pad: Pad) => number[]} */
    places: (pad) => valid(pad).map((each) => each.place),
    /** Without a draft, it forgets the one at that place. @type {(pad: Pad, place: number, draft?: Draft) => void} */
    keep(pad, place, draft) {
      const kept = [
        ...all().filter((each) => each.code !== code),
        ...valid(pad).filter((each) => each.place !== place),
        ...(draft ? [{ code, place, mark: roundFingerprint(pad, place), draft }] : []),
      ];
      remember("drafts", kept.slice(-MOST_KEPT));
    },
  };
}
