// The little pictures that teach a game, and the pieces that an edition builds its own from.

import { t } from "../../text/text.js";
import { cardBack, cardFace } from "../art/card.js";
import { glyphIcon, icon, picture } from "../art/glyphs.js";
import { h, s, setVars } from "../common/dom.js";
import { avatarOf } from "../people/avatar.js";

/** @import { Look } from "../../connection/wire.js" */

/**
 * @typedef {object} Scene
 * @property {string} caption A key of the catalogue.
 * @property {(you: Look, rival: Look) => HTMLElement[]} draw Its pieces, from the back to the front.
 */

const FINGER =
  "M15 29V7a4.5 4.5 0 0 1 9 0v13c2-3 7-2 7 2 2-3 7-1 7 2 3-2 6 0 6 3v9c0 9-5 14-14 14-7 0-11-3-15-9L6 30c-3-5 3-8 7-3z";

/**
 * Puts a piece's middle at a point of a scene, which is 100 wide and 80 high.
 * @type {(piece: Node, x: number, y: number, width: number, tilt?: number) => HTMLElement}
 */
export const at = (piece, x, y, width, tilt = 0) => setVars(h("span", {}, piece), { x, y, width, tilt });

export const finger = () => picture("drawn-finger", "0 0 52 52", s("path", { d: FINGER }));

/** @type {(words: string, style?: string, mark?: Node) => HTMLElement} */
export function drawnButton(words, style = "", mark) {
  const el = h(
    "b",
    { class: `button primary drawn-button ${style}` },
    mark,
    h("span", { "data-drawn": t(words) }),
  );
  return setVars(el, { letters: t(words).length });
}

/** A race's cue. @param {string} glyph */
export const greenLight = (glyph) => h("i", { class: "drawn-disc drawn-cue" }, glyphIcon(glyph));

const tick = () => h("i", { class: "drawn-disc" }, icon("check"));

/** @type {Scene} */
export const MATCH = {
  caption: "teach.match",
  draw: () => [
    at(cardFace("r7"), 50, 27, 34),
    at(cardFace("r2"), 19, 46, 31, -11),
    at(cardFace("b7"), 81, 46, 31, 11),
    at(tick(), 35, 69, 18),
    at(tick(), 65, 69, 18),
  ],
};

/** @type {Scene} */
export const DRAW = {
  caption: "teach.draw",
  draw: (you) => [
    at(cardBack(), 22, 30, 29, -10),
    at(cardBack(), 27, 29, 29, 4),
    at(icon("forward"), 54, 26, 17),
    at(avatarOf({ look: you }), 80, 25, 31),
    at(drawnButton("control.draw"), 43, 62, 68),
    at(finger(), 84, 68, 28, -35),
  ],
};

/** @type {Scene} */
export const UNO = {
  caption: "teach.uno",
  draw: (you) => [
    at(avatarOf({ look: you }), 30, 26, 38),
    at(cardFace("y1"), 63, 27, 29, 12),
    at(drawnButton("control.uno", "drawn-call"), 43, 62, 68),
    at(finger(), 84, 68, 28, -35),
  ],
};
