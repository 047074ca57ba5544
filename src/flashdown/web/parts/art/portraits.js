// The pictures that people choose from, and the bots' faces. Each is layers of paths in a box of 40 by 40.

import { s } from "../common/dom.js";
import { picture } from "./glyphs.js";

/** @typedef {[fill: string, d: string, outlined: boolean, mirrored?: boolean]} Layer */

const [INK, WHITE, ORANGE, BROWN, TAN] = ["#1b1447", "#fffaf0", "#ff8a2b", "#9a5b2e", "#f3c893"];
const [GREY, PINK, GREEN, YELLOW, VIOLET] = ["#b4b2c8", "#ffa3c0", "#4cc95a", "#ffd23f", "#9b6bff"];
const [BLUE, RED, DARK] = ["#3f96f5", "#f0384a", "#37305f"];

/** @type {(x: number, y: number, across: number, down?: number) => string} */
const oval = (x, y, across, down = across) =>
  `M${x - across} ${y}a${across} ${down} 0 1 0 ${2 * across} 0 ${across} ${down} 0 1 0 ${-2 * across} 0`;
/** @type {(fill: string, d: string) => Layer} */
const part = (fill, d) => [fill, d, true];
/** @type {(fill: string, d: string) => Layer} */
const patch = (fill, d) => [fill, d, false];
const line = (/** @type {string} */ d) => part("none", d);
/** On the left and on the right. @type {(layer: Layer) => Layer} */
const both = ([fill, d, outlined]) => [fill, d, outlined, true];

const head = (/** @type {string} */ fill) => part(fill, oval(20, 22, 13, 11.5));
const eyes = (y = 21, x = 15) => both(patch(INK, oval(x, y, 1.6, 2)));
const nose = (y = 25, fill = INK) => patch(fill, oval(20, y, 2, 1.4));
const smile = (y = 27) => line(`M17 ${y}q3 2.8 6 0`);
const muzzle = (y = 27) => line(`M16.5 ${y}q1.8 2 3.5-.5 1.7 2.5 3.5.5`);
const whiskers = both(line("M3 23l7 1M4 28l6-1.5"));
const cheeks = (y = 25, x = 11.5) => both(patch(PINK, oval(x, y, 2.2, 1.5)));
const mane = Array.from({ length: 12 }, (_, tuft) => {
  const [across, down] = [Math.sin, Math.cos].map((along) => 14.5 * along((Math.PI * tuft) / 6));
  return `${tuft ? "A4 4 0 0 0" : "M"}${20 + across} ${20.5 + down}`;
}).join("");

/** By the names in `table/protocol/looks.py`. @type {Record<string, Layer[]>} */
// biome-ignore format: a picture to a few lines
const PORTRAITS = {
  fox: [both(part(ORANGE, "M8 18 8 5l11 7z")), both(patch(DARK, "M9.5 8.5v6l4-3z")),
    part(ORANGE, "M5 20q15-17 30 0-3 9-15 14Q8 29 5 20z"), both(patch(WHITE, "M6.3 21.5q10-1 13.7 11.7Q9 28.5 6.3 21.5")),
    eyes(20, 14.5), nose(32)],
  cat: [both(part(GREY, "M8 19 8 6l11 6z")), both(patch(PINK, "M10 9.5v6l4.5-3.5z")), head(GREY), eyes(), nose(25, RED), muzzle(), whiskers],
  panda: [both(part(DARK, oval(10, 12, 4.5))), head(WHITE), both(patch(DARK, oval(14.5, 21, 3.5, 4.2))),
    both(patch(WHITE, oval(15, 20.5, 1.2))), nose(26), smile(28.5)],
  frog: [both(part(GREEN, oval(12.5, 13, 5.5))), part(GREEN, oval(20, 24, 15, 9.5)), both(patch(WHITE, oval(12.5, 13, 3.6))),
    eyes(13, 13), line("M11 24q9 8 18 0"), cheeks(26.5, 9.5)],
  owl: [part(BROWN, "M7 6l7 4q6-2 12 0l7-4v17a13 12 0 0 1-26 0z"), both(part(WHITE, oval(14.3, 19.5, 5.4))),
    both(patch(INK, oval(14.8, 19.5, 2.4))), part(YELLOW, "M17.5 24h5L20 29z")],
  lion: [part("#d9560c", `${mane}A4 4 0 0 0 20 35`), both(part(YELLOW, oval(12.5, 13, 2.8))), part(YELLOW, oval(20, 21, 10.5)),
    eyes(19, 15.7), nose(23), muzzle(25.5)],
  rabbit: [both(part(WHITE, oval(14.5, 11, 3.6, 9))), both(patch(PINK, oval(14.5, 11, 1.5, 6))), part(WHITE, oval(20, 26, 11.5, 9.5)),
    eyes(24.5), nose(27.5, RED), muzzle(29.5), cheeks(28.5, 12)],
  penguin: [part(DARK, oval(20, 21, 13.5)), both(patch(WHITE, oval(15.5, 22.5, 6, 7.5))), patch(WHITE, oval(20, 27, 8, 5.5)),
    eyes(), part(ORANGE, "M16 25q4-3 8 0l-4 4.5z")],
  dog: [part(TAN, oval(20, 21, 11, 12)), both(part(BROWN, "M13 10Q2 10 4 25q7 2 9-15z")), patch(WHITE, oval(20, 26.5, 6, 5)),
    part(RED, "M18 28v3a2 2 0 0 0 4 0v-3"), eyes(19, 15.7), nose(24), muzzle()],
  pig: [both(part(PINK, "M8 17Q5 10 8 7q6 0 9 5z")), head(PINK), part("#ff7aa8", oval(20, 26, 5.5, 4)), both(patch(INK, oval(18, 26, 0.9, 1.4))),
    eyes(19.5, 14)],
  monkey: [both(part(TAN, oval(7, 21, 4.5))), part(BROWN, oval(20, 21, 12, 12.5)), both(patch(TAN, oval(16, 19, 4.6, 5))),
    patch(TAN, oval(20, 26, 8.5, 6)), eyes(19.5, 16), line("M15 26q5 5 10 0")],
  koala: [both(part(GREY, oval(9, 14, 6.5))), both(patch(WHITE, oval(9, 14, 3.5))), part(GREY, oval(20, 23, 12, 11)),
    patch(DARK, oval(20, 24.5, 3.3, 4.8)), eyes(22, 13.5)],
  tiger: [both(part(ORANGE, oval(10, 12, 4))), head(ORANGE), patch(WHITE, oval(20, 28, 6.5, 4.5)),
    both(patch(INK, "M7 19l5 1.5-5 1.5M8 25l4.5.5L9 28M20 17l-1.5-6H20M16 15l-2-3.5 2-.7")), eyes(), nose(25.5), muzzle(28)],
  bear: [both(part(BROWN, oval(10, 12, 4.5))), both(patch(TAN, oval(10, 12, 2))), head(BROWN), patch(TAN, oval(20, 26.5, 6, 5)),
    eyes(20, 14.5), nose(24.5), smile(27.5)],
  mouse: [both(part(GREY, oval(10, 13, 7))), both(patch(PINK, oval(10, 13, 4.3))), part(GREY, "M10 22a10 9 0 0 1 20 0q-1 8-10 13-9-5-10-13z"),
    eyes(23, 16), patch(RED, oval(20, 33, 2.2)), both(line("M8 29l7 1M10 34l6-2"))],
  cow: [both(part(YELLOW, "M13 13Q8 11 10 5q2 4 6 5z")), both(part(WHITE, oval(7.5, 17, 4.5, 2.6))), part(WHITE, oval(20, 20, 10.5, 11)),
    patch(DARK, "M21 9.5q8 1 9 8-7 1-9-8"), part(PINK, oval(20, 28, 10, 6)), both(patch(INK, oval(16.5, 28, 1.1, 1.4))), eyes(19.5, 15.7)],
  chick: [part(YELLOW, "M17 11q-3-7 2-4 1-5 3 0 5-2 1 4"), part(YELLOW, oval(20, 22, 12.5, 12)), eyes(), cheeks(),
    part(ORANGE, "M16.5 25 20 22.5l3.5 2.5-3.5 3.5z")],
  unicorn: [both(part(WHITE, "M10 17Q7 11 9 8q5 1 7 5z")), part(WHITE, oval(20, 24, 11.5, 11)), part(VIOLET, "M9 21q1-9 11-9 9 0 11 7-6 1-10-4-3 6-12 6z"),
    part(YELLOW, "M17 14l3-12 3 12z"), both(line("M13 24q2 2 4 0")), cheeks(28, 12.5), smile(29.5)],
  octopus: [part(VIOLET, "M9 18a11 11 0 0 1 22 0q0 8 5 10-2 5-7 1 0 7-5 5l-1.5-4q-.5 5-2.5 5t-2.5-5L16 34q-5 2-5-5-5 4-7-1 5-2 5-10z"),
    both(patch(WHITE, oval(15.5, 18.5, 3))), eyes(18.5, 16), smile(23.5)],
  whale: [part(BLUE, "M4 24q0-11 12-11 9 0 12 9 3-1 2-5l-3-4 5 1 4-2q1 22-19 21Q4 33 4 24z"), patch(WHITE, "M5.5 27q9 2 19 4-15 4-19-4"),
    patch(INK, oval(13, 22, 1.6, 2)), line("M16 12V8m0 0q-1-4-5-2m5 2q1-4 5-2")],
  bee: [both(part(WHITE, oval(9, 16, 6, 4.5))), both(line("M17 12q0-5-4-6")), part(YELLOW, oval(20, 23, 10.5, 12)),
    patch(INK, "M10 26q10 3 20 0l-1 3q-9 3-18 0M13 32q7 2 14 0-7 6-14 0"), eyes(18.5, 16), smile(22)],
  dragon: [both(part(YELLOW, "M12 15Q7 12 8 5q4 4 8 6z")), part(RED, "M16 12l4-8 4 8z"), part(GREEN, oval(20, 20, 11, 10)),
    both(part(WHITE, "M14 31l1.5 4.5L18 32z")), part("#8fe070", oval(20, 27, 10, 5.5)), both(patch(INK, oval(16.5, 26, 1.1))), eyes(18)],
  ghost: [part(WHITE, "M9 18a11 12 0 0 1 22 0v16l-4-3-3.5 4-3.5-4-3.5 4-3.5-4-4 3z"), eyes(18), patch(INK, oval(20, 24, 2.2, 2.8)), cheeks(22.5, 12.5)],
  alien: [both(line("M15 11 11 6")), both(part(RED, oval(11, 6, 2))), part("#8fe070", "M7 19q0-10 13-10t13 10q-2 12-13 16Q9 31 7 19z"),
    both(patch(INK, "M10.5 18q7 0 7.5 7-7 0-7.5-7")), smile(28.5)],
};

/** In the order of the bots' names: a head, what is on top of it, and the left eye. */
const ROBOTS = [
  [
    "M15 11h10a7 7 0 0 1 7 7v7a7 7 0 0 1-7 7H15a7 7 0 0 1-7-7v-7a7 7 0 0 1 7-7",
    "M20 11V5",
    oval(15, 19.5, 2),
  ],
  ["M7 12h26l-4 20H11z", "M19 12l3-4h-4l3-4", "M11 16l7 3v2.5h-6z"],
  [oval(20, 22, 12), "M20 10V8m0-2v-.1", oval(20, 19, 4)],
  ["M9 10h22v22H9z", "M5 17v8M35 17v8", "M12 16h5v5h-5z"],
  ["M8 32V21a12 12 0 0 1 24 0v11z", "M14 11 11 6M26 11l3-5", "M12 18h8v3.5h-8z"],
  [oval(20, 23, 15, 9.5), "M20 14V8m-5 0h10", oval(13.5, 20.5, 2.8)],
  ["M8 7l8 5h8l8-5v19q0 7-12 7T8 26z", "M4 24h4m24 0h4", oval(14.5, 20, 1.5, 2.8)],
  ["M13 10h14l7 11-7 12H13L6 21z", "M16 10V6m8 4V6", "M15 16l3 3.5-3 3.5-3-3.5z"],
  ["M9 8l5.5 5L20 6l5.5 7L31 8v24H9z", "", "M12 18h6v3h-6z"],
  [oval(20, 22, 10, 13), "M9 22v-4M31 22v-4M20 9q-6-6-5 0h10q1-6-5 0", oval(16, 19, 2.2)],
];
const MOUTHS = { easy: "M16 26q4 4 8 0", normal: "M16 27h8", hard: "M16 28q5 1 8-2.5" };

/** @param {Layer} layer */
function draw([fill, d, outlined, mirrored]) {
  const path = (/** @type {string | null} */ transform) =>
    s("path", { d, fill, stroke: outlined && INK, transform });
  return mirrored ? [path(null), path("matrix(-1 0 0 1 40 0)")] : [path(null)];
}

/** @param {string} name */
export const portrait = (name) => picture("portrait", "0 0 40 40", ...PORTRAITS[name].flatMap(draw));

/** Its mouth tells its level. @type {(number: number, level: keyof typeof MOUTHS) => SVGElement} */
export function robot(number, level) {
  const [outline, top, eye] = ROBOTS[number] ?? ROBOTS[0];
  return picture(
    "portrait robot",
    "0 0 40 40",
    ...[part(INK, outline), line(top), both(patch("currentColor", eye))].flatMap(draw),
    s("path", { d: MOUTHS[level], fill: "none", stroke: "currentColor" }),
  );
}
