// The middle of the table: the centrepiece, with the top card in its hub, and the draw pile beside it.

import { h, set, setText } from "../common/dom.js";
import { colorInForce, discardPile, drawPile, stackBadge } from "./piles.js";
import { raceHub } from "./race.js";
import { secondsUntil } from "./timers.js";

const HURRY = 2; // Seconds.

/** @import { GameEvent, Play } from "../../connection/wire.js" */
/** @import { Places } from "../../effects/choreography.js" */
/** @import { Racer } from "../../state/racer.js" */
/** @import { Session } from "../../state/session.js" */
/** @import { View } from "../../state/views.js" */

/**
 * What an edition puts in the middle of the table, round the discard pile.
 * @typedef {object} Centrepiece
 * @property {HTMLElement} el
 * @property {(view: View, play: Play) => void} update
 * @property {(target: Node, seat: number | null) => string | undefined} [actionAt] The move that a finger there makes.
 * @property {HTMLElement} [deckHolder] Where the draw pile goes, if not in the corner.
 * @property {() => Element | undefined} [due] What to tap now.
 * @property {(event: GameEvent, view: View, places: Places) => boolean | void} [show] Its own motion. True replaces the usual.
 */

/**
 * @param {Centrepiece} centrepiece
 * @param {string} raceKind
 * @param {Pick<Session, "act" | "view" | "isScreen">} session
 * @param {Racer} racer
 * @param {AbortSignal} until
 */
export function arena(centrepiece, raceKind, session, racer, until) {
  const race = raceHub(raceKind, session.isScreen);
  const discards = discardPile();
  const stack = stackBadge();
  const color = colorInForce();
  let raced = false; // A press that ends a race must not go on to draw a card.
  const deck = drawPile(() => session.view?.scene.seat !== null && !raced && session.act("draw"));
  const seconds = h("div", { class: "seconds", "aria-hidden": "true" });
  const countSeconds = secondsUntil((left) => {
    setText(seconds, left ?? "");
    set(middle, { "data-hurry": left !== null && left <= HURRY });
  }, until);
  const hub = h("div", { class: "hub" }, discards.el, race.el);
  const middle = h("div", { class: "centrepiece" }, centrepiece.el, hub, seconds, stack.el);
  const el = h("div", { class: "arena", "data-taps": "repeat" }, middle, deck.el, color.el);
  centrepiece.deckHolder?.append(deck.el);
  // A child slaps the thing that lit up, so in a race the whole middle is the button.
  el.addEventListener("pointerdown", (event) => {
    raced = racer.race !== null;
    racer.press(event.timeStamp);
    const { target } = event;
    const action = target instanceof Node && centrepiece.actionAt?.(target, session.view?.scene.seat ?? null);
    if (action && !raced) session.act(action);
  });
  return {
    el,
    places: { deck: deck.el, middle, hub, discards: discards.el, topCard: discards.top },
    show: centrepiece.show,
    due: () => centrepiece.due?.(),
    /** @type {(view: View, play: Play) => void} */
    update(view, play) {
      set(el, { "data-color": play.color ?? "wild" });
      centrepiece.update(view, play);
      race.update(play);
      discards.update(view, play);
      stack.update(view, play);
      color.update(play);
      deck.update(play);
      countSeconds(view.clockEnds);
    },
  };
}
