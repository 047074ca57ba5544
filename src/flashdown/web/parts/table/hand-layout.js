// Where each card of a hand goes, so that every one that can be played is big enough to tap.

const TARGET = 44; // Pixels of a playable card that stay in view, each way.
const SLIVER = 15; // Enough of any other card to show its colour.
const ASPECT = 1.4;
const [APART, EASY_LIFT] = [6, 6];
const SMALLEST_APART = 60; // Rather than go below this, a hand in the easy view scrolls.
const SCROLLING = 68; // Its cards are then this wide.
const ROW_SHOWN = 0.7; // How much of a card the row below leaves in view, where there is room.

/** @typedef {{width: number, height: number, lift: number, spots: {x: number, y: number}[]}} Layout */

/**
 * Cards are evenly spaced if they can be, so that they stay put when a turn comes. If not, the others
 * close up to make room for the playable ones; and failing that the hand asks for more height.
 * @param {boolean[]} playable
 * @param {{width: number, height: number, widestCard: number}} room
 * @returns {Layout}
 */
export function layOutHand(playable, room) {
  const even = playable.map(() => TARGET);
  const tight = playable.map((each) => (each ? TARGET : SLIVER));
  const mostRows = Math.max(1, 1 + Math.floor((room.height - 6 - TARGET * ASPECT) / TARGET));
  for (const needs of [even, tight]) {
    for (let rows = 1; rows <= mostRows; rows++) {
      const layout = arrange(needs, rows, room);
      if (layout) return layout;
    }
  }
  for (let rows = mostRows + 1; ; rows++) {
    const layout = arrange(tight, rows, { ...room, width: Math.max(room.width, TARGET) });
    if (layout) return layout;
  }
}

/**
 * For the easy view: cards as large as fit without overlapping. A hand too big for that is higher than its room.
 * @type {(count: number, room: {width: number, height: number, widestCard: number}) => Layout}
 */
export function layOutApart(count, room) {
  for (let width = room.widestCard; width >= SMALLEST_APART; width -= 2) {
    const layout = inRows(count, width, room);
    if (layout.height <= room.height) return layout;
  }
  return inRows(count, SCROLLING, room);
}

/** @type {(count: number, width: number, room: {width: number, height: number}) => Layout} */
function inRows(count, width, room) {
  const fit = Math.max(1, Math.floor((room.width - APART) / (width + APART)));
  const rows = Math.ceil(count / fit);
  const above = EASY_LIFT + APART / 2;
  const step = above + width * ASPECT;
  const [across, top] = [Math.ceil(count / rows), Math.max(0, room.height - rows * step) / 2];
  const spots = Array.from({ length: count }, (_, place) => {
    const row = Math.floor(place / across);
    const left = (room.width + APART - Math.min(across, count - row * across) * (width + APART)) / 2;
    const [x, y] = [left + (place % across) * (width + APART), top + above + row * step];
    return { x: Math.round(x), y: Math.round(y) };
  });
  return { width, height: Math.ceil(rows * step), lift: EASY_LIFT, spots };
}

/**
 * @param {number[]} needs How much of each card must show.
 * @param {number} count Of rows.
 * @param {{width: number, height: number, widestCard: number}} room
 * @returns {Layout | null}
 */
function arrange(needs, count, room) {
  const lift = count > 2 ? 6 : Math.round(room.widestCard * (count === 1 ? 0.2 : 0.12));
  const tallest = Math.min(
    room.height - lift - (count - 1) * TARGET,
    (room.height - lift) / (1 + (count - 1) * ROW_SHOWN),
  );
  const comfortable = Math.max(TARGET, Math.min(room.widestCard * (count > 1 ? 0.85 : 1), tallest / ASPECT));
  // A smaller card leaves room for one more in the row, which is worth a little but not a lot.
  for (let width = comfortable; width >= Math.max(TARGET, comfortable * 0.7); width -= 2) {
    const rows = split(needs, count, room.width, width);
    if (!rows) continue;
    const spare = room.height - lift - width * ASPECT;
    const step = count > 1 ? Math.max(TARGET, Math.min(spare / (count - 1), width * ASPECT + lift)) : 0;
    const height = lift + (count - 1) * step + width * ASPECT;
    const top = lift + Math.max(0, room.height - height) / 2;
    const spots = rows.flatMap((row, place) =>
      spread(row, room.width, width).map((x) => ({ x: Math.round(x), y: Math.round(top + place * step) })),
    );
    return { width, height: Math.ceil(height), lift, spots };
  }
  return null;
}

/** @param {number[]} numbers */
const sum = (numbers) => numbers.reduce((total, each) => total + each, 0);

/**
 * Rows of about the same length, or null if the cards do not fit in that many.
 * @type {(needs: number[], count: number, room: number, card: number) => number[][] | null}
 */
function split(needs, count, room, card) {
  const rest = [...needs];
  const rows = [];
  for (let left = count; left > 0; left--) {
    const share = sum(rest) / left;
    /** @type {number[]} */
    const row = [];
    while (rest.length && sum(row) < share && sum(row) + card <= room) row.push(rest.shift() ?? 0);
    rows.push(row);
  }
  return rest.length ? null : rows;
}

/**
 * The left edges in one row, centred, with any spare room shared out.
 * @type {(row: number[], room: number, card: number) => number[]}
 */
function spread(row, room, card) {
  const covered = row.slice(0, -1);
  const extra = (room - card - sum(covered)) / covered.length;
  const steps = covered.map((need) => Math.min(need + extra, card * 1.06));
  const left = (room - card - sum(steps)) / 2;
  return row.map((_, place) => left + sum(steps.slice(0, place)));
}
