// The end of a match: a podium for the first three, and an honour for every person.

import { peopleFirst, ranking } from "../../state/ranking.js";
import { inSeconds, t } from "../../text/text.js";
import { icon } from "../art/glyphs.js";
import { h, set, slot } from "../common/dom.js";
import { avatarOf } from "../people/avatar.js";

/** @import { Sheet } from "../../connection/wire.js" */
/** @import { Side } from "../../state/ranking.js" */
/** @import { View } from "../../state/views.js" */

const STEPS = 3;
/** @type {Record<string, Parameters<typeof icon>[0]>} */
const MEDALS = {
  fastest_hand: "bolt",
  best_bluff: "mask",
  lie_detector: "search",
  sharpest_eye: "eye",
  round_winner: "crown",
  so_close: "forward",
  card_whizz: "cards",
  quick_hand: "bolt",
  good_sport: "smile",
};

export function ceremony() {
  const el = h("div", { class: "ceremony" });
  const show = slot(el);
  return {
    el,
    /** @param {View} view */
    update({ room: { sheet, lesson, seats, settings } }) {
      el.hidden = !sheet?.summary || lesson !== null;
      show(JSON.stringify([sheet?.score, sheet?.players]), () => {
        if (!sheet || el.hidden) return [];
        const sides = ranking(settings.rules, sheet);
        const rest = peopleFirst(sides.slice(STEPS)).flatMap((side) => side.seats);
        const beside = (/** @type {number} */ seat) =>
          h("li", {}, avatarOf(sheet.players[seat]), cheered(sheet, seat));
        return [
          h("ol", { class: "podium-steps" }, ...sides.slice(0, STEPS).map((side) => step(sheet, side))),
          rest.length > 0 && h("ul", { class: "also-played" }, ...rest.map(beside)),
        ];
      });
      for (const each of el.querySelectorAll(".cheered")) {
        const seat = Number(each.getAttribute("data-seat"));
        set(each, { "data-ready": seats[seat]?.id === sheet?.players[seat].id && seats[seat].ready });
      }
    },
  };
}

/** @type {(sheet: Sheet, side: Side) => HTMLElement} */
function step(sheet, { seats, place }) {
  const total = sheet.score.totals[seats[0]];
  const faces = seats.map((seat) => avatarOf(sheet.players[seat]));
  return h(
    "li",
    { "data-place": place },
    h(
      "div",
      { class: "podium-top" },
      h("div", { class: "podium-faces" }, ...faces, place === 1 && icon("crown")),
      h(
        "p",
        { class: "podium-block" },
        h("b", { role: "img", "aria-label": t("sheet.place", { count: place }) }, String(place)),
        total > 0 && t("seats.points", { count: total }),
      ),
    ),
    h("div", { class: "podium-names" }, ...seats.map((seat) => cheered(sheet, seat))),
  );
}

/** A name, and what that person did well. @type {(sheet: Sheet, seat: number) => HTMLElement} */
function cheered({ players, summary }, seat) {
  const { title, count = 0 } = summary?.honours[seat] ?? {};
  return h(
    "div",
    { class: "cheered", "data-seat": seat },
    h("b", { class: "seat-name" }, players[seat].name),
    h("span", { class: "ready-mark", role: "img", "aria-label": t("roster.ready") }, icon("check")),
    title &&
      h(
        "p",
        { class: "honour" },
        h("b", {}, icon(MEDALS[title]), t(`honour.${title}`)),
        h("span", {}, title === "fastest_hand" ? inSeconds(count) : t(`honour.${title}.note`, { count })),
      ),
  );
}
