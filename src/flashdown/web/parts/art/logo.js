import { h, s, set } from "../common/dom.js";
import { inked, picture } from "./glyphs.js";

/** Each letter's stroke, 50 high, and how far it moves the pen. @type {Record<string, [string, number]>} */
const LETTERS = {
  F: ["M4 50V0h25M4 25h19", 42],
  L: ["M4 0v50h23", 41],
  A: ["M1 50 18 0l17 50M7 36h22", 49],
  S: ["M30 6c-3-4-8-6-13-6C9 0 4 5 4 12c0 17 28 9 28 26 0 7-7 12-15 12-6 0-11-3-14-7", 46],
  H: ["M4 0v50M31 0v50M4 25h27", 50],
  D: ["M4 0v50h8c14 0 22-10 22-25S26 0 12 0z", 47],
  O: ["M21 0C9 0 3 11 3 25s6 25 18 25 18-11 18-25S33 0 21 0z", 51],
  W: ["m1 0 11 50 13-38 13 38L49 0", 62],
  N: ["M4 50V0l28 50V0", 44],
};

export function logo() {
  let pen = 0;
  const letters = [..."FLASHDOWN"].map((letter, place) => {
    const [stroke, width] = LETTERS[letter];
    const drawn = inked(stroke, `translate(${pen} 0)`);
    set(drawn, { "data-bright": place < "FLASH".length });
    pen += width;
    return drawn;
  });
  const word = s("g", { transform: "skewX(-9)" }, ...letters);
  return h(
    "span",
    { class: "logo", role: "img", "aria-label": "Flashdown" },
    picture("", "-18 -12 462 78", word),
  );
}
