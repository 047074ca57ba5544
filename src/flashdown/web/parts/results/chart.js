// The totals after each round. Each line ends in its player's name, so that no colour has to be told apart.

import { sidesOf } from "../../state/pairs.js";
import { t } from "../../text/text.js";
import { picture } from "../art/glyphs.js";
import { h, s } from "../common/dom.js";

const [LEFT, RIGHT, TOP, WIDTH] = [30, 216, 14, 356];
const LABEL_HEIGHT = 15;
const LONGEST_LABEL = 13;

/** @type {(name: string, sharing?: number) => string} */
function shortened(name, sharing = 1) {
  const [all, most] = [letters(name), Math.floor(LONGEST_LABEL / sharing)];
  return all.length > most ? `${all.slice(0, most - 1).join("")}…` : name;
}

/** A chart runs left to right on every page, and an Arabic name must not take the total to its left. @param {string} name */
const apart = (name) => `\u2068${name}\u2069`;

/**
 * @param {import("../../connection/wire.js").Sheet} sheet A seat that joined late is missing from the early rounds.
 * @param {import("../../connection/wire.js").Settings["rules"]} rules
 */
export function scoreChart({ rounds, players, playedBy }, rules) {
  /** @type {(round: number, seat: number) => string | undefined} Whoever played the seat for the last time then. */
  const nameIfLastRound = (round, seat) =>
    playedBy[round][seat] === playedBy[round + 1]?.[seat] ? undefined : players[playedBy[round][seat]]?.name;
  const last = rounds.at(-1) ?? [];
  const bottom = TOP + Math.max(165, last.length * LABEL_HEIGHT);
  const goal = rules.target || Math.ceil(Math.max(...last, 1) / 20) * 20;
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
  const order = sidesOf(rules, last.length).sort(([a], [b]) => last[a] - last[b]);
  let floor = bottom + LABEL_HEIGHT;
  const lines = order.map((side, place) => {
    const [seat] = side;
    const names = side.map((each) => apart(shortened(players[each].name, side.length)));
    floor = Math.max(
      Math.min(y(last[seat]), floor - LABEL_HEIGHT),
      TOP + (order.length - 1 - place) * LABEL_HEIGHT,
    );
    const totals = [seat < rounds[0].length ? 0 : undefined, ...rounds.map((each) => each[seat])];
    const points = totals.flatMap((total, round) => (total === undefined ? [] : [[x(round), y(total)]]));
    const earlier = rounds.slice(0, -1).map((each, round) => {
      const name = nameIfLastRound(round, seat);
      const place = { x: x(round + 1), y: y(each[seat]) - 6, "text-anchor": "middle" };
      return name && s("text", { class: "chart-earlier", ...place }, shortened(name));
    });
    return s(
      "g",
      { class: "chart-line", "data-tint": players[seat].look?.tint },
      s("polyline", { points: points.join(" ") }),
      s("path", { d: `M${RIGHT} ${y(last[seat])}L${RIGHT + 12} ${floor}` }),
      ...points.map(([cx, cy]) => s("circle", { cx, cy, r: 3 })),
      ...earlier,
      s("text", { x: RIGHT + 15, y: floor + 4 }, `${names.join("+")} ${last[seat]}`),
    );
  });
  const spoken = players
    .map(({ name }, place) => {
      const totals = rounds.map((each, round) => each[playedBy[round].indexOf(place)] ?? "–");
      return `${name}: ${totals.join(", ")}.`;
    })
    .join(" ");
  const chart = h(
    "div",
    { role: "img", "aria-label": spoken },
    picture("chart", `0 0 ${WIDTH} ${bottom + 22}`, ...grid, ...numbers, ...lines),
  );
  return h("section", { class: "panel chart-panel" }, h("h2", {}, t("summary.chart")), chart);
}

/** @param {string} name */
function letters(name) {
  return "Segmenter" in Intl
    ? [...new Intl.Segmenter().segment(name)].map(({ segment }) => segment)
    : [...name];
}
