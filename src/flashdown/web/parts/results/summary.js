// After a match: the honours, and how quick everyone was.

import { raceTime } from "../../text/phrases.js";
import { listOf, t } from "../../text/text.js";
import { icon } from "../art/glyphs.js";
import { h } from "../common/dom.js";
import { panel } from "../common/widgets.js";

/** @import { Summary } from "../../connection/wire.js" */

/** @type {Record<string, Parameters<typeof icon>[0]>} */
const MEDALS = {
  fastest_hand: "bolt",
  best_bluff: "mask",
  lie_detector: "search",
  sharpest_eye: "eye",
  collector: "cards",
};

/** @type {(summary: Summary, names: string[]) => HTMLElement | false} */
export function honours(summary, names) {
  const rows = summary.honours.map(({ title, seats, count }) => {
    const words = h(
      "p",
      {},
      h("small", {}, t(`honour.${title}`)),
      h("b", {}, listOf(seats.map((seat) => names[seat]))),
      h("small", {}, t(`honour.${title}.note`, { count })),
    );
    return h("li", {}, icon(MEDALS[title]), words);
  });
  return rows.length > 0 && panel("", t("summary.honours"), h("ul", { class: "honours" }, ...rows));
}

/** @type {(summary: Summary, names: string[]) => HTMLElement | false} */
export function reflexes(summary, names) {
  const timed = summary.reflexes
    .flatMap((own, seat) => (own ? { ...own, name: names[seat] } : []))
    .sort((a, b) => a.median - b.median);
  const heading = (/** @type {string} */ key) => h("th", { scope: "col" }, t(key));
  const rows = timed.map(({ name, best, median }) =>
    h("tr", {}, h("th", { scope: "row" }, name), h("td", {}, raceTime(best)), h("td", {}, raceTime(median))),
  );
  const head = h(
    "thead",
    {},
    h("tr", {}, heading("summary.player"), heading("summary.best"), heading("summary.median")),
  );
  return (
    rows.length > 0 &&
    panel("", t("summary.reflexes"), h("table", { class: "reflexes" }, head, h("tbody", {}, ...rows)))
  );
}
