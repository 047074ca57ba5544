// One visit to a table: the last view, and the way to send moves.

import { TableSocket } from "../connection/socket.js";
import { reloadOnce } from "../connection/upgrade.js";
import { WIRE_VERSION } from "../connection/wire.js";
import { explain } from "../text/phrases.js";
import { t } from "../text/text.js";
import { addInitials } from "./initials.js";
import { forgetToken, recall, recallToken, remember, rememberToken } from "./memory.js";
import { Signal } from "./signal.js";

/** @import { Cue, GameEvent, Greeting, Message, Reacted, Room, RoundFile, Scene, State, Tempo, UnitScene, Update } from "../connection/wire.js" */

/**
 * @typedef {object} View
 * @property {Room} room
 * @property {Scene} scene
 * @property {string[]} names By seat.
 * @property {boolean} isHost
 * @property {boolean} isScreen
 * @property {GameEvent[]} history
 * @property {GameEvent[]} news The events that came with this view. None after a reload.
 * @property {(time: number) => number} local A server's time on this page's `performance.now()`.
 * @property {number | null} clockEnds When the running Flash clock ends, on this page.
 */

/** @typedef {{scene: UnitScene} & Pick<View, "local" | "clockEnds">} UnitView */

/** @typedef {{asNewcomer?: boolean, screen?: boolean}} Manner A screen shows the table and takes no seat. */

export class Session {
  /** @type {View | null} */
  view = null;
  /** @type {UnitView | null} In place of a view, when this screen is a unit. */
  unit = null;
  /** @type {Greeting | null} */
  greeting = null;
  /** @type {string | null} */
  farewell = null;
  offline = false;
  /** The server cannot store moves. Until it can, that is as good as no connection. */
  stalled = false;
  /** @type {Signal<void>} */
  changed = new Signal();
  /** @type {Signal<Cue>} */
  cued = new Signal();
  /** @type {Signal<string>} A refusal, or other words that pass. */
  told = new Signal();
  /** @type {Signal<string>} That a bot has moved for someone. */
  helped = new Signal();
  /** @type {Signal<Reacted>} */
  reacted = new Signal();
  /** @type {Signal<RoundFile>} */
  delivered = new Signal();
  #socket;
  #place;
  #token;
  #caughtUp = false;

  /**
   * @param {string} code
   * @param {Manner} manner
   * @param {AbortSignal} until
   */
  constructor(code, { asNewcomer = false, screen = false }, until) {
    this.code = code;
    this.isScreen = screen;
    this.#place = screen ? `${code}.screen` : code;
    this.#token = asNewcomer ? null : (recallToken(this.#place) ?? recallToken(code));
    this.#socket = new TableSocket(code, {
      opened: () => this.#socket.send({ type: "hello", version: WIRE_VERSION, token: this.#token, screen }),
      received: (update) => this.#receive(update),
      lost: () => this.#lose(),
    });
    until.addEventListener("abort", () => this.#socket.close());
    const options = { signal: until, capture: true };
    document.addEventListener("visibilitychange", () => document.hidden && this.lookAway(), options);
    for (const tap of ["pointerdown", "keydown"]) {
      window.addEventListener(
        tap,
        () => this.view?.scene.drowsy && this.#socket.send({ type: "tap" }),
        options,
      );
    }
  }

  /** @param {Message} message */
  send(message) {
    const sent = !this.offline && this.#socket.send(message);
    if (!sent) this.told.emit(this.whyOffline);
    return sent;
  }

  get whyOffline() {
    return t(this.stalled ? "refused.stalled" : "refused.offline");
  }

  /** @param {string} action A move in the notation, without the seat. */
  act(action) {
    return this.send({ type: "act", action, turn: this.view?.scene.play?.turn });
  }

  /** It pauses the game of someone alone with bots. */
  lookAway() {
    if (this.view?.scene.you || this.unit) this.#socket.send({ type: "hidden" });
  }

  #lose() {
    this.#caughtUp = false;
    this.offline = true;
    const view = this.view ?? this.unit;
    const tempo = (this.view?.scene.play ?? this.unit?.scene)?.tempo;
    if (tempo?.clock && view?.clockEnds) {
      // The table holds the clock of someone who has dropped.
      tempo.clock = { length: tempo.clock.length, left: view.clockEnds - performance.now() };
      view.clockEnds = null;
    }
    this.#announce();
  }

  /** @param {Update} update */
  #receive(update) {
    switch (update.type) {
      case "cue":
        return this.cued.emit(update);
      case "stalled":
        this.stalled = true;
        return this.#lose();
      case "reacted":
        return this.reacted.emit(update);
      case "roundfile":
        return this.delivered.emit(update);
      case "refused":
        // A late or doubled move is dropped without a word, since the new view explains it.
        return this.told.emit(
          update.refusal.code === "stale" ? "" : explain(update.refusal, this.view?.names),
        );
      case "helped":
        return this.helped.emit(
          t(update.seat === this.view?.scene.seat ? "idle.moved.you" : "idle.moved", {
            seat: this.view?.names[update.seat],
          }),
        );
      case "welcome":
        this.#token = update.token;
        return rememberToken(this.#place, update.token);
      case "greeting":
        forgetToken(this.#place, this.#token);
        [this.greeting, this.view] = [update, null];
        break;
      case "goodbye":
        if (update.reason === "outdated" && reloadOnce()) return this.#socket.close();
        this.#sayGoodbye(update.reason);
        break;
      case "unitstate":
        this.#seeUnit(update);
        break;
      case "state":
        if (update.room) addInitials(update.room.seats);
        this.#see(update);
    }
    this.offline = this.stalled = false;
    this.#announce();
  }

  #announce() {
    this.changed.emit();
    if (this.view) this.view.news = [];
  }

  /** @param {string} reason */
  #sayGoodbye(reason) {
    this.farewell = reason;
    this.#socket.close();
    if (!["removed", "left", "no_table"].includes(reason)) return;
    if (!this.isScreen && recall("table")?.code === this.code) remember("table", undefined);
    const units = Object.entries(recall("units") ?? {}).filter(([, unit]) => unit?.code !== this.code);
    remember("units", Object.fromEntries(units));
    forgetToken(this.#place, this.#token);
  }

  /** @param {State} state */
  #see({ now, scene, firstEvent, events, room = this.view?.room }) {
    if (!room) return;
    const before = this.view;
    const offset = performance.now() - now;
    const history = [...(before?.history.slice(0, firstEvent) ?? []), ...events];
    // A screen that is passed round is told the whole round afresh for each seat.
    const handedOn = room.passed && before?.scene.play?.deal === scene.play?.deal;
    const news = handedOn
      ? history.slice(before?.history.length)
      : before?.scene.seat === scene.seat
        ? events
        : [];
    const continues = this.#caughtUp;
    this.#catchUp(!this.isScreen && !room.lesson, room.passed ? "home.return_passed" : undefined);
    this.greeting = null;
    this.view = {
      room,
      scene,
      names: room.seats.map((seat) => seat.name),
      isHost: scene.you !== null && scene.you === room.host,
      isScreen: this.isScreen,
      history,
      news: continues ? news : [],
      local: (time) => time + offset,
      clockEnds: clockEnds(scene.play, offset, before?.scene.play, before?.clockEnds),
    };
  }

  /** @param {{now: number, scene: UnitScene}} state */
  #seeUnit({ now, scene }) {
    const offset = performance.now() - now;
    const ends = clockEnds(scene, offset, this.unit?.scene, this.unit?.clockEnds);
    this.#catchUp(true, "home.return_unit");
    if (scene.pad.rows.length !== this.unit?.scene.pad.rows.length) {
      const kept = scene.pad.rows.length ? { code: this.code, at: Date.now() } : undefined;
      remember("units", { ...recall("units"), [scene.settings.rules.edition]: kept });
    }
    this.unit = { scene, local: (time) => time + offset, clockEnds: ends };
  }

  /** @type {(offeredAtHome: boolean, label?: string) => void} */
  #catchUp(offeredAtHome, label) {
    if (!this.#caughtUp && this.#token) {
      rememberToken(this.#place, this.#token);
      if (offeredAtHome) remember("table", { code: this.code, at: Date.now(), label });
    }
    this.#caughtUp = true;
  }
}

/**
 * A view that was slow on its way must not put time back on a clock that is already running.
 * @param {{turn: number, tempo: Tempo} | null} play
 * @param {number} offset
 * @param {{turn: number, tempo: Tempo} | null} [earlier]
 * @param {number | null} [endedHere] When the earlier one's clock ended on this page.
 */
function clockEnds(play, offset, earlier, endedHere) {
  const ends = play?.tempo.clock?.ends;
  if (ends === undefined) return null;
  const endedBefore = earlier?.turn === play?.turn ? earlier?.tempo.clock?.ends : undefined;
  if (endedBefore === undefined || !endedHere) return ends + offset;
  return Math.min(ends + offset, endedHere + ends - endedBefore);
}
