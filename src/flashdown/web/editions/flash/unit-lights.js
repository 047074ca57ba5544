// The Flash unit's light, which races round the buttons and lands on one, and the tunes that go with it.

import { setup } from "../../connection/setup.js";
import { wantsMotion } from "../../effects/motion.js";
import { playNotes, run } from "../../effects/sound.js";

const STEPS = 7;

/** @type {(place: Element, delay: number, duration: number) => void} */
function flash(place, delay, duration) {
  const lit = { opacity: 1, filter: "brightness(1.9) saturate(1.3)", scale: 1.03 };
  if (wantsMotion()) place.animate([lit, {}], { delay, duration, easing: "ease-in" });
}

/**
 * @param {HTMLElement} beam A cone of light that turns about the middle of the dome.
 * @param {HTMLElement} dome
 * @param {AbortSignal} until
 */
export function travellingLight(beam, dome, until) {
  /** @type {HTMLElement | null} */
  let target = null;
  let turns = 0;
  let timer = 0;
  until.addEventListener("abort", () => clearTimeout(timer));

  /** Returns how far round it was before. @param {HTMLElement} place */
  function aim(place) {
    const [from, to] = [dome, place].map((each) => each.getBoundingClientRect());
    const across = to.x + to.width / 2 - from.x - from.width / 2;
    const down = to.y + to.height / 2 - from.y - from.height / 2;
    const before = turns;
    turns = (Math.atan2(across, -down) / (2 * Math.PI) + 1) % 1;
    target = place;
    beam.dataset.tint = place.dataset.tint;
    beam.style.rotate = `${turns}turn`;
    return before;
  }
  window.addEventListener("resize", () => target && aim(target), { signal: until });

  return {
    /** @type {(places: HTMLElement[], winner: HTMLElement, onLanding: () => void) => void} */
    race(places, winner, onLanding) {
      const duration = setup.lightRaces;
      const from = aim(winner);
      // It slows as it goes, and its last step is the one before the winner.
      const delays = Array.from({ length: STEPS }, (_, step) => duration * (step / STEPS) ** 1.4);
      delays.forEach((delay, step) => {
        const place = places.at((places.indexOf(winner) + step - STEPS) % places.length);
        if (place) flash(place, delay, 130);
      });
      playNotes(delays.map((delay) => ({ hz: 1200, at: delay / 1000, length: 0.025, gain: 0.08 })));
      if (wantsMotion()) {
        const keyframes = [{ rotate: `${from}turn` }, { rotate: `${turns + (turns > from ? 1 : 2)}turn` }];
        beam.animate(keyframes, { duration, easing: "cubic-bezier(0.3, 0.4, 0.4, 1)" });
      }
      beam.toggleAttribute("data-racing", true);
      clearTimeout(timer);
      timer = window.setTimeout(() => {
        beam.toggleAttribute("data-racing", false);
        onLanding();
      }, duration);
    },
    /** @param {HTMLElement} place */
    restOn(place) {
      if (place !== target) aim(place);
    },
    leave() {
      target = null;
      delete beam.dataset.tint;
    },
  };
}

/** Two laps of light and a tune, for a reset. @param {HTMLElement[]} places */
export function lightShow(places) {
  const tune = [1047, 880, 784, 659, 523, 392, 523, 784, 1047];
  playNotes(run(tune, 0.1, { length: 0.2, wave: "triangle", gain: 0.35 }));
  for (let step = 0; step < 2 * places.length; step++) flash(places[step % places.length], step * 90, 400);
}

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
