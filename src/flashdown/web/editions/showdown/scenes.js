// Showdown in three pictures.

import { cardFace } from "../../parts/art/card.js";
import { avatarOf } from "../../parts/people/avatar.js";
import { at, DRAW, finger, greenLight, MATCH } from "../../parts/teaching/scenes.js";

/** @type {import("../../parts/teaching/scenes.js").Scene[]} */
export const scenes = [
  MATCH,
  DRAW,
  {
    caption: "teach.duel",
    draw: (you, rival) => [
      at(cardFace("b7x2"), 19, 56, 25, -12),
      at(greenLight("bolt"), 53, 46, 50),
      at(avatarOf({ look: you }), 19, 19, 30, -10),
      at(avatarOf({ look: rival }), 82, 19, 30, 10),
      at(finger(), 79, 66, 31, -35),
    ],
  },
];
