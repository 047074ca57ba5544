// Turns what happens at the table into sound and vibration.

import { setup } from "../connection/setup.js";
import { isOwnTurn } from "../state/prompt.js";
import { play } from "./sound.js";

/** @import { GameEvent, Play } from "../connection/wire.js" */
/** @import { Racer } from "../state/racer.js" */
/** @import { Session } from "../state/session.js" */
/** @import { View } from "../state/views.js" */
/** @import { Sound, Tune } from "./sound.js" */

const SLOWEST_TICK = 800;
const QUICKEST_TICK = 110;
const BRIEF = 0.07; // Seconds between sounds that come together.
const MOST_BRIEF = 3; // How many of those are played. More would be noise.
export const WAITING_BEEP = 700; // Even, so that it tells nothing of the cue.

/** By an event's type, or its type and cause. Null is silent on purpose. @type {Record<string, Sound | null>} */
const OF_EVENT = {
  played: "card",
  called: "uno",
  caught: "caught",
  challenged: "stake",
  skipped: "penalty",
  stacked: "stake",
  jumped: "caught",
  swapped: "swap",
  rotated: "swap",
  redealt: "shuffle",
  "took.choice": "draw",
  "took.timeout": "buzzer",
  "took.draw2": "penalty",
  "took.draw4": "penalty",
  "took.bluff": "penalty",
  "took.challenge": "penalty",
  "took.caught": "penalty",
  "took.slap": "penalty",
  "took.duel": "penalty",
  turned: null,
  named: null,
  kept: null,
  stopped: null,
  reversed: null,
  reshuffled: null,
  unslapped: null,
  raced: null, // The loser's cards make the sound.
  out: null, // The score sheet has the fanfare.
};

/** @typedef {Record<string, (event: GameEvent, myTurn: boolean) => Tune | null>} OwnSounds An edition's, by the same keys. */

/**
 * @param {Pick<Session, "offline">} session
 * @param {Racer} racer
 * @param {OwnSounds} own
 * @param {AbortSignal} until
 */
export function soundtrack(session, racer, own, until) {
  const [tick, beep] = [repeater("tick", until), repeater("wait", until)];
  /** @type {Play | null} */
  let before = null;
  let calledTurn = -1;

  racer.moment.listen((moment) => {
    if (moment === "pressed") play("press");
    if (moment !== "go") return;
    beep(null);
    // Only racers hear it, so that in one room nobody is set off by a quicker phone than their own.
    if (racer.race) play(setup.races[racer.race.kind].sound, { felt: true });
  }, until);

  return {
    /** @type {(view: View, now: Play) => void} */
    update(view, now) {
      const { seat } = view.scene;
      const { race } = now.timers;
      const mine = isOwnTurn(view);
      const starts = startsOf(view.news, own);
      let brief = 0;
      view.news.forEach((event, place) => {
        const lasting = starts[place + 1] > starts[place];
        if (!lasting && place < view.news.length - MOST_BRIEF) return;
        const sound = soundOf(event, own, mine);
        const after = starts[place] / 1000 + (lasting ? 0 : BRIEF * brief++);
        if (sound) play(sound, { after, felt: event.seat === seat });
      });
      if (mine && calledTurn !== now.turn) play("turn", { felt: true, after: 0.1 });
      calledTurn = mine ? now.turn : -1;
      if (race && race.stage !== before?.timers.race?.stage) {
        if (race.stage === "staked" || race.stage === "lot") play("stake");
        if (race.stage === "stopped") play("false_start", { felt: race.early.includes(seat ?? -1) });
      }
      before = now;

      const ends = mine || view.isScreen ? view.clockEnds : null;
      tick(ends === null ? null : () => tickAfter(ends - performance.now()));
      beep(racer.race?.stage === "waiting" && !session.offline ? () => WAITING_BEEP : null);
    },
  };
}

/** Undefined if the event is not listed, not even as silent. @type {(event: GameEvent, own: OwnSounds, myTurn: boolean) => Sound | Tune | null | undefined} */
export function soundOf(event, own, myTurn) {
  const key =
    [`${event.type}.${event.cause}`, event.type].find((each) => each in own || each in OF_EVENT) ?? "";
  return key in own ? own[key](event, myTurn) : OF_EVENT[key];
}

/**
 * When each of the events that came together is seen and heard, in milliseconds, and then when all are over.
 * One whose tune `lasts` holds back those after it.
 * @type {(news: GameEvent[], own?: OwnSounds) => number[]}
 */
export function startsOf(news, own = {}) {
  const starts = [0];
  for (const event of news) {
    const sound = soundOf(event, own, false);
    starts.push(starts[starts.length - 1] + 1000 * ((typeof sound === "object" && sound?.lasts) || 0));
  }
  return starts;
}

/** The tick quickens as the time runs out. @param {number} left */
export const tickAfter = (left) =>
  left > 0 ? Math.min(Math.max(left / 7, QUICKEST_TICK), SLOWEST_TICK) : null;

/**
 * Plays a sound again and again, in an unbroken rhythm across views. A null gap stops it.
 * @param {Sound} sound
 * @param {AbortSignal} until
 */
export function repeater(sound, until) {
  /** @type {(() => number | null) | null} */
  let gap = null;
  let timer = 0;
  function schedule() {
    const wait = gap?.();
    timer = wait ? window.setTimeout(sing, wait) : 0;
  }
  function sing() {
    play(sound);
    schedule();
  }
  until.addEventListener("abort", () => clearTimeout(timer));
  return (/** @type {typeof gap} */ next) => {
    const wasRunning = gap !== null && timer !== 0;
    gap = next;
    if (next && wasRunning) return;
    clearTimeout(timer);
    schedule();
  };
}
