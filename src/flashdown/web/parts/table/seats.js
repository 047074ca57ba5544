// Everyone round the table, with their cards and score.

import { rulesOf } from "../../connection/setup.js";
import { partnerOf } from "../../state/pairs.js";
import { inSeconds, t } from "../../text/text.js";
import { icon } from "../art/glyphs.js";
import { h, keyedList, set, setText, setVars, slot } from "../common/dom.js";
import { avatar } from "../people/avatar.js";
import { boostInWords } from "../people/boosts.js";
import { inRing, inRows } from "./seating.js";

/** @import { Play, Seat } from "../../connection/wire.js" */
/** @import { View } from "../../state/views.js" */
/** @typedef {{player: Seat, seat: number, view: View, play: Play}} Sitter */

const MOST_FANNED = 7;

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
      set(el, { "data-crowd": count > 5 ? "many" : "few" });
      chips = show(sitters(view, play));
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
  const backs = h("span");
  const [showBacks, showBoost] = [slot(backs), slot(boost)];
  const fan = h("span", { class: "seat-fan" }, backs, count);
  const next = h("span", { class: "seat-next" }, icon("forward"));
  let placed = "";
  const spoken = h("span", { class: "spoken" });
  const offline = h("span", { class: "seat-offline" }, icon("unplugged"));
  const helped = h("span", { class: "seat-helped" }, icon("smile"));
  const el = h(
    "li",
    { class: "seat" },
    h("div", { "aria-hidden": "true" }, face.el, offline, next, helped, name, fan, score, note, boost),
    spoken,
  );
  return {
    el,
    seat: first.seat,
    /** @type {(sitter: Sitter, place: number) => void} */
    update({ player, seat, view, play }, place) {
      if (placed !== `${place} ${play.counts.length}`) sit(el, place, play.counts.length);
      placed = `${place} ${play.counts.length}`;
      const [cards = 0, points = 0] = [play.counts[seat], play.scores[seat]];
      const mine = seat === view.scene.seat && !view.room.passed;
      const state = noteOn(player, cards, play.openSeat === seat);
      face.update(player);
      const fanned = Math.min(cards, MOST_FANNED);
      showBacks(fanned, () => Array.from({ length: fanned }, (_, card) => back(card - (fanned - 1) / 2)));
      const partner = view.names[partnerOf(view.room.settings.rules, seat, play.counts.length) ?? -1];
      const isNext = seat === nextSeat(play);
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
        boosted.headStart && `» ${inSeconds(boosted.headStart)}`,
        boosted.extraSeconds && `+${t("time.seconds", { count: boosted.extraSeconds })}`,
      ];
      helped.hidden = !player.help;
      const shown = player.help ? [] : amounts.filter(Boolean);
      // Each stands apart, or the words of one could turn the other's sign round.
      showBoost(shown.join(), () => shown.flatMap((each, at) => [at > 0 && " ", h("span", {}, each || "")]));
      setText(
        spoken,
        `${t("seats.spoken", { name: player.name, count: cards, points })} ${partner ? t("seats.partner", { name: partner }) : ""} ${state} ${isNext ? t("seats.next") : ""} ${boostInWords(boosted)}`,
      );
      const { race } = play.timers;
      const racing = race !== undefined && !rulesOf(race)?.everyoneRuns && race.racers.includes(seat);
      set(el, {
        "data-seat": seat,
        "data-turn": play.actor === seat || racing,
        "data-tint": player.look?.tint,
        "data-next": isNext,
        "data-one": cards === 1,
        "data-presence": player.presence,
      });
    },
  };
}

/** @type {(el: HTMLElement, place: number, count: number) => void} */
function sit(el, place, count) {
  const [{ row, x, across }, { edge, along }] = [inRows(place, count), inRing(place, count)];
  set(el, { "data-row": row, "data-edge": edge });
  setVars(el, { x, across, along, bulge: Math.sin(Math.PI * along) ** 2 });
}

/** @param {number} turn How many cards it is from the middle of the fan. */
const back = (turn) => setVars(h("i"), { turn });

/** Not shown with two players, or where a unit picks who is next. @param {Play} play */
const nextSeat = ({ actor, direction, counts: { length } }) =>
  actor === null || !direction || length < 3 ? null : (actor + direction + length) % length;

/** @type {(player: Seat, cards: number, open: boolean) => string} */
function noteOn({ presence, slowConnection }, cards, open) {
  if (presence !== "here") return t(`seats.${presence}`);
  if (cards === 1) return t(open ? "seats.one_card" : "control.uno");
  return slowConnection ? t("seats.slow") : "";
}
