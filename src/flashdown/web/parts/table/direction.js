// A ring of arrows that shows the direction of play.

import { t } from "../../text/text.js";
import { picture } from "../art/glyphs.js";
import { h, s, set } from "../common/dom.js";

export function directionDial() {
  const arrow = "M35.2 24.4A29.5 29.5 0 0 1 69 27.4M63.5 27.8l6 .1-.8-6";
  const arrows = s(
    "g",
    { class: "arrows" },
    ...[0, 90, 180, 270].map((angle) => s("path", { d: arrow, transform: `rotate(${angle} 50 50)` })),
  );
  const dial = h("div", { class: "direction", role: "img" }, picture("dial", "0 0 100 100", arrows));
  let [turn, quarters] = [0, 0];
  return {
    el: dial,
    /** @param {import("../../connection/wire.js").Play} play */
    update(play) {
      set(dial, {
        "data-reversed": play.direction < 0,
        "aria-label": t(play.direction < 0 ? "unit.anticlockwise" : "unit.clockwise"),
      });
      if (play.turn !== turn) quarters += play.direction; // The arrows move on with each turn.
      turn = play.turn;
      dial.style.rotate = `${quarters / 4}turn`;
    },
  };
}
