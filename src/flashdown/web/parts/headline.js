// The top of the score sheet: who won, and with how many points.

import { listOf, t } from "../text/text.js";
import { avatarOf } from "./avatar.js";
import { h } from "./dom.js";
import { icon } from "./glyphs.js";

/** @import { Sheet } from "../connection/wire.js" */
/** @import { View } from "../state/session.js" */

/** @type {(view: View, sheet: Sheet) => import("./dom.js").Child[]} */
export function headline({ room, scene, names }, { score }) {
  const { winners, out } = score;
  const { target, scoring, edition } = room.settings.rules;
  const stars = winners.length ? winners : [out];
  const podium = h(
    "div",
    { class: "podium" },
    winners.length > 0 && icon("crown"),
    ...stars.map((seat) => avatarOf(room.seats[seat], seat)),
  );
  if (room.lesson) return [podium, h("h1", {}, t("lesson.done")), h("p", {}, t(`lesson.done_${edition}`))];

  const you = stars.length === 1 && stars[0] === scene.seat ? ".you" : "";
  const title = t(`sheet.${winners.length ? "wins" : "wins_round"}${you}`, {
    names: listOf(stars.map((seat) => names[seat])),
    count: stars.length,
    round: room.round,
  });
  const sum = score.left.filter(Boolean);
  const scored = t(out === scene.seat ? "sheet.scores.you" : "sheet.scores", {
    seat: names[out],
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
