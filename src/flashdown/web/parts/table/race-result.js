// The result of a race: the fastest, large, then the next few, and one line for whoever draws.

import { digitsFor, raceOrder } from "../../state/race-order.js";
import { tell } from "../../text/phrases.js";
import { inSeconds, listOf, ownKey, t } from "../../text/text.js";
import { icon } from "../art/glyphs.js";
import { h } from "../common/dom.js";
import { avatarOf } from "../people/avatar.js";

/** @import { GameEvent } from "../../connection/wire.js" */
/** @import { Runner } from "../../state/race-order.js" */
/** @import { View } from "../../state/views.js" */

const TITLES = { fastest: "race.fastest", won: "race.won", tie: "race.tie", by_lot: "race.by_lot" };
const MOST_NAMED = 2;
const RUNNERS_UP = 3; // More cannot be read in the time.

/** A head start can be longer than the press took, which leaves no time to show. @type {(runner: Runner, digits: number) => string} */
export const timeOf = ({ time }, digits) => (time !== null && time > 0 ? inSeconds(time, digits) : "");

/** @type {(raced: GameEvent, view: View) => ReturnType<typeof raceOrder>} */
export const orderOf = (raced, { room, scene }) =>
  raceOrder(room.settings.races === "luck" ? { ...raced, times: [] } : raced, scene.play?.headStarts ?? []);

/** @type {(order: ReturnType<typeof raceOrder>, names: string[], reader: number | null) => string} */
export function cheer({ title, first }, names, reader) {
  if (first.length > MOST_NAMED) return t(TITLES.tie);
  const isMine = first.length === 1 && first[0].seat === reader;
  return t(isMine ? ownKey(TITLES[title], "you") : TITLES[title], {
    names: listOf(first.map(({ seat }) => names[seat])),
    count: first.length,
  });
}

/** @type {(raced: GameEvent, view: View) => Node[]} */
export function drawRace(raced, view) {
  const [{ room, names, scene }, order] = [view, orderOf(raced, view)];
  const { first, others, last } = order;
  const reader = room.passed ? null : scene.seat; // On a passed screen, everyone is looking.
  const next = others.slice(0, RUNNERS_UP);
  const digits = digitsFor([...first, ...next]);
  const face = (/** @type {Runner} */ { seat }) => room.seats[seat] && avatarOf(room.seats[seat]);
  const other = (/** @type {Runner} */ runner) =>
    h("li", {}, face(runner), h("span", { class: "spoken" }, names[runner.seat]), timeOf(runner, digits));
  return [
    h(
      "div",
      { class: "fastest" },
      h("div", { class: "fastest-faces" }, ...(first.length ? first.map(face) : [icon("die")])),
      h(
        "p",
        {},
        h("b", {}, cheer(order, names, reader)),
        first[0] && h("strong", {}, timeOf(first[0], digits)),
        first.some(({ helped }) => helped) && h("small", {}, t("race.with_head_start")),
      ),
    ),
    h("ol", { hidden: !next.length }, ...next.map(other)),
    h("p", { class: "draws" }, face(last), tell(raced, names, reader)),
  ];
}
