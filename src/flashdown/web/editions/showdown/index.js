// Showdown: turns in order, and duels on two paddles.

import { addDrawings } from "../../parts/art/card.js";
import { STROKES } from "../../parts/art/glyphs.js";

export { centrepiece } from "./centrepiece.js";
export { unit } from "./duel-unit.js";
export { passedLayer } from "./passed-duel.js";
export { scenes } from "./scenes.js";

addDrawings({ "wild-showdown": { mark: STROKES.bolt, size: 0.95 } });

/** @type {import("../../parts/real-cards/deck-guide.js").Substitute[]} */
export const substitutes = [
  { words: "guide.icons", held: "r7", meant: "r7x2" },
  { words: "guide.wild", held: "wild", meant: "wild-showdown" },
];
