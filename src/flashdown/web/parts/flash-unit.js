// The Flash unit: a ring of Player Buttons round a draining clock.

import { avatar } from "./avatar.js";
import { h, keyedList, s, set, setVars } from "./dom.js";
import { picture } from "./glyphs.js";
import { sitters } from "./seats.js";
import { drain } from "./timers.js";

/** @import { Play } from "../connection/wire.js" */
/** @import { View } from "../state/session.js" */
/** @import { Sitter } from "./seats.js" */

export function flashUnit() {
  const ring = { cx: 50, cy: 50, r: 29.5, pathLength: 1 };
  const clock = s("circle", { class: "clock", ...ring });
  const lamps = h("div", { class: "lamps" });
  const el = h(
    "div",
    { class: "flash-unit", "aria-hidden": "true" },
    picture("dial", "0 0 100 100", s("circle", { class: "clock-track", ...ring }), clock),
    h("div", { class: "comet" }),
    lamps,
  );
  const show = keyedList(lamps, (/** @type {Sitter} */ { seat }) => seat, lamp);
  const runClock = drain(clock, [
    { strokeDashoffset: 0, stroke: "#ffffff" },
    { stroke: "#ffffff", offset: 0.5 },
    { stroke: "#ff9a3d", offset: 0.7 },
    { strokeDashoffset: -1, stroke: "#ff4d5e" },
  ]);
  return {
    el,
    /** @type {(view: View, play: Play) => void} */
    update(view, play) {
      setVars(el, { players: play.counts.length });
      show(sitters(view, play));
      runClock(view);
    },
  };
}

function lamp() {
  const face = avatar();
  const el = h("div", { class: "lamp" }, face.el);
  return {
    el,
    /** @type {(sitter: Sitter, place: number) => void} */
    update({ player, seat, view, play }, place) {
      face.update(player, seat);
      setVars(el, { place });
      const lostSlap = play.phase === "pressing" && view.history.at(-1)?.cause === "slap";
      set(el, {
        "data-seat": seat,
        "data-lit": play.actor === seat || play.tempo.race?.pressed.includes(seat),
        "data-blinking": play.actor === seat && lostSlap,
      });
    },
  };
}
