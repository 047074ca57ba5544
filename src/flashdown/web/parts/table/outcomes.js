// What is shown for a moment: the times of a race, and the hand that a challenger gets to see.

import { rulesOf, setup } from "../../connection/setup.js";
import { lastToPlay } from "../../state/lineup.js";
import { cardName, raceTime, tell } from "../../text/phrases.js";
import { listOf, t } from "../../text/text.js";
import { cardFace } from "../art/card.js";
import { h, set, setVars } from "../common/dom.js";
import { avatarOf } from "../people/avatar.js";

/** @import { GameEvent } from "../../connection/wire.js" */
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
      if (view.scene.seat !== seat) el.hidden = true; // It was for whoever had the screen before.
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
export const raceResult = (withDuels) =>
  momentary("result", "raced", setup.resultShown, (event, { room, names, scene }) => {
    const everyoneRan = rulesOf(event)?.everyoneRuns;
    if (!everyoneRan && !withDuels) return null;
    const last = (/** @type {[number, number | null]} */ [seat, time]) =>
      seat === event.seat ? 2e6 : (time ?? 1e6);
    const byLot = room.settings.races === "luck";
    const counted = (/** @type {[number, number | null]} */ racer) =>
      last(racer) - (scene.play?.headStarts[racer[0]] ?? 0);
    const times = (event.times ?? [])
      .filter(([seat]) => !byLot || seat === event.seat)
      .sort((a, b) => counted(a) - counted(b));
    const longest = Math.max(1, ...times.map(([, time]) => time ?? 0));
    const rows = times.map(([seat, time], place) => {
      const player = room.seats[seat];
      const head = scene.play?.headStarts[seat] ?? 0;
      const name = seat === scene.seat ? t("seats.you") : names[seat];
      const row = h(
        "li",
        { "data-lost": seat === event.seat },
        everyoneRan && !byLot && h("i", { class: "finish", "data-drawn": place + 1 }),
        player && avatarOf(player),
        h("span", {}, name),
        !byLot && h("b", {}, time === null && event.cause === "false_start" ? "–" : raceTime(time)),
        head > 0 && time !== null && time >= 0 && h("small", {}, `» ${head}`),
      );
      return setVars(row, { share: time === null || time < 0 ? 1 : Math.max((time - head) / longest, 0.2) });
    });
    const order = h("ol", { "data-many": rows.length > 4 }, ...rows);
    setVars(order, { rows: Math.ceil(rows.length / 2) });
    return [order, h("p", {}, tell(event, names, scene.seat))];
  });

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
