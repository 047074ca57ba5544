// A race that this page runs for its own player. To its Racer it stands in for the session.

import { setup } from "../connection/setup.js";
import { Racer } from "./racer.js";
import { Signal } from "./signal.js";

/** @import { Cue, Message, Play } from "../connection/wire.js" */
/** @import { View } from "./views.js" */

export const RETRY_AFTER = 1800; // Milliseconds in which to read that a press was too early.

export class Practice {
  /** @type {Signal<Cue>} */
  cued = new Signal();
  /** @type {Signal<void>} */
  changed = new Signal();
  offline = false;
  /** @type {View | null} The lobby's, with this race in it. */
  view = null;
  /** @type {number | null} Of the hit that ended the race, in milliseconds. */
  time = null;
  /** @type {"waiting" | "cued" | "stopped" | null} */
  stage = null;
  #turn = 0;
  #since = 0;
  #timer = 0;
  #kind;
  #lobby;

  /**
   * @param {string} kind
   * @param {View} lobby
   * @param {AbortSignal} until
   */
  constructor(kind, lobby, until) {
    this.#kind = kind;
    this.#lobby = lobby;
    this.racer = new Racer(this, until);
    this.racer.moment.listen((moment) => moment === "locked" && this.#tooEarly(), until);
    until.addEventListener("abort", () => clearTimeout(this.#timer));
  }

  start() {
    const [shortest, longest] = setup.races[this.#kind].wait;
    [this.time, this.#since] = [null, performance.now()];
    this.#turn++;
    this.#enter("waiting");
    this.#timer = window.setTimeout(
      () => {
        this.cued.emit(/** @type {Cue} */ ({ turn: this.#turn, token: "" }));
        this.#enter("cued");
      },
      shortest + Math.random() * (longest - shortest),
    );
  }

  /** Takes a Racer's press. @param {Message} hit */
  send(hit) {
    if (this.stage === "stopped") return false;
    const time = "claimed" in hit ? (hit.claimed ?? null) : null;
    const guessed = setup.races[this.#kind].falseStarts && (time ?? 0) < setup.fastestReaction;
    if (time === null || guessed) this.#tooEarly();
    else {
      this.time = time;
      this.#enter(null);
    }
    return true;
  }

  /** It costs nothing here, and the race starts again. */
  #tooEarly() {
    if (this.stage === "stopped") return;
    this.#enter("stopped");
    this.#timer = window.setTimeout(() => this.start(), RETRY_AFTER);
  }

  /** @param {Practice["stage"]} stage */
  #enter(stage) {
    this.stage = stage;
    clearTimeout(this.#timer);
    const { scene } = this.#lobby;
    const racers = [scene.seat];
    const early = stage === "stopped" ? racers : [];
    const race = stage && {
      kind: this.#kind,
      racers,
      count: 0,
      stage,
      since: this.#since,
      pressed: [],
      early,
    };
    const play = /** @type {Play} */ (
      /** @type {unknown} */ ({ turn: this.#turn, phase: "race", actor: null, legal: [], timers: { race } })
    );
    this.view = { ...this.#lobby, scene: { ...scene, play }, news: [], local: (time) => time };
    this.changed.emit();
  }
}
