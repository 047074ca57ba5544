// One visit to a table: sends this page's messages, and hands each update to whatever keeps it.

import { roleAt } from "../connection/api.js";
import { reloadOnce, TableSocket, WIRE_VERSION } from "../connection/socket.js";
import { explain } from "../text/phrases.js";
import { t } from "../text/text.js";
import { today } from "./daily.js";
import { watchForLoss } from "./lost-move.js";
import { remember } from "./memory.js";
import { StateMerger } from "./merging.js";
import { Notices, whyOffline } from "./notices.js";
import { followHelp, preferenceChanged } from "./preferences.js";
import { noteResult } from "./record.js";
import { Resend } from "./resend.js";
import { SeatKey } from "./seat-key.js";
import { Signal } from "./signal.js";
import { coverHand, holdClock, nameSeats, nextUnitView, nextView } from "./views.js";
import { forgetGame, isAnotherEvening, listAsScreen, noteTable, noteUnit, setAside } from "./your-games.js";

/** @import { Cue, Goodbye, Greeting, JoinPending, Message, PastMatches, Reacted, RoundFile, State, UnitScene, Update, Welcome } from "../connection/wire.js" */
/** @import { UnitView, View } from "./views.js" */

/**
 * A part asks for no more of a session than it needs.
 * @typedef {Pick<Session, "send">} Sender
 * @typedef {Pick<Session, "send" | "act" | "view" | "notices">} TableSession
 * @typedef {Pick<Session, "send" | "unit" | "notices" | "changed" | "offline" | "stalled" | "code">} UnitSession
 * @typedef {Pick<Session, "send" | "cued" | "changed" | "offline">} RaceSession
 */

/**
 * @typedef {object} JoinOptions
 * @property {boolean} [asNewcomer]
 * @property {boolean} [screen] It shows the table and takes no seat.
 * @property {boolean} [returning] Someone who was removed asks to come back.
 * @property {string} [link] The secret of the host's link.
 * @property {"undo" | "erase"} [deleted] What the host wants done, if the table is deleted.
 */

export class Session {
  /** @type {View | null} */
  view = null;
  /** @type {UnitView | null} In place of a view, when this screen is a unit. */
  unit = null;
  /** @type {Greeting | null} */
  greeting = null;
  /** @type {JoinPending | null} While someone at the table is being asked to let this page in. */
  joinPending = null;
  /** @type {string | null} */
  farewell = null;
  /** @type {Goodbye | null} */
  goodbye = null;
  offline = false;
  /** The server cannot store moves. Until it can, that is as good as no connection. */
  stalled = false;
  /** @type {Signal<void>} */
  changed = new Signal();
  /** @type {Signal<Cue>} */
  cued = new Signal();
  notices = new Notices();
  /** @type {Signal<Reacted>} */
  reacted = new Signal();
  /** @type {Signal<RoundFile>} */
  delivered = new Signal();
  /** @type {Signal<PastMatches>} */
  olderMatches = new Signal();
  /** @type {Signal<void>} The player goes home, and keeps their seat. */
  steppedOut = new Signal();
  #socket;
  #key;
  #resend = new Resend();
  #merger = new StateMerger();
  #caughtUp = false;
  /** @type {Pick<JoinOptions, "returning" | "link" | "deleted">} What is asked for on arriving, until it is granted. */
  #asks;
  /** @type {number | null} The player whose seat is being asked for. A claim ends with its socket. */
  #claimed = null;
  /** Whether a passed screen has covered its hand, and the server has yet to do the same. */
  #covered = false;
  /** @type {ReturnType<typeof watchForLoss>} Set from when a move is sent until something is heard. */
  #isLost = null;

  /**
   * @param {string} code
   * @param {JoinOptions} joinOptions
   * @param {AbortSignal} until
   */
  constructor(code, { asNewcomer = false, screen = false, returning, link, deleted }, until) {
    this.code = code;
    this.isScreen = screen;
    this.#asks = { returning, link, deleted };
    this.#key = new SeatKey(code, { asNewcomer, screen });
    this.#socket = new TableSocket(code, {
      opened: () =>
        this.#socket.send({
          type: "hello",
          version: WIRE_VERSION,
          token: this.#key.token,
          screen,
          ...this.#asks,
          today: today(),
        }),
      received: (update) => this.#receive(update),
      lost: () => this.#lose(),
    });
    until.addEventListener("abort", () => {
      this.#socket.close();
      followHelp(null);
    });
    preferenceChanged.listen(() => this.view && nameSeats(this.view), until, { first: true });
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

  get token() {
    return this.#key.token;
  }

  /** @param {Message} message */
  send(message) {
    const sent = !this.offline && this.#socket.send(message);
    const kept = this.#resend.note(message, this.view, sent);
    if (sent && !kept) this.#isLost = watchForLoss(message, this) ?? this.#isLost;
    if (!sent) this.notices.told.emit(kept ? t("offline.will_send") : whyOffline(this));
    return sent;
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
    const covered = coverHand(this.view);
    this.#covered ||= covered;
    return covered;
  }

  #lose() {
    this.#cover();
    this.#resend.lose(this.view, this.stalled);
    this.#caughtUp = false;
    this.offline = true;
    if (this.view) holdClock(this.view, this.view.scene.play?.timers);
    if (this.unit) holdClock(this.unit, this.unit.scene.timers);
    this.#announce();
  }

  /** @param {Update} update */
  #receive(update) {
    if (!this.offline && update.type !== "stalled") this.#isLost = null;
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
      case "pastmatches":
        return this.olderMatches.emit(update);
      case "refused":
        this.#resend.refused();
        if (this.joinPending) this.notices.hold(explain(update.refusal));
        return this.notices.refused(update.refusal, this.view);
      case "steppedin":
        return this.notices.botMoved(update.seat, this.view);
      case "forgiven":
        return this.notices.forgiven(update, this.view);
      case "welcome":
        return this.#welcome(update);
      case "greeting":
        this.#greet(update);
        break;
      case "joinpending":
        [this.joinPending, this.greeting, this.view] = [update, null, null];
        break;
      case "goodbye":
        if (update.reason === "outdated" && reloadOnce()) return this.#socket.close();
        this.#sayGoodbye(update);
        break;
      case "unitstate":
        this.#seeUnit(update);
        break;
      case "state":
        this.#see(update);
    }
    if (this.#isLost?.()) this.notices.hold(t("offline.lost_move"));
    this.#isLost = null;
    this.offline = this.stalled = false;
    this.#announce();
    this.notices.tellHeld();
  }

  #announce() {
    const easyChanged = followHelp(this.view);
    this.changed.emit();
    if (this.view) this.view.news = [];
    if (easyChanged) preferenceChanged.emit("easy"); // Only now, or a redraw would tell the news again.
  }

  /** @param {Welcome} welcome */
  #welcome({ token, name, look }) {
    [this.#asks, this.#claimed] = [{ deleted: this.#asks.deleted }, null];
    this.#key.replace(token);
    if (name) remember("name", name);
    if (look) remember("look", look);
  }

  /** @param {Greeting} greeting */
  #greet(greeting) {
    if (this.offline) this.notices.told.emit(""); // The form must stop saying that there is no connection.
    const again = this.offline && greeting.absent?.find(({ id }) => id === this.#claimed);
    if (again) this.#socket.send({ type: "claim", player: again.id });
    else [this.greeting, this.joinPending, this.view, this.#claimed] = [greeting, null, null, null];
  }

  /** A table that is missing or deleted may come back, so its token is kept. @param {Goodbye} goodbye */
  #sayGoodbye(goodbye) {
    const { reason } = goodbye;
    [this.farewell, this.goodbye] = [reason, goodbye];
    this.#socket.close();
    const hosts = roleAt(this.code) === "hosting"; // Then the table stays listed, as nobody else can open it.
    if (hosts && ["left", "moved"].includes(reason)) listAsScreen(this.#key.place);
    if (["left", "moved", "erased"].includes(reason)) this.#key.forget();
    // Someone who was removed keeps their token, so that the table can still tell them so.
    if (reason === "removed" && !hosts) forgetGame(this.#key.place);
    if (reason === "deleted") setAside(this.#key.place);
  }

  /** @param {State} state */
  #see(state) {
    const before = this.view;
    this.view = nextView(before, this.#merger.merge(state), this.isScreen);
    const { room, scene } = this.view;
    this.greeting = this.joinPending = null;
    if (!this.#caughtUp) this.view.news = [];
    if (!before && scene.you && isAnotherEvening(this.#key.place)) this.#socket.send({ type: "gather" });
    this.#catchUp();
    this.#resend.see(this.view, (message) => this.#socket.send(message));
    if (room !== before?.room) {
      noteTable(this.#key.place, this.view);
      noteResult(this.view);
    }
    const held = room.stage !== "round" || scene.play?.timers.pause || scene.play?.timers.countEnds;
    this.#covered &&= !held;
    if (this.#covered) this.#cover();
  }

  /** @param {{now: number, scene: UnitScene}} state */
  #seeUnit(state) {
    const lasting = (/** @type {UnitScene | undefined} */ each) => JSON.stringify([each?.pad, each?.playing]);
    if (lasting(state.scene) !== lasting(this.unit?.scene)) noteUnit(this.code, state.scene);
    this.#catchUp();
    this.unit = nextUnitView(this.unit, state);
  }

  #catchUp() {
    if (!this.#caughtUp) this.#key.keep();
    [this.#caughtUp, this.#asks] = [true, {}];
  }
}
