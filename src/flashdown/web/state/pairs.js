// Partners, who sit opposite each other and share a colour.

/** @import { Face } from "../connection/wire.js" */
/** @typedef {Record<string, unknown>} Rules Only `partners` is read. */

/** The pairs' colours, chosen to be easy to tell apart. */
export const PAIR_TINTS = ["peach", "sky", "pink", "lime", "stone"];

/** @type {(rules: Rules, seat: number | null, players: number) => number | null} */
export const partnerOf = (rules, seat, players) =>
  rules.partners && seat !== null && seat < players ? (seat + players / 2) % players : null;

/** The seats that score together: pairs, or each alone. @type {(rules: Rules, players: number) => number[][]} */
export const sidesOf = (rules, players) =>
  Array.from({ length: rules.partners ? players / 2 : players }, (_, seat) =>
    rules.partners ? [seat, seat + players / 2] : [seat],
  );

/** With each beside their partner. @template T @param {Rules} rules @param {T[]} seats */
export const sideBySide = (rules, seats) =>
  sidesOf(rules, seats.length).flatMap((side) => side.map((seat) => seats[seat]));

/** Gives partners one colour. Each person's own look is kept in `ownLook`. @type {(rules: Rules, faces: Partial<Face>[]) => void} */
export function shareColors(rules, faces) {
  for (const [seat, face] of rules.partners ? faces.entries() : []) {
    face.ownLook ??= face.look;
    face.look = { picture: face.look?.picture ?? null, tint: PAIR_TINTS[seat % (faces.length / 2)] };
  }
}
