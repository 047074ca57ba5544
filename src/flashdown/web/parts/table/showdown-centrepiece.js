// The Showdown centrepiece: a paddle at each end, a light, and arrows for the direction of play.

import { t } from "../../text/text.js";
import { avatarOf } from "../common/avatar.js";
import { h, s, set, slot } from "../common/dom.js";
import { glyphIcon, picture } from "../common/glyphs.js";

/** @import { Play } from "../../connection/wire.js" */
/** @import { View } from "../../state/views.js" */

export function showdownCentrepiece() {
  const arrow = "M35.2 24.4A29.5 29.5 0 0 1 69 27.4M63.5 27.8l6 .1-.8-6";
  const arrows = s(
    "g",
    { class: "arrows" },
    ...[0, 90, 180, 270].map((angle) => s("path", { d: arrow, transform: `rotate(${angle} 50 50)` })),
  );
  const dial = h("div", { class: "direction", role: "img" }, picture("dial", "0 0 100 100", arrows));
  let [turn, quarters] = [0, 0];
  const paddles = [paddle(), paddle()];
  const el = h(
    "div",
    { class: "showdown-centrepiece" },
    ...paddles.map((each) => each.el),
    h("div", { class: "casing" }, h("div", { class: "signal" })),
    dial,
  );
  return {
    el,
    /** @type {(view: View, play: Play) => void} */
    update(view, play) {
      set(dial, {
        "data-reversed": play.direction < 0,
        "aria-label": t(play.direction < 0 ? "unit.anticlockwise" : "unit.clockwise"),
      });
      if (play.turn !== turn) quarters += play.direction; // The arrows move on with each turn.
      turn = play.turn;
      dial.style.rotate = `${quarters / 4}turn`;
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
      show(player?.id ?? null, () => [player ? avatarOf(player, seat) : glyphIcon("bolt")]);
      set(el, {
        "data-manned": player !== undefined,
        "data-pressed": race?.pressed.includes(seat),
        "data-early": race?.early.includes(seat),
      });
    },
  };
}
