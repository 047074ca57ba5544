// The top of the score sheet: who won, and with how many points.

import { ownPlace } from "../../state/lineup.js";
import { listOf, t } from "../../text/text.js";
import { avatarOf } from "../common/avatar.js";
import { h } from "../common/dom.js";
import { icon } from "../common/glyphs.js";

/** @import { Sheet } from "../../connection/wire.js" */
/** @import { View } from "../../state/views.js" */

/** @type {(view: View, sheet: Sheet) => import("../common/dom.js").Child[]} */
export function headline(view, sheet) {
  const [{ room }, { score, players }, own] = [view, sheet, ownPlace(view, sheet)];
  const { winners, out } = score;
  const { target, scoring, edition } = room.settings.rules;
  const stars = winners.length ? winners : [out];
  const podium = h(
    "div",
    { class: "podium" },
    winners.length > 0 && icon("crown"),
    ...stars.map((seat) => avatarOf(players[seat])),
  );
  if (room.lesson) return [podium, h("h1", {}, t("lesson.done")), h("p", {}, t(`lesson.done_${edition}`))];

  const you = !stars.includes(own) ? "" : stars.length > 1 ? ".shared" : ".you";
  const title = t(`sheet.${winners.length ? "wins" : "wins_round"}${you}`, {
    names: listOf(stars.filter((seat) => seat !== own).map((seat) => players[seat].name)),
    count: stars.length,
    round: room.round,
  });
  const sum = score.left.filter(Boolean);
  const scored = t(out === own ? "sheet.scores.you" : "sheet.scores", {
    seat: players[out].name,
    count: score.gained[out],
  });
  const points =
    scoring === "lowest" ? t("sheet.lowest") : sum.length > 1 ? `${scored} (${sum.join(" + ")})` : scored;
  return [
    podium,
    h("h1", {}, title),
    h("p", {}, points),
    !winners.length && h("p", { class: "note" }, t(`sheet.goal_${scoring}`, { count: target })),
  ];
}
