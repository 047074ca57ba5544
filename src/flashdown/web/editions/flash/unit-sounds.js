// The sounds of the Flash unit.

import { play, playNotes, run } from "../../effects/sound.js";
import { repeater, tickAfter } from "../../effects/soundtrack.js";

/** Each button's own tone differs in pitch, rhythm and voice, so that it needs no musical ear. */
const TONES = [
  run([262], 0, { length: 0.45, wave: "square", gain: 0.2 }),
  run([880, 880], 0.14, { length: 0.13, wave: "triangle", gain: 0.5 }),
  run([392, 494, 587], 0.09, { length: 0.14, wave: "sawtooth", gain: 0.16 }),
  run([500], 0, { to: 1400, length: 0.4, gain: 0.5 }),
  run([1319, 1047, 1319, 1047], 0.07, { length: 0.09, wave: "square", gain: 0.11 }),
  run([698, 349], 0.18, { length: 0.3, wave: "triangle", gain: 0.55 }),
];

/** @type {(number: number, after?: number) => void} */
export const playTone = (number, after = 0) => playNotes(TONES[number - 1], after);

/** @param {number[]} delays In milliseconds. */
export const playChase = (delays) =>
  playNotes(delays.map((delay) => ({ hz: 1200, at: delay / 1000, length: 0.025, gain: 0.08 })));

export const playReset = () =>
  playNotes(
    run([1047, 880, 784, 659, 523, 392, 523, 784, 1047], 0.1, { length: 0.2, wave: "triangle", gain: 0.35 }),
  );

/** @param {AbortSignal} until */
export function flashSounds(until) {
  const tick = repeater("tick", until);
  let wasAsleep = false;
  return {
    /** @param {"go" | "pressed"} moment */
    race: (moment) => play(moment === "go" ? "slap" : "press"),
    /** The buzzer, and then whose it was. @param {number} number */
    lose(number) {
      play("buzzer", { felt: true });
      playTone(number, 0.6);
    },
    /** @type {(clockEnds: number | null, asleep: boolean) => void} */
    update(clockEnds, asleep) {
      tick(clockEnds === null ? null : () => tickAfter(clockEnds - performance.now()));
      if (asleep && !wasAsleep) play("round_over");
      wasAsleep = asleep;
    },
  };
}
