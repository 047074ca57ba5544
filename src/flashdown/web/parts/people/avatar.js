// A player's picture on their colour, and their count of wins.

import { setup } from "../../connection/setup.js";
import { t } from "../../text/text.js";
import { icon } from "../art/glyphs.js";
import { portrait, robot } from "../art/portraits.js";
import { h, set, slot } from "../common/dom.js";

/** @import { Face, Seat } from "../../connection/wire.js" */

/** @typedef {Partial<Face & Seat>} Someone */

/** While a bot plays for someone, a robot shows on their picture. */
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

/** A unit's player, as on their button. @type {(pad: import("../../connection/wire.js").Pad, number: number) => HTMLElement} */
export function badge(pad, number) {
  const el = avatarOf({ look: pad.looks[number] });
  el.classList.add("badge");
  return el;
}

/** @param {import("../common/dom.js").Child} count */
export const winCount = (count) =>
  h("b", { class: "season-wins" }, icon("crown"), count, h("span", { class: "spoken" }, t("season.wins")));
