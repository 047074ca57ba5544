// Attack in three pictures.

import { cardBack } from "../../parts/art/card.js";
import { glyphIcon } from "../../parts/art/glyphs.js";
import { h } from "../../parts/common/dom.js";
import { at, finger, MATCH, UNO } from "../../parts/teaching/scenes.js";

/** @type {import("../../parts/teaching/scenes.js").Scene[]} */
export const scenes = [
  MATCH,
  {
    caption: "teach.launch",
    draw: () => [
      at(cardBack(), 19, 28, 22, -35),
      at(cardBack(), 49, 19, 22, -3),
      at(cardBack(), 80, 27, 22, 33),
      at(h("i", { class: "drawn-disc drawn-red" }, glyphIcon("launch")), 49, 56, 42),
      at(finger(), 73, 67, 29, -45),
    ],
  },
  UNO,
];
