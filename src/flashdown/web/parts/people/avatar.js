// A player's picture, on their colour.

import { setup } from "../../connection/setup.js";
import { portrait, robot } from "../art/portraits.js";
import { h, set, slot } from "../common/dom.js";

/** @import { Face, Seat } from "../../connection/wire.js" */
/** @typedef {Partial<Face & Seat>} Someone */

/** While a bot plays for someone, it peeps over their picture. */
export function avatar() {
  const el = h("span", { class: "avatar", "aria-hidden": "true" });
  const show = slot(el);
  return {
    el,
    /** @param {Someone} someone */
    update({ name = "", look, level, presence }) {
      const bot = level ?? (presence === "away" ? "normal" : null);
      const picture = !level && (look?.picture ?? setup.pictures[0]);
      set(el, { "data-tint": look?.tint ?? setup.tints[0], "data-picture": picture });
      show(`${picture} ${bot} ${level && name}`, () => [
        picture && portrait(picture),
        bot && robot(level ? setup.botNames.indexOf(name) : 0, bot),
      ]);
    },
  };
}

/** @param {Someone} someone */
export function avatarOf(someone) {
  const made = avatar();
  made.update(someone);
  return made.el;
}
