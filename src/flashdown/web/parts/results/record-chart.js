// Someone's reaction time, week by week.

import { t } from "../../text/text.js";
import { h, setVars } from "../common/dom.js";

/** @import { Result } from "../../state/record.js" */

const WEEKS = 12;

/** @param {number} at */
function mondayOf(at) {
  const day = new Date(at);
  return new Date(day.getFullYear(), day.getMonth(), day.getDate() - ((day.getDay() + 6) % 7)).getTime();
}

/** The latest weeks that had a race, each with the median of its matches. @param {Result[]} results */
export function reactionsByWeek(results) {
  /** @type {Map<number, number[]>} */
  const weeks = new Map();
  for (const { at, reaction } of results)
    if (reaction) weeks.set(mondayOf(at), [...(weeks.get(mondayOf(at)) ?? []), reaction]);
  const medians = [...weeks].slice(-WEEKS).map(([monday, times]) => {
    times.sort((a, b) => a - b);
    return { monday, time: Math.round((times[(times.length - 1) >> 1] + times[times.length >> 1]) / 2) };
  });
  const times = medians.map(({ time }) => time);
  const rows = medians.map(({ monday, time }) => {
    const week = new Date(monday).toLocaleDateString(document.documentElement.lang, {
      day: "numeric",
      month: "short",
    });
    const row = h(
      "li",
      { "data-best": time === Math.min(...times) },
      h("span", {}, week),
      " ",
      h("i"),
      h("b", {}, t("race.time", { count: time })),
    );
    setVars(row, { share: time / Math.max(...times) });
    return row;
  });
  return rows.length ? h("ol", { class: "weeks" }, ...rows) : h("p", { class: "note" }, t("record.no_races"));
}
