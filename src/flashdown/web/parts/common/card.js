// The faces and the back of our cards.

import { COLORS, readCard } from "../../connection/notation.js";
import { s } from "./dom.js";
import { glyph, picture, shape } from "./glyphs.js";

/**
 * @param {string} color
 * @param {import("./dom.js").Child[]} marks
 */
function blank(color, ...marks) {
  const card = picture(
    "card",
    "0 0 100 140",
    s("rect", { class: "card-edge", width: 100, height: 140, rx: 12 }),
    s("rect", { class: "card-field", x: 4, y: 4, width: 92, height: 132, rx: 8.5 }),
    s("path", {
      class: "card-shade",
      d: "M96 30 46 84l16 2-58 42a8.5 8.5 0 0 0 8.5 8h75a8.5 8.5 0 0 0 8.5-8.5z",
    }),
    ...marks,
  );
  card.dataset.color = color;
  return card;
}

/**
 * All four colours, as a wild shows them.
 * @type {(x: number, y: number, spread: number, scale: number) => SVGElement[]}
 */
const allShapes = (x, y, spread, scale) =>
  COLORS.map((color, place) =>
    shape(color, x + (place % 2 ? spread : -spread), y + (place > 1 ? spread : -spread), scale, "bright"),
  );

/**
 * The icon that starts a duel, with its stake. It sits where an overlapping card leaves it in view.
 * @param {number} stake
 */
const duelIcon = (stake) =>
  s(
    "g",
    { class: "duel-icon" },
    s("rect", { x: 8, y: 106, width: 42, height: 26, rx: 13 }),
    glyph("bolt", 21, 119, 0.27),
    glyph(String(stake), 37, 119, 0.25),
  );

/** @param {string} name */
export function cardFace(name) {
  const { color, symbol, stake } = readCard(name);
  if (color) {
    const wide = symbol.length > 1;
    return blank(
      color,
      shape(color, 53, 78, 0.78, "watermark"),
      glyph(symbol, 53, 78, wide ? 0.72 : 0.86),
      glyph(symbol, wide ? 20 : 18, 20, wide ? 0.3 : 0.33),
      shape(color, 17, 44, 0.16, "pip"),
      stake ? duelIcon(stake) : null,
      stake ? glyph("bolt", 37, 19, 0.27) : null,
      shape(color, 83, 123, 0.16, "pip"),
    );
  }
  if (symbol === "wild") return blank("wild", ...allShapes(52, 79, 19, 0.34), ...allShapes(19, 19, 5.5, 0.1));
  const mark = symbol === "wild-showdown" ? "bolt" : symbol;
  const row = COLORS.map((each, place) => shape(each, 20 + 20 * place, 119, 0.16, "bright"));
  return blank("wild", glyph(mark, 52, 70, mark === "bolt" ? 0.95 : 0.8), glyph(mark, 21, 20, 0.3), ...row);
}

export const cardBack = () =>
  blank("back", s("circle", { class: "card-ring", cx: 50, cy: 70, r: 33 }), glyph("bolt", 50, 70, 0.72));
