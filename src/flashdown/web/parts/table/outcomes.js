// What is shown for a moment: the result of a race, and the hand that a challenger gets to see.

import { rulesOf, setup } from "../../connection/setup.js";
import { lastToPlay } from "../../state/lineup.js";
import { cardName } from "../../text/phrases.js";
import { listOf, t } from "../../text/text.js";
import { cardFace } from "../art/card.js";
import { h, set } from "../common/dom.js";
import { drawRace } from "./race-result.js";

/** @import { GameEvent, Play } from "../../connection/wire.js" */
/** @import { View } from "../../state/views.js" */

const HAND_SHOWN = 4000;

/**
 * @param {string} style
 * @param {string} type Of the event that it shows.
 * @param {number} time
 * @param {(event: GameEvent, view: View) => Node[] | null} draw
 */
function momentary(style, type, time, draw) {
  const el = h("div", { class: style, hidden: true });
  let timer = 0;
  /** @type {number | null} */
  let seat = null;
  return {
    el,
    /** @param {View} view */
    update(view) {
      // It was for whoever had the screen before, or would lie over the pause.
      // A pause that has waited for a race comes with its result, which is still shown.
      if (view.scene.seat !== seat || view.scene.play?.timers.pause) el.hidden = true;
      seat = view.scene.seat;
      const event = view.news.find((each) => each.type === type);
      const content = event && draw(event, view);
      if (!content) return;
      el.replaceChildren(...content);
      el.hidden = false;
      clearTimeout(timer);
      timer = window.setTimeout(() => set(el, { hidden: true }), time);
    },
  };
}

/** @param {boolean} withDuels A shared screen makes a show of those. */
export function raceResult(withDuels) {
  const { el, update } = momentary("result", "raced", setup.resultShown, (event, view) =>
    withDuels || rulesOf(event)?.everyoneRuns ? drawRace(event, view) : null,
  );
  return {
    el,
    /** @type {(view: View, play: Play) => void} */
    update(view, { actor, legal, timers }) {
      update(view);
      const choosing = actor === view.scene.seat && legal.some((action) => /^(play|draw)\b/.test(action));
      const mayResume = Boolean(timers.pause) && view.scene.seat !== null;
      set(el, { "data-aside": choosing || mayResume });
    },
  };
}

export const shownHand = () =>
  momentary("shown-hand", "challenged", HAND_SHOWN, ({ cards }, view) => {
    if (!cards) return null;
    const faces = h(
      "div",
      { role: "img", "aria-label": listOf(cards.map(cardName)) },
      ...cards.map((card) => h("span", {}, cardFace(card))),
    );
    const place = view.history.findLastIndex(({ type }) => type === "challenged");
    return [h("p", {}, t("challenge.shown", { seat: lastToPlay(view, place)?.name })), faces];
  });
