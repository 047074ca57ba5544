// Our own lettering and pictures, as paths.

import { s } from "../common/dom.js";

/** Strokes in a box of 40 by 60, drawn fat and round. @type {Record<string, string>} */
export const STROKES = {
  0: "M20 2C9 2 3 13 3 30s6 28 17 28 17-11 17-28S31 2 20 2z",
  1: "M9 14 24 2v56",
  2: "M4 15C5 7 12 2 20 2c9 0 16 6 16 15 0 14-20 22-32 41h33",
  3: "M5 10C8 5 13 2 20 2c9 0 14 6 14 13s-6 13-16 13c11 0 18 6 18 15s-7 15-16 15c-7 0-13-3-16-9",
  4: "M30 58V2L1 43h39",
  5: "M34 2H9L6 28c4-4 9-6 14-6 10 0 17 8 17 18s-8 18-18 18c-6 0-12-3-15-8",
  6: "M29 2C14 8 3 24 3 41a17 17 0 1 0 34 0 17 17 0 1 0-34 0",
  7: "M3 2h34L15 58",
  8: "M20 28c-8 0-14-5-14-13S12 2 20 2s14 5 14 13-6 13-14 13C10 28 3 34 3 43s7 15 17 15 17-6 17-15-7-15-17-15",
  9: "M11 58c15-6 26-22 26-39a17 17 0 1 0-34 0 17 17 0 1 0 34 0",
  reverse: "M-2 15h44M31 3l12 12-12 12M42 45H-2M9 33-3 45l12 12",
  slap: "M6 40V11M19 34V3M32 34V6M45 38V17M45 36v5c0 12-8 18-19 18-10 0-15-5-20-11L-7 33M10 37h32M12 45h28M18 52h16",
  launch: "M20 34V-2M5 37-9 9M35 37 49 9M-3 56h46",
  bolt: "M28 1 4 34h15l-6 25 24-34H22zM22 14 14 29h10l-3 14",
};

/** Each colour has its own shape, in a box of 100 by 100. */
const SHAPES = {
  red: "M50 92C22 72 4 54 4 34 4 19 15 9 28 9c9 0 17 5 22 13 5-8 13-13 22-13 13 0 24 10 24 25 0 20-18 38-46 58z",
  yellow: "M50 3l15 30 33 5-24 23 6 33-30-16-30 16 6-33L2 38l33-5z",
  green: "M50 5l47 82H3z",
  blue: "M6 50a44 44 0 1 0 88 0 44 44 0 1 0-88 0",
};

/** Line icons in a box of 24 by 24. */
const ICONS = {
  pause: "M8 5v14M16 5v14",
  play: "M8 5v14l11-7z",
  menu: "M4 6h16M4 12h16M4 18h16",
  close: "M6 6l12 12M18 6 6 18",
  check: "M5 13l5 5L19 7",
  plus: "M12 5v14M5 12h14",
  back: "M15 5l-7 7 7 7",
  crown: "M4 18 3 7l5.5 4L12 5l3.5 6L21 7l-1 11z",
  people: "M9 11a3.5 3.5 0 1 0-.01 0M2.5 20c0-8 13-8 13 0M16 4.5c4 1 4 5.5 0 6.5M18.5 15c2 1 3 2.5 3 5",
  down: "M12 4v15M5 12l7 7 7-7",
  question: "M8 8.5c0-5.5 8.5-5.5 8.5 0 0 3-4.5 3-4.5 6.5M12 19.5v.01",
  smile: "M12 21.5a9.5 9.5 0 1 0-.01 0M8.5 9.5v.5M15.5 9.5v.5M8 14.5c2 3 6 3 8 0",
  sound: "M3 9.5v5h4l5 4.5V5L7 9.5zM16 9.5c1.5 1.5 1.5 3.5 0 5M19 6.5c3 3 3 8 0 11",
  muted: "M3 9.5v5h4l5 4.5V5L7 9.5zM16.5 9.5l5 5M21.5 9.5l-5 5",
  globe: "M12 21.5a9.5 9.5 0 1 0-.01 0M3 12h18M12 2.5c-5.5 5-5.5 14 0 19 5.5-5 5.5-14 0-19",
  tv: "M3 5h18v12H3zM8 21h8",
  expand: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  bolt: "M14 3 6 13.5h5.5L10 21l8-10.5h-5.5z",
  mask: "M4 5c5 2 11 2 16 0v7c0 12-16 12-16 0zM8 11h1.5M14.5 11H16M9.5 15.5c1.5 1.5 3.5 1.5 5 0",
  search: "M10.5 17a6.5 6.5 0 1 0-.01 0M15.5 15.5 21 21",
  eye: "M2 12c5-9 15-9 20 0-5 9-15 9-20 0M12 14a2 2 0 1 0-.01 0",
  cards: "M9 4h11v15H9zM5.5 7 3 8l4.5 13 3-1",
  phone: "M7 2.5h10v19H7zM12 18v.01",
  die: "M4 4h16v16H4zM8.5 8.5v.01M15.5 15.5v.01M12 12v.01",
  pencil: "M4 20l1-5L16 4l4 4L9 19z",
  calendar: "M4 6h16v14H4zM4 11h16M8 3v4M16 3v4",
  chart: "M5 20v-7M12 20V4M19 20V9",
  next: "M6 5v14l9-7zM19 5v14",
  previous: "M18 5v14l-9-7zM5 5v14",
  forward: "M4 12h15M12 5l7 7-7 7",
  unplugged: "M2 9c6-5 14-5 20 0M6 13.5c4-3 8-3 12 0M12 19v.01M4 3l16 18",
};

/**
 * Places a box's contents with their middle at a point.
 * @param {number} x
 * @param {number} y
 * @param {number} scale
 * @param {string} middle
 */
const placed = (x, y, scale, middle) => `translate(${x} ${y}) scale(${scale}) translate(${middle})`;

/**
 * A white stroke with a dark edge, which reads on every colour.
 * @param {string} d
 * @param {string} [transform]
 */
export const inked = (d, transform) =>
  s("g", { class: "inked", transform }, s("path", { d }), s("path", { d }));

/** @type {(stroke: string, x: number, y: number, scale: number) => SVGElement} */
export const glyph = (stroke, x, y, scale) => inked(stroke, placed(x, y, scale, "-20 -30"));

/** @type {(color: keyof typeof SHAPES, x: number, y: number, scale: number, style?: string) => SVGElement} */
export const shape = (color, x, y, scale, style = "") =>
  s("path", {
    d: SHAPES[color],
    class: `shape ${style}`,
    "data-color": color,
    transform: placed(x, y, scale, "-50 -50"),
  });

/** @type {(style: string, viewBox: string, ...children: import("../common/dom.js").Child[]) => SVGSVGElement} */
export const picture = (style, viewBox, ...children) =>
  s("svg", { class: style, viewBox, "aria-hidden": "true" }, ...children);

/** These point along a line of text, so they turn with it. */
const POINTING = ["back", "forward"];

/** @param {keyof typeof ICONS} name */
export const icon = (name) =>
  picture(POINTING.includes(name) ? "icon pointing" : "icon", "0 0 24 24", s("path", { d: ICONS[name] }));

/** @param {string} name */
export const glyphIcon = (name) => picture("glyph", "0 0 84 84", glyph(STROKES[name], 42, 42, 1));

/** @param {keyof typeof SHAPES} color */
export const shapeIcon = (color) => picture("shape-icon", "0 0 116 116", shape(color, 58, 58, 1));
