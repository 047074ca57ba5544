// Flash in three pictures. What newcomers miss is the press that ends a turn.

import { cardFace } from "../../parts/art/card.js";
import { icon } from "../../parts/art/glyphs.js";
import { avatarOf } from "../../parts/people/avatar.js";
import { at, drawnButton, finger, greenLight, MATCH } from "../../parts/teaching/scenes.js";

/** @type {import("../../parts/teaching/scenes.js").Scene[]} */
export const scenes = [
  MATCH,
  {
    caption: "teach.done",
    draw: (you) => [
      at(avatarOf({ look: you }), 22, 19, 28),
      at(icon("forward"), 48, 19, 15),
      at(cardFace("r2"), 73, 20, 22, 10),
      at(drawnButton("control.press", "drawn-main", icon("check")), 47, 54, 84),
      at(finger(), 84, 73, 28, -35),
    ],
  },
  {
    caption: "teach.slap",
    draw: () => [
      at(cardFace("y-slap"), 21, 36, 31, -12),
      at(greenLight("slap"), 62, 37, 58),
      at(finger(), 84, 67, 31, -35),
    ],
  },
];
