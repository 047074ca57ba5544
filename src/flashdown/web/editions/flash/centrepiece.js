// The Flash centrepiece: a ring of Player Buttons round a draining clock.

import { wantsMotion } from "../../effects/motion.js";
import { h, keyedList, set, setVars } from "../../parts/common/dom.js";
import { avatar } from "../../parts/people/avatar.js";
import { sitters } from "../../parts/table/seats.js";
import { drain } from "../../parts/table/timers.js";

/** @import { GameEvent, Play } from "../../connection/wire.js" */
/** @import { View } from "../../state/views.js" */
/** @import { Sitter } from "../../parts/table/seats.js" */

const LIGHT_LANDS = 380;

/** The ring is two halves that turn out of sight one after the other. Rotating needs no repaint. */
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

export function centrepiece() {
  const clock = clockRing();
  const [ring, comet] = [h("div", { class: "lamps" }), h("div", { class: "comet" })];
  const el = h("div", { class: "casing flash-centrepiece", "aria-hidden": "true" }, clock.el, comet, ring);
  const show = keyedList(ring, (/** @type {Sitter} */ { seat }) => seat, lamp);
  /** @type {ReturnType<typeof lamp>[]} */
  let lamps = [];
  let lit = 0;
  return {
    el,
    /** @type {(view: View, play: Play) => void} */
    update(view, play) {
      setVars(el, { players: play.counts.length });
      lamps = show(sitters(view, play));
      clock.update(play.timers.clock, view.clockEnds);
    },
    /** This player's own lamp is a Player Button too. @type {(target: Node, seat: number | null) => string | undefined} */
    actionAt: (target, seat) =>
      lamps.find((each) => each.seat === seat)?.el.contains(target) ? "press" : undefined,
    /**
     * The light runs round and lands. A player's own lamp is lit at once, since their clock runs.
     * @type {(event: GameEvent, view: View) => void}
     */
    show({ type, seat }, { scene }) {
      if (type !== "picked") return;
      const place = lamps.findIndex((each) => each.seat === seat);
      const [from, to] = [lit, place / lamps.length];
      lit = to;
      if (place < 0 || !wantsMotion()) return;
      const laps = to > from ? 1 : 2;
      const keyframes = [
        { rotate: `${from}turn`, opacity: 1 },
        { opacity: 1, offset: 0.85 },
        { rotate: `${to + laps}turn`, opacity: 0 },
      ];
      comet.animate(keyframes, { duration: LIGHT_LANDS + 120, easing: "cubic-bezier(0.3, 0.3, 0.3, 1)" });
      const unlit = { opacity: 0.62, scale: 1, boxShadow: "none" };
      if (seat !== scene.seat) lamps[place].face.animate([unlit, unlit], LIGHT_LANDS);
    },
  };
}

/** @param {Sitter} first */
function lamp(first) {
  const face = avatar();
  const el = h("div", { class: "lamp" }, face.el);
  return {
    el,
    face: face.el,
    seat: first.seat,
    /** @type {(sitter: Sitter, place: number) => void} */
    update({ player, seat, view, play }, place) {
      face.update(player);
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
