// What this page has asked for and not yet seen done. A table that drops the connection, or cannot store,
// loses it, so it is asked for again. Only a call, Ready and the host's orders between rounds are kept:
// any other move may have become a bad one.

/** @import { Message } from "../connection/wire.js" */
/** @import { View } from "./views.js" */

/**
 * @typedef {object} Pending
 * @property {Message[]} messages
 * @property {(view: View) => boolean} stillWanted False once it is done, or would mean something else.
 * @property {(view: View) => boolean} isDue Whether the table would take it now.
 * @property {boolean} [lost] It has to be sent again.
 * @property {number} [expires] When it is given up, on `Date.now()`.
 */

const ORDERS = ["start", "playon", "reset", "tolobby"];
const SETTINGS = ["configure", "setbot"];
// A game must not start by itself when the host's phone wakes up, long after the tap.
const ORDER_KEPT_OFFLINE = 60_000;

export class Resend {
  /** @type {Map<"call" | "ready" | "order", Pending>} */
  #pending = new Map();
  /** @type {Message[]} Those sent since the last view. An order that follows them counts on them. */
  #settings = [];

  /**
   * Returns whether the message is kept.
   * @type {(message: Message, view: View | null, sent: boolean) => boolean}
   */
  note(message, view, sent) {
    if (sent && SETTINGS.includes(message.type)) this.#settings.push(message);
    if (!view) return false;
    const inRound = view.room.stage === "round";
    if (inRound && message.type === "act" && message.action === "uno")
      this.#pending.set("call", { ...call(view), lost: !sent });
    else if (!inRound && message.type === "ready")
      this.#pending.set("ready", { ...ready(view), lost: !sent });
    else if (!inRound && ORDERS.includes(message.type)) {
      const expires = Date.now() + ORDER_KEPT_OFFLINE; // Also if it was sent, since a dead socket looks open.
      this.#pending.set("order", { ...order(view, [...this.#settings, message]), lost: !sent, expires });
    } else return false;
    return true;
  }

  /** A refusal is an answer too. */
  refused() {
    if (!this.#pending.get("order")?.lost) this.#pending.delete("order");
  }

  /**
   * @param {View | null} view
   * @param {boolean} stalled The server cannot store. Everyone waits for that, however long it takes.
   */
  lose(view, stalled) {
    if (view && isReady(view)) this.#pending.set("ready", ready(view));
    for (const pending of this.#pending.values()) pending.lost = true;
    const pending = this.#pending.get("order");
    if (stalled && pending && Date.now() <= (pending.expires ?? Infinity)) pending.expires = Infinity;
  }

  /** @type {(view: View, send: (message: Message) => unknown) => void} */
  see(view, send) {
    this.#settings = [];
    for (const [kind, pending] of this.#pending) {
      if (!pending.stillWanted(view) || Date.now() > (pending.expires ?? Infinity))
        this.#pending.delete(kind);
      else if (pending.lost && pending.isDue(view)) {
        pending.lost = false;
        pending.expires &&= Date.now() + ORDER_KEPT_OFFLINE;
        for (const message of pending.messages) send(message);
      }
    }
  }
}

/** An UNO call is wanted during the turn in which it was made, and while its seat can be caught. @param {View} asked */
function call(asked) {
  const { deal, turn } = asked.scene.play ?? {};
  const [seat, told] = [callerIn(asked), asked.history.length];
  return {
    messages: [/** @type {const} */ ({ type: "act", action: "uno" })],
    /** @param {View} view */
    stillWanted: ({ room, scene, history }) =>
      room.stage === "round" &&
      scene.play?.deal === deal &&
      (room.passed || scene.seat === seat) &&
      (scene.play?.turn === turn || scene.play?.openSeat === seat) &&
      !history.slice(told).some((each) => each.seat === seat && ["called", "caught"].includes(each.type)),
    /** @param {View} view */
    isDue: ({ scene: { play, seat: shown } }) =>
      play?.openSeat === seat || (shown === seat && play?.actor === seat && play.counts[seat] === 2),
  };
}

/** A screen that is passed round also calls for the player before. @param {View} view */
function callerIn({ room, scene: { seat, play } }) {
  const ownCall = !room.passed || (seat === play?.actor && play.counts[seat ?? -1] === 2);
  return (ownCall ? seat : (play?.openSeat ?? play?.actor)) ?? -1;
}

/** @type {(asked: View) => Pending} */
const ready = (asked) => ({
  messages: [{ type: "ready" }],
  stillWanted: (view) => isSameBreak(view, asked) && !isReady(view),
  isDue: ({ scene }) => scene.you !== null,
});

/**
 * It waits for those who were there to come back too, or a kept table would deal without them.
 * @type {(asked: View, messages: Message[]) => Pending}
 */
function order(asked, messages) {
  const there = asked.room.seats.filter(({ offline }) => !offline).map(({ id }) => id);
  return {
    messages,
    stillWanted: (view) => isSameBreak(view, asked),
    isDue: ({ isHost, room }) =>
      isHost && !room.seats.some(({ id, presence }) => presence === "dropped" && there.includes(id)),
  };
}

/** @param {View} view */
const isReady = ({ room, scene }) => room.seats[scene.seat ?? -1]?.ready === true;

/** Whether nothing has been played between two views of the lobby or of a sheet. @type {(one: View, other: View) => boolean} */
function isSameBreak(one, other) {
  const mark = (/** @type {View} */ { room }) =>
    JSON.stringify([room.stage, room.season?.matches, room.sheet?.rounds, room.sheet?.hands]);
  return mark(one) === mark(other);
}
