// One visit to a table: the last view, and the way to send moves.

import { TableSocket, WIRE_VERSION } from "../connection/socket.js";
import { reloadOnce } from "../connection/upgrade.js";
import { explain } from "../text/phrases.js";
import { t } from "../text/text.js";
import { nameEveryone } from "./lineup.js";
import { forgetToken, recallToken, rememberToken } from "./memory.js";
import { preferenceChanged } from "./preferences.js";
import { Signal } from "./signal.js";
import { forgetGame, noteTable, noteUnit } from "./your-games.js";

/** @import { Cue, GameEvent, Greeting, Knocked, Message, Reacted, Room, RoundFile, Scene, State, Timers, UnitScene, Update } from "../connection/wire.js" */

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

/**
 * @typedef {object} JoinOptions
 * @property {boolean} [asNewcomer]
 * @property {boolean} [screen] It shows the table and takes no seat.
 * @property {boolean} [knock] Someone who was removed asks to come back.
 */

export class Session {
  /** @type {View | null} */
  view = null;
  /** @type {UnitView | null} In place of a view, when this screen is a unit. */
  unit = null;
  /** @type {Greeting | null} */
  greeting = null;
  /** @type {Knocked | null} While someone at the table is being asked to let this page in. */
  knocked = null;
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
  /** @type {Signal<void>} The player goes home, and keeps their seat. */
  steppedOut = new Signal();
  #socket;
  #place;
  #token;
  #caughtUp = false;
  #knocks;
  /** @type {number | null} The player whose seat is being asked for. A claim ends with its socket. */
  #claimed = null;
  /** Whether a passed screen has covered its hand, and the server has yet to do the same. */
  #covered = false;
  /** Whether a move has been sent, and nothing has been heard since. */
  #unanswered = false;
  /** Words for the screen that the next view brings. */
  #toTell = "";

  /**
   * @param {string} code
   * @param {JoinOptions} joinOptions
   * @param {AbortSignal} until
   */
  constructor(code, { asNewcomer = false, screen = false, knock = false }, until) {
    this.code = code;
    this.isScreen = screen;
    this.#knocks = knock;
    this.#place = screen ? `${code}.screen` : code;
    this.#token = asNewcomer ? null : (recallToken(this.#place) ?? recallToken(code));
    this.#socket = new TableSocket(code, {
      opened: () =>
        this.#socket.send({
          type: "hello",
          version: WIRE_VERSION,
          token: this.#token,
          screen,
          knock: this.#knocks,
        }),
      received: (update) => this.#receive(update),
      lost: () => this.#lose(),
    });
    until.addEventListener("abort", () => this.#socket.close());
    preferenceChanged.listen(() => this.#name(), until, { first: true });
    const options = { signal: until, capture: true };
    document.addEventListener("visibilitychange", () => document.hidden && this.lookAway(), options);
    for (const tap of ["pointerdown", "keydown"]) {
      window.addEventListener(
        tap,
        () => this.view?.scene.missedTurn && this.#socket.send({ type: "tap" }),
        options,
      );
    }
  }

  /** @param {Message} message */
  send(message) {
    const sent = !this.offline && this.#socket.send(message);
    this.#unanswered ||= sent && ["act", "enterround"].includes(message.type);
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

  /** @param {number} player */
  claim(player) {
    if (this.send({ type: "claim", player })) this.#claimed = player;
  }

  pause() {
    this.send({ type: "pause" });
    if (this.#cover()) this.#announce();
  }

  /** It pauses the game of someone alone with bots. */
  lookAway() {
    if (this.view?.scene.you || this.unit) this.#socket.send({ type: "hidden" });
    if (this.#cover()) this.#announce();
  }

  /** On a passed screen, takes the hand away without waiting for a server that may be out of reach. */
  #cover() {
    const { view } = this;
    if (!view?.room.passed || !view.scene.play) return false;
    const play = { ...view.scene.play, hand: [], bluffs: [], legal: [] };
    view.scene = { ...view.scene, seat: null, cover: undefined, play };
    this.#covered = true;
    return true;
  }

  #name() {
    if (!this.view) return;
    nameEveryone(this.view.room, this.view.scene.you);
    this.view.names = this.view.room.seats.map((seat) => seat.name);
  }

  #lose() {
    this.#cover();
    this.#caughtUp = false;
    this.offline = true;
    const view = this.view ?? this.unit;
    const timers = (this.view?.scene.play ?? this.unit?.scene)?.timers;
    if (timers?.clock && view?.clockEnds) {
      // The table holds the clock of someone who has dropped.
      timers.clock = { length: timers.clock.length, left: view.clockEnds - performance.now() };
      view.clockEnds = null;
    }
    this.#announce();
  }

  /** @param {Update} update */
  #receive(update) {
    if (this.#unanswered && this.offline) this.#toTell = t("offline.lost_move");
    if (update.type !== "stalled") this.#unanswered = false;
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
        if (this.knocked) this.#toTell = explain(update.refusal);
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
        forgetToken(this.#place, this.#token);
        [this.#token, this.#knocks, this.#claimed] = [update.token, false, null];
        return rememberToken(this.#place, update.token);
      case "greeting":
        this.#greet(update);
        break;
      case "knocked":
        [this.knocked, this.greeting, this.view] = [update, null, null];
        break;
      case "goodbye":
        if (update.reason === "outdated" && reloadOnce()) return this.#socket.close();
        this.#sayGoodbye(update.reason);
        break;
      case "unitstate":
        this.#seeUnit(update);
        break;
      case "state":
        this.#see(update);
    }
    this.offline = this.stalled = false;
    this.#announce();
    if (this.#toTell) this.told.emit(this.#toTell);
    this.#toTell = "";
  }

  #announce() {
    this.changed.emit();
    if (this.view) this.view.news = [];
  }

  /** @param {Greeting} greeting */
  #greet(greeting) {
    this.#forgetPlace();
    const again = this.offline && greeting.absent?.some(({ id }) => id === this.#claimed);
    if (again) this.#socket.send({ type: "claim", player: this.#claimed });
    else [this.greeting, this.knocked, this.view, this.#claimed] = [greeting, null, null, null];
  }

  /** @param {string} reason */
  #sayGoodbye(reason) {
    this.farewell = reason;
    this.#socket.close();
    if (["left", "moved", "no_table"].includes(reason)) this.#forgetPlace();
    // Someone who was removed keeps their token, so that they go on being told.
    if (reason === "removed") forgetGame(this.#place);
  }

  #forgetPlace() {
    if (this.#token) forgetGame(this.#place);
    forgetToken(this.#place, this.#token);
    this.#token = null;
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
    this.#catchUp();
    this.greeting = this.knocked = null;
    this.view = {
      room,
      scene,
      names: before?.names ?? [],
      isHost: scene.you !== null && scene.you === room.host,
      isScreen: this.isScreen,
      history,
      news: continues ? news : [],
      local: (time) => time + offset,
      clockEnds: clockEnds(scene.play, offset, before?.scene.play, before?.clockEnds),
    };
    if (room !== before?.room) {
      this.#name();
      noteTable(this.#place, this.view);
    }
    const held = room.stage !== "round" || scene.play?.timers.pause || scene.play?.timers.countEnds;
    this.#covered &&= !held;
    if (this.#covered) this.#cover();
  }

  /** @param {{now: number, scene: UnitScene}} state */
  #seeUnit({ now, scene }) {
    const offset = performance.now() - now;
    const ends = clockEnds(scene, offset, this.unit?.scene, this.unit?.clockEnds);
    const lasting = (/** @type {UnitScene | undefined} */ each) => JSON.stringify([each?.pad, each?.playing]);
    if (lasting(scene) !== lasting(this.unit?.scene)) noteUnit(this.code, scene);
    this.#catchUp();
    this.unit = { scene, local: (time) => time + offset, clockEnds: ends };
  }

  #catchUp() {
    if (!this.#caughtUp && this.#token) rememberToken(this.#place, this.#token);
    this.#caughtUp = true;
  }
}

/**
 * A view that was slow on its way must not put time back on a clock that is already running.
 * @param {{turn: number, timers: Timers} | null} play
 * @param {number} offset
 * @param {{turn: number, timers: Timers} | null} [earlier]
 * @param {number | null} [endedHere] When the earlier one's clock ended on this page.
 */
function clockEnds(play, offset, earlier, endedHere) {
  const ends = play?.timers.clock?.ends;
  if (ends === undefined) return null;
  const endedBefore = earlier?.turn === play?.turn ? earlier?.timers.clock?.ends : undefined;
  if (endedBefore === undefined || !endedHere) return ends + offset;
  return Math.min(ends + offset, endedHere + ends - endedBefore);
}
