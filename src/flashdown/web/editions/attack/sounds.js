// What the launcher sounds and feels like.

import { run } from "../../effects/sound.js";

/** @import { Tune } from "../../effects/sound.js" */

/** Seconds from one press to the next, when several are made at once. */
const NEXT_PRESS = 0.4;
/** Seconds from one card of a shot to the next. */
export const NEXT_CARD = 0.07;

const RATCHET = 11;

/** A motor that winds up. It is the same whatever is coming. @type {(seconds: number) => Tune} */
export const windUp = (seconds) => ({
  notes: [
    { hz: 240, to: 120, length: 0.08, gain: 0.5 },
    ...Array.from({ length: RATCHET }, (_, step) => ({
      hz: 150 * 1.13 ** step,
      at: seconds * (step / RATCHET) ** 0.75,
      length: 0.09,
      wave: /** @type {const} */ ("sawtooth"),
      gain: 0.07 + 0.012 * step,
    })),
  ],
  vibration: [20, 160, 20, 120, 20, 90, 20, 60, 20, 40, 20, 40, 20],
});

/** @type {Tune} */
const CLICK = {
  notes: [
    { hz: 3200, length: 0.02, wave: "noise", gain: 1.4 },
    { hz: 1900, to: 1200, at: 0.06, length: 0.03, wave: "square", gain: 0.16 },
    ...run([784, 1175], 0.08, { at: 0.16, length: 0.14, gain: 0.14 }),
  ],
  vibration: [15],
  lasts: NEXT_PRESS,
};

/** A thump, and then each card as it leaves. @type {(count: number) => Tune} */
export const shot = (count) =>
  count === 0
    ? CLICK
    : {
        notes: [
          { hz: 170, to: 40, length: 0.3, gain: 0.9 },
          { hz: 700, to: 200, length: 0.18, wave: "noise", gain: 1.5 },
          ...run(Array(count).fill(1200), NEXT_CARD, {
            at: 0.05,
            to: 4200,
            length: 0.08,
            wave: "noise",
            gain: 0.9,
          }),
          { hz: 880, to: 220, at: 0.08, length: 0.2 + count * NEXT_CARD, wave: "triangle", gain: 0.25 },
        ],
        vibration: [140, ...Array(2 * count).fill(35)],
        lasts: NEXT_PRESS,
      };

/** @type {import("../../effects/soundtrack.js").OwnSounds} */
export const sounds = {
  "took.launch": ({ count = 0 }) => shot(count),
  "took.hit": ({ count = 0 }) => shot(count),
  shed: ({ cards = [] }) => ({
    notes: run(
      cards.map((_, place) => 2600 - 150 * Math.min(place, 10)),
      NEXT_CARD,
      { to: 900, length: 0.06, wave: "noise", gain: 0.6 },
    ),
  }),
};
