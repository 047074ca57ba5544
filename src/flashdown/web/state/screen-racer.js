// Times the presses of racers who share this screen, each by its own timestamp.

import { rulesOf, setup } from "../connection/setup.js";
import { Signal } from "./signal.js";

/** @import { Timers } from "../connection/wire.js" */
/** @import { RaceSession } from "./session.js" */

export class ScreenRacer {
  /** @type {Signal<"go" | "pressed">} */
  moment = new Signal();
  /** @type {Set<number>} The seats that have pressed in this race. */
  pressed = new Set();
  /** @type {{token?: string, shown: number} | null} A slap's is set as SLAP goes down. */
  #cue = null;
  /** @type {number | null} The turn in which SLAP was sent, until the server opens its race. */
  #slappedIn = null;
  /** @type {{seat: number, claimed: number}[]} Presses in a slap that the server has yet to open. */
  #unsent = [];
  #wait = { since: -1, seen: 0 };
  #session;
  #round;

  /**
   * @param {RaceSession} session
   * @param {() => {turn: number, timers: Timers} | null | undefined} round
   * @param {AbortSignal} until
   */
  constructor(session, round, until) {
    this.#session = session;
    this.#round = round;
    session.cued.listen(({ token }) => this.#show(token), until);
    session.changed.listen(() => this.#follow(), until, { first: true });
    this.#follow();
  }

  /** Whether the cue has come. */
  get racing() {
    return this.#cue !== null;
  }

  startTimer() {
    const round = this.#round();
    if (round?.timers.race?.stage === "staked") this.#session.send({ type: "timer", turn: round.turn });
  }

  /** @param {number} at */
  slap(at) {
    const turn = this.#round()?.turn ?? 0;
    if (this.#cue || !this.#session.send({ type: "act", action: "slap", turn })) return;
    [this.#cue, this.#slappedIn] = [{ shown: at }, turn];
    this.moment.emit("go");
  }

  /** @type {(seat: number, at: number) => void} */
  press(seat, at) {
    const race = this.#round()?.timers.race;
    const cue = this.#cue;
    if (this.pressed.has(seat)) return;
    if (cue && at >= cue.shown) this.#unsent.push({ seat, claimed: Math.round(at - cue.shown) });
    else if (!rulesOf(race)?.falseStarts || race?.stage === "staked" || !this.#falseStart(seat, at)) return;
    this.pressed.add(seat);
    this.#flush();
    this.moment.emit("pressed");
  }

  /** It is timed from the start of the wait. @type {(seat: number, at: number) => boolean} */
  #falseStart(seat, at) {
    const claimed = Math.round(at - this.#wait.seen);
    const turn = this.#round()?.turn ?? 0;
    return claimed >= setup.deafAfterWaitBegins && this.#session.send({ type: "hit", turn, seat, claimed });
  }

  #flush() {
    const round = this.#round();
    if (!round?.timers.race) return;
    for (const hit of this.#unsent.splice(0))
      this.#session.send({ type: "hit", turn: round.turn, token: this.#cue?.token, ...hit });
  }

  /** @param {string} [token] */
  #show(token) {
    const cue = { token, shown: Number.POSITIVE_INFINITY };
    this.#cue = cue;
    this.moment.emit("go");
    requestAnimationFrame(() => {
      cue.shown = performance.now();
    });
  }

  #follow() {
    const { turn = 0, timers } = this.#round() ?? {};
    const race = this.#session.offline ? undefined : timers?.race;
    if (race && !rulesOf(race)?.oneScreenWaits) {
      this.#slappedIn = null;
      if (!this.#cue) this.#show(); // A pause called it off, and it is run again.
      return this.#flush();
    }
    if (race && race.stage !== "staked") {
      if (race.since !== this.#wait.since) this.#wait = { since: race.since, seen: performance.now() };
      return;
    }
    if (this.#slappedIn === turn && !timers?.pause && !this.#session.offline) return;
    [this.#cue, this.#slappedIn, this.#unsent, this.#wait.since] = [null, null, [], -1];
    this.pressed.clear();
  }
}
