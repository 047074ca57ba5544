// The totals after each round. Each line ends in its player's name, so that no colour has to be told apart.

import { t } from "../text/text.js";
import { tintOf } from "./avatar.js";
import { h, s } from "./dom.js";
import { picture } from "./glyphs.js";

const [LEFT, RIGHT, TOP, WIDTH] = [30, 216, 14, 356];
const LABEL_HEIGHT = 15;
const LONGEST_LABEL = 13;

/**
 * @param {number[][]} rounds A seat that joined late is missing from the early ones.
 * @param {string[]} names
 * @param {number} target
 */
export function scoreChart(rounds, names, target) {
  const last = rounds.at(-1) ?? [];
  const bottom = TOP + Math.max(165, last.length * LABEL_HEIGHT);
  const goal = target || Math.ceil(Math.max(...last, 1) / 20) * 20;
  const most = Math.max(goal, ...last);
  const x = (/** @type {number} */ round) => LEFT + (round / rounds.length) * (RIGHT - LEFT);
  const y = (/** @type {number} */ total) => bottom - (total / most) * (bottom - TOP);
  const levels = [0, Math.round(goal / 2), goal];
  const grid = levels.flatMap((total) => [
    s("path", { class: "chart-grid", d: `M${LEFT} ${y(total)}H${RIGHT}` }),
    s("text", { x: LEFT - 5, y: y(total) + 3.5, "text-anchor": "end" }, String(total)),
  ]);
  const every = Math.ceil(rounds.length / 10);
  const numbers = rounds.map(
    (_, round) =>
      (round + 1) % every === 0 &&
      s("text", { x: x(round + 1), y: bottom + 17, "text-anchor": "middle" }, String(round + 1)),
  );

  // From the lowest line up, each label stays clear of the one below, and leaves room for those above.
  const order = last.map((_, seat) => seat).sort((a, b) => last[a] - last[b]);
  let floor = bottom + LABEL_HEIGHT;
  const lines = order.map((seat, place) => {
    floor = Math.max(
      Math.min(y(last[seat]), floor - LABEL_HEIGHT),
      TOP + (order.length - 1 - place) * LABEL_HEIGHT,
    );
    const totals = [seat < rounds[0].length ? 0 : undefined, ...rounds.map((each) => each[seat])];
    const points = totals.flatMap((total, round) => (total === undefined ? [] : [[x(round), y(total)]]));
    const letters = [...names[seat]];
    const name =
      letters.length > LONGEST_LABEL ? `${letters.slice(0, LONGEST_LABEL - 1).join("")}…` : names[seat];
    return s(
      "g",
      { class: "chart-line", color: tintOf(seat) },
      s("polyline", { points: points.join(" ") }),
      s("path", { d: `M${RIGHT} ${y(last[seat])}L${RIGHT + 12} ${floor}` }),
      ...points.map(([cx, cy]) => s("circle", { cx, cy, r: 3 })),
      s("text", { x: RIGHT + 15, y: floor + 4 }, `${name} ${last[seat]}`),
    );
  });
  const spoken = last
    .map((_, seat) => `${names[seat]}: ${rounds.map((each) => each[seat] ?? "–").join(", ")}.`)
    .join(" ");
  const chart = h(
    "div",
    { role: "img", "aria-label": spoken },
    picture("chart", `0 0 ${WIDTH} ${bottom + 22}`, ...grid, ...numbers, ...lines),
  );
  return h("section", { class: "panel chart-panel" }, h("h2", {}, t("summary.chart")), chart);
}
