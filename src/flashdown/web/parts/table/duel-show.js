// A duel fills the shared screen: both faces and the stake, and then the times, the winner and the cards flying.

import { rulesOf, setup } from "../../connection/setup.js";
import { fling } from "../../effects/motion.js";
import { digitsFor } from "../../state/race-order.js";
import { t } from "../../text/text.js";
import { cardBack } from "../art/card.js";
import { glyphIcon } from "../art/glyphs.js";
import { h, set, setText, slot } from "../common/dom.js";
import { avatarOf } from "../people/avatar.js";
import { cheer, orderOf, timeOf } from "./race-result.js";

/** @import { GameEvent, Play, Race } from "../../connection/wire.js" */
/** @import { View } from "../../state/views.js" */

/** @param {AbortSignal} until */
export function duelShow(until) {
  const sides = [side(), side()];
  const [stake, words] = [h("div", { class: "stake" }), h("b")];
  const showStake = slot(stake);
  const middle = h("div", { class: "duel-middle" }, glyphIcon("bolt"), stake, words);
  // The status says the same in words.
  const el = h(
    "div",
    { class: "duel-show", hidden: true, "aria-hidden": "true" },
    sides[0].el,
    middle,
    sides[1].el,
  );
  let timer = 0;
  until.addEventListener("abort", () => clearTimeout(timer));

  /** @type {(view: View, race: Race) => void} */
  function open(view, { racers, count, stage, early }) {
    clearTimeout(timer);
    timer = 0;
    set(el, { hidden: false, "data-stage": stage });
    for (const [place, seat] of [...racers].sort((a, b) => a - b).entries())
      sides[place].update(view, seat, null, early.includes(seat) ? t("race.false_start") : "");
    showStake(count, () => Array.from({ length: count }, cardBack));
    setText(words, t("race.for", { count }));
  }

  /** @type {(view: View, raced: GameEvent) => void} */
  function end(view, raced) {
    const { times = [], seat: loser, count = 0 } = raced;
    const order = orderOf(raced, view);
    const runners = [...order.first, order.last];
    set(el, { hidden: false, "data-stage": "over" });
    for (const [place, [seat]] of [...times].sort(([a], [b]) => a - b).entries()) {
      const runner = runners.find((each) => each.seat === seat);
      const shown = runner ? timeOf(runner, digitsFor(runners)) : "";
      sides[place].update(view, seat, seat === loser ? count : 0, shown, runner?.helped);
    }
    setText(words, cheer(order, view.names, null));
    const victim = sides.find((each) => each.seat() === loser)?.face.getBoundingClientRect();
    if (victim) fling(cardBack, count, stake.getBoundingClientRect(), victim);
    clearTimeout(timer);
    timer = window.setTimeout(() => {
      timer = 0;
      el.hidden = true;
    }, setup.resultShown);
  }

  return {
    el,
    /** @type {(view: View, play: Play) => void} */
    update(view, { timers: { race, pause } }) {
      const raced = view.news.find((event) => event.type === "raced" && !rulesOf(event)?.everyoneRuns);
      if (raced) end(view, raced);
      else if (race && !rulesOf(race)?.everyoneRuns && !pause) open(view, race);
      else el.hidden ||= !timer || Boolean(pause);
    },
  };
}

function side() {
  const [face, name, time] = [h("div", { class: "duel-face" }), h("b", { class: "seat-name" }), h("span")];
  const note = h("small");
  const el = h("div", { class: "duel-side" }, face, name, time, note);
  const show = slot(face);
  let shown = -1;
  return {
    el,
    face,
    seat: () => shown,
    /** @type {(view: View, seat: number, taken: number | null, words: string, helped?: boolean) => void} `taken` is null until the end. */
    update({ room }, seat, taken, words, helped) {
      const player = room.seats[seat];
      shown = seat;
      show(JSON.stringify([player.name, player.look]), () => [avatarOf(player)]);
      set(el, {
        "data-tint": player.look?.tint,
        "data-result": taken === null ? null : taken ? "lost" : "won",
      });
      set(face, { "data-taken": taken ? `+${taken}` : null });
      setText(name, player.name);
      setText(time, words);
      setText(note, helped ? t("race.with_head_start") : "");
    },
  };
}
