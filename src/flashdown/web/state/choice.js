// A card that has been tapped but still needs a colour, a victim or a stake. It stays in hand meanwhile.

import { readPlays } from "../connection/notation.js";
import { Signal } from "./signal.js";

/** @import { PlayOption } from "../connection/notation.js" */
/** @import { TableSession } from "./session.js" */

/** @typedef {"color" | "target" | "stake"} Topic */
/** @type {Topic[]} */
const TOPICS = ["color", "target", "stake"];

export class Choice {
  /** @type {Signal<void>} */
  changed = new Signal();
  /** @type {PlayOption[]} */
  #options = [];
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
    const [first] = this.#options;
    if (!first || !play || play.turn !== this.#turn || !play.legal.includes(first.action)) {
      this.#options = [];
      return null;
    }
    const asked = TOPICS.map((topic) => ({
      topic,
      answers: [...new Set(this.#options.map((option) => option[topic] ?? ""))],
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
    const options = readPlays(play?.legal ?? []).filter((option) => option.card === card);
    this.#turn = play?.turn;
    if (!options.length) this.#session.act(`play ${card}`); // The server says why not.
    return this.#narrow(options);
  }

  /**
   * @param {Topic} topic
   * @param {string} answer
   */
  answer(topic, answer) {
    this.#narrow(this.#options.filter((option) => option[topic] === answer));
  }

  cancel() {
    this.#narrow([]);
  }

  /** @param {PlayOption[]} options */
  #narrow(options) {
    const only = options.length === 1 ? options[0] : undefined;
    this.#options = only ? [] : options;
    const sent = only !== undefined && this.#session.act(only.action);
    this.changed.emit();
    return sent;
  }
}
