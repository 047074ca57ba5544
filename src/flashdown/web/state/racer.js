// Times this player's press in a race. Cues and presses come straight here, without waiting for a render.

import { rulesOf, setup } from "../connection/setup.js";
import { Signal } from "./signal.js";

/** @import { Cue } from "../connection/wire.js" */
/** @import { RaceSession, Session } from "./session.js" */

export class Racer {
  /** @type {Signal<"go" | "pressed" | "locked" | "unlocked">} */
  moment = new Signal();
  /** @type {(Cue & {shown: number}) | null} */
  #cue = null;
  #lockedUntil = 0;
  #wait = { since: -1, seen: 0, pressed: false };
  #session;

  /**
   * @param {RaceSession & Pick<Session, "view">} session
   * @param {AbortSignal} until
   */
  constructor(session, until) {
    this.#session = session;
    session.cued.listen((cue) => this.#show(cue), until);
    session.changed.listen(() => this.#follow(), until);
    this.#follow();
  }

  /** The open race, if this player is in it. */
  get race() {
    const scene = this.#session.view?.scene;
    const race = scene?.play?.timers.race;
    if (this.#session.view?.room.passed) return null; // Then both racers are timed by a ScreenRacer.
    return race?.racers.includes(scene?.seat ?? -1) ? race : null;
  }

  /** Whether the table has this player's press, in a race that others have yet to finish. */
  get counted() {
    const { race } = this;
    return race?.stage === "cued" && race.pressed.includes(this.#session.view?.scene.seat ?? -1);
  }

  /** Whether the cue came while this page had no connection. A bot's time then stands in. */
  get missedCue() {
    return this.race?.stage === "cued" && !this.#cue && !this.counted;
  }

  startTimer() {
    const play = this.#session.view?.scene.play;
    if (play) this.#session.send({ type: "timer", turn: play.turn });
  }

  /** @param {number} at The timestamp of the pointer or key going down. */
  press(at) {
    const { race } = this;
    const turn = this.#session.view?.scene.play?.turn ?? 0;
    if (!race || ["staked", "lot"].includes(race.stage)) return;
    if (this.#wait.pressed || this.counted || this.missedCue) return;
    const cue = this.#cue;
    if ((!cue && at < this.#wait.seen + setup.deafAfterWaitBegins) || at < this.#lockedUntil) return;
    if (cue && at >= cue.shown) {
      this.#send({ type: "hit", turn, token: cue.token, claimed: Math.round(at - cue.shown) });
    } else if (rulesOf(race)?.falseStarts) {
      this.#send({ type: "hit", turn });
    } else {
      this.#lockedUntil = at + setup.earlySlapLock;
      this.moment.emit("locked");
      setTimeout(() => this.moment.emit("unlocked"), setup.earlySlapLock);
    }
  }

  /** @param {import("../connection/wire.js").Message} hit */
  #send(hit) {
    this.#wait.pressed = this.#session.send(hit);
    if (this.#wait.pressed) this.moment.emit("pressed");
  }

  /** @param {Cue} cue */
  #show(cue) {
    const shown = { ...cue, shown: Number.POSITIVE_INFINITY };
    this.#cue = shown;
    this.moment.emit("go");
    requestAnimationFrame(() => {
      shown.shown = performance.now();
    });
  }

  #follow() {
    const view = this.#session.view;
    const race = view?.scene.play?.timers.race;
    if (
      this.#cue?.turn !== view?.scene.play?.turn ||
      !race ||
      race.stage === "waiting" ||
      this.#session.offline
    )
      this.#cue = null;
    if (view && race && race.stage !== "staked" && race.since !== this.#wait.since) {
      this.#wait = { since: race.since, seen: view.local(race.since), pressed: false };
    }
  }
}
