// Short-lived messages: refusals, hints, and what became of a move.

import { explain } from "../text/phrases.js";
import { t } from "../text/text.js";
import { Signal } from "./signal.js";

/** @import { Forgiven, Refusal } from "../connection/wire.js" */
/** @import { View } from "./views.js" */

const BUTTONS = { done: "control.press", keep: "control.pass", race: "control.slap" };

/** @param {{stalled: boolean}} session */
export const whyOffline = ({ stalled }) => t(stalled ? "refused.stalled" : "refused.offline");

export class Notices {
  /** @type {Signal<string>} An empty string clears the last message. */
  told = new Signal();
  /** @type {Signal<string>} That a bot has moved for someone. */
  helped = new Signal();
  /** @type {Signal<string>} Advice about the press that ends a turn. */
  hinted = new Signal();
  /** Words for the screen that the next view brings. */
  #held = "";
  #heldHint = "";

  /** @type {(refusal: Refusal, view: View | null) => void} */
  refused(refusal, view) {
    // A late or doubled move is dropped without a word, since the new view explains it.
    this.told.emit(
      refusal.code === "stale" ? "" : explain(refusal, view?.names, view?.room.settings.rules.edition),
    );
  }

  /** @type {(seat: number, view: View | null) => void} */
  botMoved(seat, view) {
    const key = seat === view?.scene.seat ? "idle.moved.you" : "idle.moved";
    this.helped.emit(t(key, { seat: view?.names[seat] }));
  }

  /**
   * It waits for the next view, whose new turn would clear it.
   * @type {(forgiven: Forgiven, view: View | null) => void}
   */
  forgiven({ seat, button }, view) {
    if (seat === view?.scene.seat) this.#heldHint = t("hint.forgiven", { button: t(BUTTONS[button]) });
  }

  /** @param {string} words */
  hold(words) {
    this.#held = words;
  }

  tellHeld() {
    if (this.#held) this.told.emit(this.#held);
    if (this.#heldHint) this.hinted.emit(this.#heldHint);
    this.#held = this.#heldHint = "";
  }
}
