// The sounds of the Showdown unit.

import { play } from "../../effects/sound.js";
import { repeater, WAITING_BEEP } from "../../effects/soundtrack.js";

/** @param {AbortSignal} until */
export function duelSounds(until) {
  const beep = repeater("wait", until);
  let before = "";
  return {
    /** @param {"go" | "pressed"} moment */
    race: (moment) => play(moment === "go" ? "green" : "press"),
    fling() {
      for (const card of [0, 1, 2, 3]) play("draw", { after: card * 0.07 });
      play("penalty", { after: 0.35, felt: true });
    },
    /** @param {string} stage */
    update(stage) {
      if (stage !== before && stage === "waiting") play("wait");
      if (stage !== before && stage === "stopped") play("false_start", { felt: true });
      beep(stage === "waiting" ? () => WAITING_BEEP : null);
      before = stage;
    },
  };
}
