// How to play the chosen game, in three pictures.

import { setup } from "../../connection/setup.js";
import { t } from "../../text/text.js";
import { h, slot } from "../common/dom.js";

/** @import { View } from "../../state/views.js" */

/** By edition. `editions/index.js` fills it. @type {Record<string, import("./scenes.js").Scene[]>} */
export const SCENES = {};

export function pictureGuide() {
  const el = h("ol", { class: "picture-guide", "aria-label": t("rules.label") });
  const show = slot(el);
  return {
    el,
    /** A player sees their own animal in the pictures. @param {View} view */
    update({ room, scene }) {
      const { edition } = room.settings.rules;
      const [first, second] = [0, 1].map((n) => ({ picture: setup.pictures[n], tint: setup.tints[n] }));
      const own = room.seats[scene.seat ?? -1]?.look;
      const you = own?.picture ? own : first;
      const rival = you.picture === second.picture ? first : second;
      show(JSON.stringify([edition, you]), () =>
        SCENES[edition].map(({ caption, draw }) =>
          h(
            "li",
            {},
            h("div", { class: "scene", "aria-hidden": "true" }, ...draw(you, rival)),
            h("b", {}, t(caption, { done: t("control.press") })),
          ),
        ),
      );
    },
  };
}
