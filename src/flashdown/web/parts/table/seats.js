// Everyone at the table, with their cards and score.

import { t } from "../../text/text.js";
import { avatar, tintOf } from "../common/avatar.js";
import { boostInWords } from "../common/boosts.js";
import { h, keyedList, set, setText, setVars } from "../common/dom.js";
import { icon } from "../common/glyphs.js";

/** @import { Play, Seat } from "../../connection/wire.js" */
/** @import { View } from "../../state/views.js" */
/** @typedef {{player: Seat, seat: number, view: View, play: Play}} Sitter */

/**
 * The seats in play order, from the viewer's own.
 * @param {View} view
 * @param {Play} play
 * @returns {Sitter[]}
 */
export function sitters(view, play) {
  const all = view.room.seats
    .slice(0, play.counts.length)
    .map((player, seat) => ({ player, seat, view, play }));
  const first = view.room.passed ? 0 : (view.scene.seat ?? 0);
  return [...all.slice(first), ...all.slice(0, first)];
}

export function seats() {
  const el = h("ul", { class: "seats", "aria-label": t("seats.label") });
  const show = keyedList(el, (/** @type {Sitter} */ { seat }) => seat, seatChip);
  /** @type {ReturnType<typeof seatChip>[]} */
  let chips = [];
  return {
    el,
    chipOf: (/** @type {number} */ seat) => chips.find((chip) => chip.seat === seat)?.el,
    /** @type {(view: View, play: Play) => void} */
    update(view, play) {
      const count = play.counts.length;
      const half = Math.ceil(count / 2);
      setVars(el, { across: count > 5 ? half : count, rows: half });
      set(el, { "data-crowd": count > 5 ? "many" : count > 3 ? "some" : "few" });
      chips = show(sitters(view, play));
      // On a wide screen they go up the left side and down the right.
      chips.forEach((chip, place) => {
        setVars(chip.el, { row: place < half ? half - place : place - half + 1, side: place < half ? 1 : 3 });
      });
    },
  };
}

/** @param {Sitter} first */
function seatChip(first) {
  const face = avatar();
  const [name, count, score, note, boost] = [
    "seat-name",
    "seat-count",
    "seat-score",
    "seat-note",
    "seat-boost",
  ].map((style) => h("span", { class: style }));
  const spoken = h("span", { class: "spoken" });
  const offline = h("span", { class: "seat-offline" }, icon("unplugged"));
  const el = h(
    "li",
    { class: "seat" },
    h("div", { "aria-hidden": "true" }, face.el, offline, name, count, score, note, boost),
    spoken,
  );
  return {
    el,
    seat: first.seat,
    /** @param {Sitter} sitter */
    update({ player, seat, view, play }) {
      const [cards = 0, points = 0] = [play.counts[seat], play.scores[seat]];
      const mine = seat === view.scene.seat && !view.room.passed;
      const state = noteOn(player, cards, play.openSeat === seat);
      face.update(player, seat);
      setVars(el, { tint: tintOf(seat) });
      setText(name, mine ? t("seats.you") : player.name);
      setText(count, cards);
      setText(score, t("seats.points", { count: points }));
      setText(note, state);
      const boosted = {
        ...player,
        headStart: play.headStarts[seat],
        extraSeconds: play.direction ? 0 : player.extraSeconds,
      };
      const amounts = [
        boosted.headStart && `» ${t("race.time", { count: boosted.headStart })}`,
        boosted.extraSeconds && `+${t("time.seconds", { count: boosted.extraSeconds })}`,
      ];
      setText(boost, amounts.filter(Boolean).join(" "));
      setText(
        spoken,
        `${t("seats.spoken", { name: player.name, count: cards, points })} ${state} ${boostInWords(boosted)}`,
      );
      const racing = play.timers.race?.kind === "duel" && play.timers.race.racers.includes(seat);
      set(el, {
        "data-seat": seat,
        "data-turn": play.actor === seat || racing,
        "data-presence": player.presence,
      });
    },
  };
}

/** @type {(player: Seat, cards: number, open: boolean) => string} */
function noteOn({ presence, slowLink }, cards, open) {
  if (presence !== "here") return t(`seats.${presence}`);
  if (cards === 1) return t(open ? "seats.one_card" : "control.uno");
  return slowLink ? t("seats.slow") : "";
}
