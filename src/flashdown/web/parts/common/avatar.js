import { h, s, setVars, slot } from "./dom.js";
import { icon, picture } from "./glyphs.js";

/** @import { Face, Seat } from "../../connection/wire.js" */

// Pale, so that a player's colour is never taken for a card's.
const TINTS = [
  "#ffb3d1",
  "#8fe3f0",
  "#d4bcff",
  "#ffc89a",
  "#bdf0a6",
  "#a9c4ff",
  "#f5e6a3",
  "#f0b0f5",
  "#9ff0d0",
  "#e2ddd5",
];

/** @param {number} seat */
export const tintOf = (seat) => TINTS[seat % TINTS.length] ?? "";

const MOUTHS = { easy: "M16 25q4 4 8 0", normal: "M16 26h8", hard: "M16 27q5 1 8-3M12 14l6 2M28 14l-6 2" };

/** @param {keyof typeof MOUTHS} level */
const robot = (level) =>
  picture(
    "robot",
    "0 0 40 40",
    s("rect", { x: 8, y: 11, width: 24, height: 21, rx: 7 }),
    s("path", { d: "M20 11V6" }),
    s("path", { class: "robot-face", d: `M15.5 19v1.5M24.5 19v1.5${MOUTHS[level]}` }),
  );

/** A person's initial, or a robot for a seat that a bot plays. */
export function avatar() {
  const el = h("span", { class: "avatar", "aria-hidden": "true" });
  const show = slot(el);
  return {
    el,
    /** @type {(player: Face & Partial<Seat>, seat: number) => void} */
    update({ initials, level, presence }, seat) {
      const bot = level ?? (presence === "away" ? "normal" : null);
      setVars(el, { tint: tintOf(seat) });
      show(`${bot} ${initials}`, () => [
        bot ? robot(bot) : initials ? h("span", { "data-drawn": initials }) : icon("smile"),
      ]);
    },
  };
}

/**
 * @param {Face & Partial<Seat>} player
 * @param {number} seat
 */
export function avatarOf(player, seat) {
  const made = avatar();
  made.update(player, seat);
  return made.el;
}
