// Flash: a ring of Player Buttons, a clock and SLAP.

import { run } from "../../effects/sound.js";

export { centrepiece } from "./centrepiece.js";
export { resetByHolding as holdWithPause } from "./reset-hold.js";
export { scenes } from "./scenes.js";
export { unit } from "./unit.js";

const PICK = { notes: run([392, 494, 587, 494], 0.06, { length: 0.05, wave: "triangle", gain: 0.08 }) };

/** @type {import("../../effects/soundtrack.js").OwnSounds} */
export const sounds = { picked: (_, myTurn) => (myTurn ? null : PICK) };

/** @type {import("../../parts/real-cards/deck-guide.js").Substitute[]} */
export const substitutes = [{ words: "guide.slap", held: "g-reverse", meant: "g-slap" }];
