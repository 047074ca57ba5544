// The Flash centrepiece: a ring of Player Buttons round a draining clock.

import { avatar } from "../common/avatar.js";
import { h, keyedList, set, setVars } from "../common/dom.js";
import { sitters } from "./seats.js";
import { drain } from "./timers.js";

/** @import { Play } from "../../connection/wire.js" */
/** @import { View } from "../../state/views.js" */
/** @import { Sitter } from "./seats.js" */

/** The ring is two halves that turn out of sight one after the other. Turning costs a phone no painting. */
export function clockRing() {
  const arcs = [h("i"), h("i")];
  const [full, empty] = [{ transform: "rotate(0turn)" }, { transform: "rotate(0.5turn)" }];
  const drains = [drain(arcs[0], [full, empty, empty]), drain(arcs[1], [full, full, empty])];
  return {
    el: h("div", { class: "clock" }, ...arcs.map((arc) => h("div", {}, arc))),
    /** @type {ReturnType<typeof drain>} */
    update(clock, ends) {
      for (const run of drains) run(clock, ends);
    },
  };
}

export function flashCentrepiece() {
  const clock = clockRing();
  const lamps = h("div", { class: "lamps" });
  const el = h(
    "div",
    { class: "flash-centrepiece", "aria-hidden": "true" },
    clock.el,
    h("div", { class: "comet" }),
    lamps,
  );
  const show = keyedList(lamps, (/** @type {Sitter} */ { seat }) => seat, lamp);
  return {
    el,
    /** @type {(view: View, play: Play) => void} */
    update(view, play) {
      setVars(el, { players: play.counts.length });
      show(sitters(view, play));
      clock.update(play.timers.clock, view.clockEnds);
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
        "data-lit": play.actor === seat || play.timers.race?.pressed.includes(seat),
        "data-blinking": play.actor === seat && lostSlap,
      });
    },
  };
}
