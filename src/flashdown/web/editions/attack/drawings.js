// The faces of Attack's own cards.

import { glyph, inked } from "../../parts/art/glyphs.js";
import { s } from "../../parts/common/dom.js";

const TIMES_TWO = "M-12 24 6 42M6 24-12 42M22 17c1-7 7-11 14-11 8 0 14 5 14 13 0 12-17 19-28 35h29";
const FLAME = "M21 0c1 15 21 21 21 39a22 21 0 0 1-44 0c0-8 4-14 9-18 1 5 3 8 6 9-2-12 1-23 8-30z";

/** @type {(d: string, transform?: string, style?: string) => SVGElement} */
const cutOut = (d, transform, style = "") => s("path", { class: `cut-out ${style}`, d, transform });

/** @type {(outer: number, inner: number, points: number) => SVGElement} */
function blast(outer, inner, points) {
  const corners = Array.from({ length: 2 * points }, (_, corner) => {
    const [angle, reach] = [(corner * Math.PI) / points, corner % 2 ? inner : outer];
    return `${(reach * Math.sin(angle)).toFixed(1)} ${(-reach * Math.cos(angle)).toFixed(1)}`;
  });
  return cutOut(`M${corners.join("L")}z`, undefined, "gold");
}

/** @type {(transform: string, style?: string) => SVGElement} */
const smallCard = (transform, style) =>
  cutOut("M-8-17H8a4 4 0 0 1 4 4v26a4 4 0 0 1-4 4H-8a4 4 0 0 1-4-4v-26a4 4 0 0 1 4-4z", transform, style);

/** @type {Record<string, import("../../parts/art/card.js").Drawing>} */
export const DRAWINGS = {
  hit2: { mark: TIMES_TWO, picture: () => [blast(41, 30, 11), glyph(TIMES_TWO, 0, 0, 0.62)] },
  "discard-all": {
    mark: "M0 2l20 17L40 2M0 24l20 17 20-17M-2 58h44",
    picture: () => [
      ...[-26, 0, 26].map((turn) =>
        smallCard(`translate(0 22) rotate(${turn}) translate(0 -38)`, turn ? "" : "gold"),
      ),
      inked("M0 0v42M-20 23 0 43l20-20", "translate(0 10) scale(0.66)"),
    ],
  },
  trade: {
    mark: "M-6 2h20v28H-6zM26 30h20v28H26zM31 4c8 0 13 4 13 11M9 56c-8 0-13-4-13-11",
    picture: () =>
      [0, 180].map((turn) =>
        s(
          "g",
          { transform: `rotate(${turn})` },
          smallCard("translate(-17 -15) rotate(-10)", turn ? "gold" : ""),
          inked("M0 0c26-4 40 10 40 34M24 22l16 17 16-17", "translate(6 -28) scale(0.5)"),
        ),
      ),
  },
  "wild-all-hit": {
    mark: "M-4 6l48 48M44 6-4 54M-6 22V4h18M28 4h18v18M46 38v18H28M12 56H-6V38",
    picture: () => [
      ...[45, 135, 225, 315].map((turn) =>
        inked("M0-30v-48M-18-62 0-80l18 18", `rotate(${turn}) scale(0.56)`),
      ),
      blast(23, 14, 9),
    ],
  },
  "wild-hit-fire": {
    mark: FLAME,
    picture: () => [
      cutOut(FLAME, "translate(-26 -42) scale(1.3)", "ember"),
      cutOut(FLAME, "translate(-13 -7) scale(0.65)", "gold bare"),
    ],
  },
};
