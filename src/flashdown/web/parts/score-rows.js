// The hands that were left, and how their points add up.

import { cardName } from "../text/phrases.js";
import { listOf, t } from "../text/text.js";
import { avatarOf } from "./avatar.js";
import { cardFace } from "./card.js";
import { h, set, setVars, slot } from "./dom.js";
import { icon } from "./glyphs.js";
import { helpInWords } from "./help.js";

/** @import { Sheet } from "../connection/wire.js" */
/** @import { View } from "../state/session.js" */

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
      show(JSON.stringify([sheet, seats.map((each) => [each.id, helpInWords(each)])]), () =>
        order.map((seat) => row(view, sheet, seat)),
      );
      order.forEach((seat, place) => {
        set(el.children[place], { "data-ready": seats[seat].ready });
      });
    },
  };
}

/** @type {(view: View, sheet: Sheet, seat: number) => HTMLElement} */
function row({ room, scene, isScreen }, { score, hands }, seat) {
  const player = room.seats[seat];
  const { target } = room.settings.rules;
  const hand = hands[seat];
  const cards = hand.map(([card, points]) => h("span", {}, cardFace(card), h("small", {}, String(points))));
  const left =
    hand.length && isScreen
      ? h("div", { class: "left-over" }, t("sheet.left", { count: score.left[seat] }))
      : hand.length
        ? h(
            "div",
            { class: "left-over" },
            h("div", { role: "img", "aria-label": listOf(hand.map(([card]) => cardName(card))) }, ...cards),
            h("b", {}, `= ${score.left[seat]}`),
          )
        : h("div", { class: "left-over went-out" }, t("sheet.went_out"));
  const el = h(
    "li",
    { "data-winner": score.winners.includes(seat), "data-mine": seat === scene.seat, "data-seat": seat },
    avatarOf(player, seat),
    h(
      "span",
      { class: "score-name" },
      h("b", { class: "seat-name" }, player.name),
      seat === scene.seat && h("small", { class: "note" }, t("seats.you")),
      score.winners.includes(seat) && icon("crown"),
      h("span", { class: "ready-mark" }, icon("check"), t("roster.ready")),
      h("small", { class: "helped" }, helpInWords(player)),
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
