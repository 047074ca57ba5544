// A card that has been tapped but still needs a colour, a victim or a stake. It stays in hand meanwhile.

import { readPlays } from "../connection/notation.js";
import { Signal } from "./signal.js";

/** @import { Way } from "../connection/notation.js" */
/** @import { TableSession } from "./session.js" */

/** @typedef {"color" | "target" | "stake"} Topic */
/** @type {Topic[]} */
const TOPICS = ["color", "target", "stake"];

export class Choice {
  /** @type {Signal<void>} */
  changed = new Signal();
  /** @type {Way[]} */
  #ways = [];
  /** @type {number | undefined} */
  #turn;
  #session;

  /** @param {TableSession} session */
  constructor(session) {
    this.#session = session;
  }

  /** What is still to be chosen. It ends with the turn, or once the card can no longer be played. */
  get question() {
    const play = this.#session.view?.scene.play;
    const [first] = this.#ways;
    if (!first || !play || play.turn !== this.#turn || !play.legal.includes(first.action)) {
      this.#ways = [];
      return null;
    }
    const asked = TOPICS.map((topic) => ({
      topic,
      answers: [...new Set(this.#ways.map((way) => way[topic] ?? ""))],
    }));
    const open = asked.find(({ answers }) => answers.length > 1);
    return open ? { card: first.card, ...open } : null;
  }

  /**
   * @param {string} card
   * @returns {boolean} Whether a legal play was sent.
   */
  begin(card) {
    const play = this.#session.view?.scene.play;
    const ways = readPlays(play?.legal ?? []).filter((way) => way.card === card);
    this.#turn = play?.turn;
    if (!ways.length) this.#session.act(`play ${card}`); // The server says why not.
    return this.#narrow(ways);
  }

  /**
   * @param {Topic} topic
   * @param {string} answer
   */
  answer(topic, answer) {
    this.#narrow(this.#ways.filter((way) => way[topic] === answer));
  }

  cancel() {
    this.#narrow([]);
  }

  /** @param {Way[]} ways */
  #narrow(ways) {
    const only = ways.length === 1 ? ways[0] : undefined;
    this.#ways = only ? [] : ways;
    const sent = only !== undefined && this.#session.act(only.action);
    this.changed.emit();
    return sent;
  }
}
