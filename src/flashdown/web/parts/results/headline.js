// The top of the score sheet: who won, and with how many points.

import { ownPlace } from "../../state/lineup.js";
import { partnerOf, sidesOf } from "../../state/pairs.js";
import { listOf, t } from "../../text/text.js";
import { icon } from "../art/glyphs.js";
import { h } from "../common/dom.js";
import { avatarOf } from "../people/avatar.js";

/** @import { Sheet } from "../../connection/wire.js" */
/** @import { View } from "../../state/views.js" */

/** Who won the match, or else the round. @type {(rules: View["room"]["settings"]["rules"], score: Sheet["score"]) => number[]} */
export const winnersOf = (rules, { winners, out, totals }) =>
  winners.length
    ? winners
    : sidesOf(rules, totals.length).flatMap((side) => (side.includes(out) ? side : []));

/** @type {(view: View, sheet: Sheet) => import("../common/dom.js").Child[]} */
export function headline(view, sheet) {
  const [{ room }, { score, players }, own] = [view, sheet, ownPlace(view, sheet)];
  const { winners, out } = score;
  const { rules } = room.settings;
  const { target, scoring, edition } = rules;
  const featured = winnersOf(rules, score);
  const podium = h(
    "div",
    { class: "podium" },
    winners.length > 0 && icon("crown"),
    ...featured.map((seat) => avatarOf(players[seat])),
  );
  if (room.lesson) return [podium, h("h1", {}, t("lesson.done")), h("p", {}, t(`lesson.done_${edition}`))];

  const partner = partnerOf(rules, out, score.totals.length);
  const pair = partner !== null && featured.length === 2 ? ".pair" : "";
  const you = pair + (!featured.includes(own) ? "" : featured.length > 1 && !pair ? ".shared" : ".you");
  const title = t(`sheet.${winners.length ? "wins" : "wins_round"}${you}`, {
    names: listOf(featured.filter((seat) => seat !== own).map((seat) => players[seat].name)),
    count: featured.length,
    round: room.round,
  });
  const sum = score.left.filter((points, seat) => points && seat !== partner);
  const scored = t(pair ? "sheet.scores.pair" : out === own ? "sheet.scores.you" : "sheet.scores", {
    seat: players[out].name,
    count: score.gained[out],
  });
  const isOver = winners.length > 0;
  const points =
    scoring === "lowest"
      ? t(partner === null ? "sheet.lowest" : "sheet.lowest.pair")
      : sum.length > 1
        ? `${scored} (${sum.join("\u00a0+ ")})`
        : scored;
  return [
    !isOver && podium,
    h("h1", {}, title),
    !isOver && h("p", {}, points),
    (!isOver || scoring === "lowest") &&
      h("p", { class: "note" }, t(target ? `sheet.goal_${scoring}` : "sheet.fewest", { count: target })),
  ];
}
