// What the launcher does as it is pressed and as it shoots, at a table or on a screen of its own.

import { wantsMotion } from "../../effects/motion.js";
import { play } from "../../effects/sound.js";
import { set } from "../../parts/common/dom.js";
import { windUp } from "./sounds.js";

/** @import { Timers } from "../../connection/wire.js" */

const SHAKES = 20;

/** @param {HTMLElement} el It has `data-winding` during the suspense. */
export function launcher(el) {
  /** @type {number | undefined} */
  let windingUntil;
  /** @type {Animation | undefined} */
  let shaking;
  return {
    /** @type {(launch: Timers["delayed"], local: (time: number) => number, felt: boolean) => void} */
    wind(launch, local, felt) {
      if (launch?.ends === windingUntil) return;
      windingUntil = launch?.ends;
      set(el, { "data-winding": launch !== undefined });
      shaking?.cancel();
      if (!launch) return;
      const left = Math.max(local(launch.ends) - performance.now(), 1);
      play(windUp(left / 1000), { felt });
      const harder = Array.from({ length: SHAKES }, (_, step) => ({
        rotate: `${((-1) ** step * 2.4 * step) / SHAKES}deg`,
        scale: 1 + (0.04 * step) / SHAKES,
      }));
      if (wantsMotion()) shaking = el.animate(harder, { duration: left, fill: "forwards" });
    },
    /** It kicks with a shot, and only nods at a click. @param {number} count */
    recoil(count) {
      const kick = count ? [{ scale: "1.1 0.84" }, { scale: "0.95 1.08" }] : [{ scale: 0.97 }];
      if (wantsMotion())
        el.animate([...kick, { scale: 1 }], { duration: count ? 380 : 140, easing: "ease-out" });
    },
  };
}
