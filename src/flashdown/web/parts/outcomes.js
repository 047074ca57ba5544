// What is shown for a moment: the times of a race, and the hand that a challenger gets to see.

import { cardName, raceTime, tell } from "../text/phrases.js";
import { listOf, t } from "../text/text.js";
import { avatarOf } from "./avatar.js";
import { cardFace } from "./card.js";
import { h, set, setVars } from "./dom.js";

/** @import { GameEvent } from "../connection/wire.js" */
/** @import { View } from "../state/session.js" */

const RESULT_SHOWN = 1500; // As long as the table holds its clocks.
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
  return {
    el,
    /** @param {View} view */
    update(view) {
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

export const raceResult = () =>
  momentary("result", "raced", RESULT_SHOWN, (event, { room, names, scene }) => {
    const last = (/** @type {[number, number | null]} */ [seat, time]) =>
      seat === event.seat ? 2e6 : (time ?? 1e6);
    const times = [...(event.times ?? [])].sort((a, b) => last(a) - last(b));
    const longest = Math.max(1, ...times.map(([, time]) => time ?? 0));
    const rows = times.map(([seat, time]) => {
      const player = room.seats[seat];
      const name = seat === scene.seat ? t("seats.you") : names[seat];
      const row = h(
        "li",
        { "data-lost": seat === event.seat },
        player && avatarOf(player, seat),
        h("span", {}, name),
        h("b", {}, raceTime(time)),
      );
      setVars(row, { share: time === null || time < 0 ? 1 : time / longest });
      return row;
    });
    return [h("ol", { "data-many": rows.length > 4 }, ...rows), h("p", {}, tell(event, names, scene.seat))];
  });

export const shownHand = () =>
  momentary("shown-hand", "challenged", HAND_SHOWN, ({ cards, target = 0 }, { names }) => {
    if (!cards) return null;
    const faces = h(
      "div",
      { role: "img", "aria-label": listOf(cards.map(cardName)) },
      ...cards.map((card) => h("span", {}, cardFace(card))),
    );
    return [h("p", {}, t("challenge.shown", { seat: names[target] })), faces];
  });
