// The hands that were left, and how their points add up.

import { peopleFirst, ranking } from "../../state/ranking.js";
import { cardName } from "../../text/phrases.js";
import { listOf, t } from "../../text/text.js";
import { cardFace } from "../art/card.js";
import { icon } from "../art/glyphs.js";
import { h, set, setVars, slot } from "../common/dom.js";
import { avatarOf } from "../people/avatar.js";
import { boostInWords } from "../people/boosts.js";

/** @import { Face, Sheet } from "../../connection/wire.js" */
/** @import { View } from "../../state/views.js" */

export function scoreRows() {
  const el = h("ol", { class: "score-rows" });
  const show = slot(el);
  return {
    el,
    /** @type {(view: View, sheet: Sheet) => void} */
    update(view, sheet) {
      const { seats, settings } = view.room;
      const order = peopleFirst(ranking(settings.rules, sheet));
      const newcomers = [...seats.keys()].slice(sheet.score.totals.length);
      show(JSON.stringify([sheet, seats.map((each) => [each.id, boostInWords(each)])]), () => [
        ...order.map((side) => row(view, sheet, side.seats)),
        ...newcomers.map((seat) => newcomersRow(view, sheet, seat)),
      ]);
      for (const name of el.querySelectorAll(".score-name"))
        set(name, { "data-ready": seats[Number(name.getAttribute("data-seat"))].ready });
    },
  };
}

/** @type {(sheet: Sheet, seat: number) => HTMLElement} */
function leftOver({ hands, score }, seat) {
  const hand = hands[seat];
  if (!hand.length) return h("div", { class: "left-over went-out" }, t("sheet.went_out"));
  const cards = hand.map(([card, points]) => h("span", {}, cardFace(card), h("small", {}, String(points))));
  const spoken = listOf(hand.map(([card]) => cardName(card)));
  return h(
    "div",
    { class: "left-over" },
    h("div", { role: "img", "aria-label": spoken }, ...cards),
    h("b", {}, `= ${score.left[seat]}`),
  );
}

/** A shared screen shows no hand, even now. @type {(sheet: Sheet, seat: number) => HTMLElement} */
function inBrief({ score }, seat) {
  const left = seat === score.out ? t("sheet.went_out") : t("sheet.left", { count: score.left[seat] });
  return h("div", { class: "left-over" }, left);
}

/** @type {(view: View, seat: number, player: Face, ...more: import("../common/dom.js").Child[]) => HTMLElement} */
const nameOf = ({ room, scene }, seat, { id, name }, ...more) =>
  h(
    "span",
    { class: "score-name", "data-seat": seat },
    h("b", { class: "seat-name" }, name),
    id === scene.you && !room.passed && h("small", { class: "note" }, t("seats.you")),
    ...more,
  );

const readyMark = () => h("span", { class: "ready-mark" }, icon("check"), t("roster.ready"));

/** Someone who was given a new seat after this round. @type {(view: View, sheet: Sheet, seat: number) => HTMLElement} */
const newcomersRow = (view, { newcomersTotal }, seat) =>
  h(
    "li",
    { "data-seat": seat },
    avatarOf(view.room.seats[seat]),
    nameOf(view, seat, view.room.seats[seat], readyMark()),
    h("span", { class: "score-total" }, h("b", {}, String(newcomersTotal))),
    h("div", { class: "left-over" }, t("roster.promised")),
  );

/** @type {(view: View, sheet: Sheet, seat: number) => HTMLElement} */
function whoPlayed(view, { players, score }, seat) {
  const [player, sitting] = [players[seat], view.room.seats[seat]];
  const now = sitting.id === view.scene.you ? "sheet.now_yours" : "sheet.now";
  return nameOf(
    view,
    seat,
    player,
    score.winners.includes(seat) && icon("crown"),
    sitting.id !== player.id && h("small", { class: "note" }, t(now, { name: sitting.name })),
    readyMark(),
    h("small", { class: "highlight" }, boostInWords(sitting)),
  );
}

/** One player's, or a pair's. @type {(view: View, sheet: Sheet, side: number[]) => HTMLElement} */
function row(view, sheet, side) {
  const [{ score, players }, [first], { target, scoring }] = [sheet, side, view.room.settings.rules];
  const isPair = side.length > 1;
  /** @param {number} seat */
  function hand(seat) {
    const el = (view.isScreen ? inBrief : leftOver)(sheet, seat);
    if (isPair) el.prepend(avatarOf(players[seat]));
    set(el, { "data-uncounted": scoring === "winner" && side.includes(score.out) && seat !== score.out });
    return el;
  }
  const together = (/** @type {HTMLElement[]} */ parts) =>
    isPair ? h("span", { class: "pair" }, ...parts) : parts[0];
  const el = h(
    "li",
    { "data-winner": score.winners.includes(first), "data-seat": first },
    together(side.map((seat) => avatarOf(players[seat]))),
    together(side.map((seat) => whoPlayed(view, sheet, seat))),
    h(
      "span",
      { class: "score-total" },
      score.gained[first] > 0 &&
        score.gained[first] !== score.totals[first] &&
        h("small", {}, `+${score.gained[first]}`),
      h("b", {}, String(score.totals[first])),
    ),
    isPair ? h("div", { class: "left-over both-hands" }, ...side.map(hand)) : hand(first),
    target > 0 && h("i", { class: "progress" }),
  );
  return setVars(el, { share: Math.min(score.totals[first] / (target || 1), 1) });
}
