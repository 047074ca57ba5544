// The faces and the back of our cards.

import { COLORS, readCard } from "../../connection/notation.js";
import { hasText, t } from "../../text/text.js";
import { h, s, setVars } from "../common/dom.js";
import { glyph, picture, STROKES, shape } from "./glyphs.js";

/**
 * @typedef {object} Drawing
 * @property {string} mark A stroke round a box of 40 by 60, for the corner and the middle.
 * @property {number} [size] Of the mark in the middle.
 * @property {() => SVGElement[]} [picture] It takes the middle in place of the mark, and is drawn round 0, 0.
 */

/** By symbol. Each edition adds its own. @type {Record<string, Drawing | undefined>} */
const DRAWINGS = {
  ...Object.fromEntries([..."0123456789"].map((digit) => [digit, { mark: STROKES[digit], size: 0.86 }])),
  skip: { mark: "M-6 30a26 26 0 1 0 52 0 26 26 0 1 0-52 0M2 48l36-36" },
  reverse: { mark: STROKES.reverse },
  draw2: { mark: "M-12 32h22M-1 21v22M22 17c1-7 7-11 14-11 8 0 14 5 14 13 0 12-17 19-28 35h29" },
  slap: { mark: STROKES.slap }, // The home page shows it too.
  "wild-shuffle": {
    mark: "M-10 13h6c20 0 14 34 34 34h16M-10 47h6c20 0 14-34 34-34h16M38 3l10 10-10 10M38 37l10 10-10 10",
  },
  "wild-draw4": { mark: "M-14 32H6M-4 22v20M44 54V6L19 41h34" },
};

/** @param {Record<string, Drawing>} drawings */
export const addDrawings = (drawings) => Object.assign(DRAWINGS, drawings);

/** A card with no drawing gets a plain face with its name. @param {string} card */
export const isDrawn = (card) => card === "wild" || readCard(card).symbol in DRAWINGS;

/**
 * @param {string} color
 * @param {import("../common/dom.js").Child[]} marks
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
    shape(color, x + (place % 2 ? spread : -spread), y + (place > 1 ? spread : -spread), scale),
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
    glyph(STROKES.bolt, 21, 119, 0.27),
    glyph(STROKES[stake], 37, 119, 0.25),
  );

/** One word to a line, each squeezed to fit. @param {string} symbol */
function plainName(symbol) {
  const words = (hasText(`symbol.${symbol}`) ? t(`symbol.${symbol}`) : symbol).split(" ");
  return words.map((word, line) => {
    const fit = word.length > 7 && { textLength: 80, lengthAdjust: "spacingAndGlyphs" };
    return s("text", { class: "card-name", x: 50, y: 85 + 19 * (line - words.length / 2), ...fit }, word);
  });
}

/** @param {string} name */
export function cardFace(name) {
  const { color, symbol, stake } = readCard(name);
  if (symbol === "wild") return blank("wild", ...allShapes(52, 79, 19, 0.34), ...allShapes(19, 19, 5.5, 0.1));
  const drawing = DRAWINGS[symbol];
  /** @type {(x: number, y: number, size: number) => SVGElement[]} */
  const middle = (x, y, size) => {
    if (drawing?.picture) return [s("g", { transform: `translate(${x} ${y})` }, ...drawing.picture())];
    return drawing ? [glyph(drawing.mark, x, y, drawing.size ?? size)] : plainName(symbol);
  };
  if (!color) {
    const row = COLORS.map((each, place) => shape(each, 20 + 20 * place, 119, 0.16));
    return blank("wild", ...middle(52, 70, 0.8), drawing && glyph(drawing.mark, 21, 20, 0.3), ...row);
  }
  const wide = symbol.length > 1;
  return blank(
    color,
    shape(color, 53, 78, 0.78, "watermark"),
    ...middle(53, 78, 0.72),
    drawing && glyph(drawing.mark, wide ? 20 : 18, 20, wide ? 0.3 : 0.33),
    shape(color, 17, 44, 0.16, "pip"),
    stake ? duelIcon(stake) : null,
    stake ? glyph(STROKES.bolt, 37, 19, 0.27) : null,
    shape(color, 83, 123, 0.16, "pip"),
  );
}

export const cardBack = () =>
  blank(
    "back",
    s("circle", { class: "card-ring", cx: 50, cy: 70, r: 33 }),
    glyph(STROKES.bolt, 50, 70, 0.72),
  );

/** A fan of cards, to go with the logo. */
export function showpiece() {
  const cards = ["b7x2", "g-slap", "wild", "y-draw2", "r5"].map(cardFace);
  return h("span", { class: "showpiece" }, ...cards.map((card, at) => setVars(card, { place: at - 2 })));
}
