// The result of a deal of the day, in pictures that can be pasted anywhere. It gives no cards away.

import { resultOn, streakOn } from "../../state/daily.js";
import { withoutDirectionMarks } from "../../text/direction.js";
import { t } from "../../text/text.js";
import { icon } from "../art/glyphs.js";
import { h } from "../common/dom.js";
import { panel } from "../common/widgets.js";
import { copyable } from "../links/copyable.js";

/** @import { Result } from "../../state/record.js" */

/**
 * By the letters of `Deal.moves`, and then the two endings. The page draws its own, since a device may have no emoji.
 * @type {Record<string, {emoji: string, sign?: Parameters<typeof icon>[0]}>}
 */
const TILES = {
  p: { emoji: "🟩" },
  d: { emoji: "⬜", sign: "down" },
  t: { emoji: "💥", sign: "plus" },
  r: { emoji: "⚡", sign: "bolt" },
  won: { emoji: "👑", sign: "crown" },
  lost: { emoji: "🏁", sign: "cards" },
};
const ROW = /.{1,8}/gu;

/** Results from before there were pictures have no `deal`. @param {Result} result */
const tilesOf = ({ deal, won }) => [...(deal?.moves ?? ""), (deal?.won ?? won) ? "won" : "lost"];

/** @param {Result} result */
const outcomeOf = ({ deal }) => deal && t(deal.won ? "daily.won" : "daily.lost", { count: deal.count });

/** @type {(date: string, result: Result) => string} */
export function textToShare(date, result) {
  const pictures = tilesOf(result).map((kind) => TILES[kind].emoji);
  return [
    `Flashdown ${date} · ${t(`edition.${result.edition}`)}`,
    ...(pictures.join("").match(ROW) ?? []),
    outcomeOf(result),
    `🔥 ${t("daily.streak", { count: streakOn(date) })}`,
  ]
    .filter(Boolean)
    .join("\n");
}

/** @param {string} kind */
function tile(kind) {
  const { sign } = TILES[kind];
  return h("i", { class: "move-tile", "data-move": kind }, sign && icon(sign));
}

/** @param {string | undefined} date */
export function dailyResult(date) {
  const result = date && resultOn(date);
  if (!result) return null;
  const key = Object.keys(TILES)
    .filter((kind) => result.deal?.moves.includes(kind))
    .map((kind) => h("span", {}, tile(kind), t(`daily.move.${kind}`)));
  // A screen reader gets the text that is copied in their place.
  const drawn = h(
    "div",
    { class: "stack", "aria-hidden": "true" },
    h("div", { class: "move-tiles" }, ...tilesOf(result).map(tile)),
    h("p", { class: "note moves-key" }, ...key),
    h("b", { class: "outcome" }, outcomeOf(result)),
    h("b", { class: "days" }, t("daily.streak", { count: streakOn(date) })),
  );
  const sharing = copyable(withoutDirectionMarks(textToShare(date, result)), t("daily.line"));
  sharing.querySelector("code")?.classList.add("spoken");
  return panel(
    "daily-result",
    t("daily.title"),
    drawn,
    sharing,
    h("p", { class: "note" }, t("daily.first_counts")),
  );
}
