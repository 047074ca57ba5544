// The middle of the table: the centrepiece, with the top card in its hub, and the draw pile beside it.

import { h, set, setText } from "../common/dom.js";
import { flashCentrepiece } from "./flash-centrepiece.js";
import { colorInForce, discardPile, drawPile } from "./piles.js";
import { raceHub } from "./race.js";
import { showdownCentrepiece } from "./showdown-centrepiece.js";
import { stack } from "./stack.js";
import { secondsUntil } from "./timers.js";

const HURRY = 2; // Seconds.

/** @import { Edition, Play } from "../../connection/wire.js" */
/** @import { Racer } from "../../state/racer.js" */
/** @import { Session } from "../../state/session.js" */
/** @import { View } from "../../state/views.js" */

/**
 * @param {Edition} edition
 * @param {Pick<Session, "act" | "view" | "isScreen">} session
 * @param {Racer} racer
 * @param {AbortSignal} until
 */
export function arena(edition, session, racer, until) {
  const centrepiece = edition === "flash" ? flashCentrepiece() : showdownCentrepiece();
  const race = raceHub(racer, edition === "flash" ? "slap" : "duel", session.isScreen);
  const discards = discardPile();
  const pile = stack();
  const color = colorInForce();
  let raced = false; // A press that ends a race must not go on to draw a card.
  const deck = drawPile(() => session.view?.scene.seat !== null && !raced && session.act("draw"));
  const seconds = h("div", { class: "seconds", "aria-hidden": "true" });
  const countSeconds = secondsUntil((left) => {
    setText(seconds, left ?? "");
    set(middle, { "data-hurry": left !== null && left <= HURRY });
  }, until);
  const hub = h("div", { class: "hub" }, discards.el, race.el);
  const middle = h(
    "div",
    { class: "centrepiece", "data-edition": edition === "flash" ? edition : "showdown" },
    centrepiece.el,
    hub,
    seconds,
    pile.el,
  );
  const el = h("div", { class: "arena", "data-taps": "repeat" }, middle, deck.el, color.el);
  // A child slaps the thing that lit up, so in a race the whole middle is the button.
  el.addEventListener("pointerdown", (event) => {
    raced = racer.race !== null;
    racer.press(event.timeStamp);
    // This player's own button on the centrepiece is a Player Button too.
    const own = `.lamp[data-seat="${session.view?.scene.seat}"]`;
    if (!raced && event.target instanceof Element && event.target.closest(own)) session.act("press");
  });
  return {
    el,
    /** @type {(view: View, play: Play) => void} */
    update(view, play) {
      set(el, { "data-color": play.color ?? "wild" });
      centrepiece.update(view, play);
      race.update(play);
      discards.update(view, play);
      pile.update(view, play);
      color.update(play);
      deck.update(play);
      countSeconds(view.clockEnds);
    },
  };
}
