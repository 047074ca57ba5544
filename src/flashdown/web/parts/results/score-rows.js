// The hands that were left, and how their points add up.

import { cardName, raceTime } from "../../text/phrases.js";
import { listOf, t } from "../../text/text.js";
import { avatarOf } from "../common/avatar.js";
import { boostInWords } from "../common/boosts.js";
import { cardFace } from "../common/card.js";
import { h, set, setVars, slot } from "../common/dom.js";
import { icon } from "../common/glyphs.js";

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
      const { totals, out } = sheet.score;
      const better = settings.rules.scoring === "lowest" ? 1 : -1;
      const order = totals
        .map((_, seat) => seat)
        .sort((a, b) => better * (totals[a] - totals[b]) || Number(b === out) - Number(a === out));
      const newcomers = [...seats.keys()].slice(totals.length);
      show(JSON.stringify([sheet, seats.map((each) => [each.id, boostInWords(each)])]), () => [
        ...order.map((seat) => row(view, sheet, seat)),
        ...newcomers.map((seat) => newcomersRow(view, sheet, seat)),
      ]);
      [...order, ...newcomers].forEach((seat, place) => {
        set(el.children[place], { "data-ready": seats[seat].ready });
      });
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

/**
 * A shared screen shows no hand, even now. After a match it has the reactions here, for want of room.
 * @type {(sheet: Sheet, seat: number) => HTMLElement}
 */
function inBrief({ summary, score }, seat) {
  const own = summary?.reflexes[seat];
  const times =
    own && `${t("summary.best")} ${raceTime(own.best)} · ${t("summary.median")} ${raceTime(own.median)}`;
  const left = seat === score.out ? t("sheet.went_out") : t("sheet.left", { count: score.left[seat] });
  return h("div", { class: "left-over" }, times || left);
}

/** @type {(view: View, player: Face, ...more: import("../common/dom.js").Child[]) => HTMLElement} */
const nameOf = ({ room, scene }, { id, name, unnamed }, ...more) =>
  h(
    "span",
    { class: "score-name" },
    h("b", { class: "seat-name" }, name),
    id === scene.you && !room.passed && !unnamed && h("small", { class: "note" }, t("seats.you")),
    ...more,
  );

const readyMark = () => h("span", { class: "ready-mark" }, icon("check"), t("roster.ready"));

/** Someone who was given a new seat after this round. @type {(view: View, sheet: Sheet, seat: number) => HTMLElement} */
const newcomersRow = (view, { newcomersTotal }, seat) =>
  h(
    "li",
    { "data-seat": seat },
    avatarOf(view.room.seats[seat]),
    nameOf(view, view.room.seats[seat], readyMark()),
    h("span", { class: "score-total" }, h("b", {}, String(newcomersTotal))),
    h("div", { class: "left-over" }, t("roster.promised")),
  );

/** @type {(view: View, sheet: Sheet, seat: number) => HTMLElement} */
function row(view, sheet, seat) {
  const { room, isScreen } = view;
  const [player, sitting] = [sheet.players[seat], room.seats[seat]];
  const { score } = sheet;
  const { target } = room.settings.rules;
  const left = (isScreen ? inBrief : leftOver)(sheet, seat);
  const el = h(
    "li",
    { "data-winner": score.winners.includes(seat), "data-seat": seat },
    avatarOf(player),
    nameOf(
      view,
      player,
      score.winners.includes(seat) && icon("crown"),
      sitting.id !== player.id &&
        h(
          "small",
          { class: "note" },
          t(sitting.id === view.scene.you ? "sheet.now_yours" : "sheet.now", { name: sitting.name }),
        ),
      readyMark(),
      h("small", { class: "highlight" }, boostInWords(sitting)),
    ),
    h(
      "span",
      { class: "score-total" },
      score.gained[seat] > 0 &&
        score.gained[seat] !== score.totals[seat] &&
        h("small", {}, `+${score.gained[seat]}`),
      h("b", {}, String(score.totals[seat])),
    ),
    left,
    target > 0 && h("i", { class: "progress" }),
  );
  setVars(el, { share: Math.min(score.totals[seat] / (target || 1), 1) });
  return el;
}
