// Partners, who sit opposite each other and share a colour.

/** @import { Face, Settings } from "../connection/wire.js" */

/** @type {(rules: Settings["rules"], seat: number | null, players: number) => number | null} */
export const partnerOf = (rules, seat, players) =>
  rules.partners && seat !== null && seat < players ? (seat + players / 2) % players : null;

/** The seats that score together: pairs, or each alone. @type {(rules: Settings["rules"], players: number) => number[][]} */
export const sidesOf = (rules, players) =>
  Array.from({ length: rules.partners ? players / 2 : players }, (_, seat) =>
    rules.partners ? [seat, seat + players / 2] : [seat],
  );

/** With each beside their partner. @template T @param {Settings["rules"]} rules @param {T[]} seats */
export const sideBySide = (rules, seats) =>
  sidesOf(rules, seats.length).flatMap((side) => side.map((seat) => seats[seat]));

/**
 * A pair has the colour of its first person. The other's own is kept in `ownLook`.
 * @type {(rules: Settings["rules"], faces: Partial<Face>[]) => void}
 */
export function shareColors(rules, faces) {
  for (const side of rules.partners ? sidesOf(rules, faces.length) : []) {
    const [first, second] = side.map((seat) => faces[seat]);
    const [lead, other] = first.level && !second.level ? [second, first] : [first, second];
    if (!lead.look || !other.look) continue;
    other.ownLook ??= other.look;
    other.look = { ...other.look, tint: lead.look.tint };
  }
}
