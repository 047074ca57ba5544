// The Showdown centrepiece: a paddle at each end, a light, and arrows for the direction of play.

import { glyphIcon } from "../../parts/art/glyphs.js";
import { h, set, slot } from "../../parts/common/dom.js";
import { avatarOf } from "../../parts/people/avatar.js";
import { directionDial } from "../../parts/table/direction.js";

/** @import { Play } from "../../connection/wire.js" */
/** @import { View } from "../../state/views.js" */

export function centrepiece() {
  const dial = directionDial();
  const paddles = [paddle(), paddle()];
  const el = h(
    "div",
    { class: "showdown-centrepiece" },
    ...paddles.map((each) => each.el),
    h("div", { class: "casing" }, h("div", { class: "signal" })),
    dial.el,
  );
  return {
    el,
    /** @type {(view: View, play: Play) => void} */
    update(view, play) {
      dial.update(play);
      // The viewer's own paddle is always on the left.
      const racers = [...(play.timers.race?.racers ?? [])].sort(
        (a, b) => Number(b === view.scene.seat) - Number(a === view.scene.seat) || a - b,
      );
      paddles.forEach((each, side) => {
        each.update(view, play, racers[side]);
      });
    },
  };
}

function paddle() {
  const el = h("div", { class: "paddle", "aria-hidden": "true" });
  const show = slot(el);
  return {
    el,
    /** @type {(view: View, play: Play, seat: number | undefined) => void} */
    update({ room }, { timers: { race } }, seat = -1) {
      const player = room.seats[seat];
      show(JSON.stringify([player?.id, player?.look]), () => [player ? avatarOf(player) : glyphIcon("bolt")]);
      set(el, {
        "data-tint": player?.look?.tint,
        "data-manned": player !== undefined,
        "data-pressed": race?.pressed.includes(seat),
        "data-early": race?.early.includes(seat),
      });
    },
  };
}
