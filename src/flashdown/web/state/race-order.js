// Who is cheered after a race. Times count as they did for the verdict, with head starts taken off.

/** @typedef {{seat: number, time: number | null, helped: boolean}} Runner `time` is null without a fair press. */

/**
 * @param {import("../connection/wire.js").GameEvent} raced
 * @param {number[]} headStarts By seat.
 * @returns {{title: "fastest" | "won" | "tie" | "by_lot", first: Runner[], others: Runner[], last: Runner}}
 */
export function raceOrder({ times = [], seat: loser = 0, cause }, headStarts) {
  /** @type {Runner[]} */
  const runners = times.map(([seat, time]) => {
    const headStart = headStarts[seat] ?? 0;
    return time === null || time < 0 || cause === "false_start"
      ? { seat, time: null, helped: false }
      : { seat, time: time - headStart, helped: headStart > 0 };
  });
  const last = runners.find(({ seat }) => seat === loser) ?? { seat: loser, time: null, helped: false };
  const safe = runners.filter((each) => each !== last);
  if (cause === "false_start") return { title: "won", first: safe, others: [], last };
  const timed = safe.filter(({ time }) => time !== null).sort((a, b) => Number(a.time) - Number(b.time));
  const first = timed.filter(({ time }) => time === timed[0].time);
  const title = !first.length ? "by_lot" : first[0].time === last.time ? "tie" : "fastest";
  return { title, first, others: timed.slice(first.length), last };
}

/** Hundredths of a second, unless they would make a close race look like a tie. @param {Runner[]} runners */
export function digitsFor(runners) {
  const times = new Set(runners.flatMap(({ time }) => time ?? []));
  return new Set([...times].map((time) => Math.round(time / 10))).size < times.size ? 3 : 2;
}
