// Attack: nobody draws. A launcher in the middle of the table clicks, or shoots cards.

import { addDrawings } from "../../parts/art/card.js";
import { DRAWINGS } from "./drawings.js";

export { centrepiece } from "./centrepiece.js";
export { scenes } from "./scenes.js";
export { sounds } from "./sounds.js";
export { unit } from "./unit.js";

addDrawings(DRAWINGS);

/** @type {import("../../parts/real-cards/deck-guide.js").Substitute[]} */
export const substitutes = [
  { words: "guide.hit2", held: "r-draw2", meant: "r-hit2" },
  { words: "guide.discard-all", held: "g0", meant: "g-discard-all" },
  { words: "guide.wild-hits", held: "wild-draw4", meant: "wild-hit-fire" },
  { words: "guide.trade", held: "wild", meant: "b-trade" },
];
