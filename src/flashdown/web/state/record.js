// The finished matches and best reaction of the person at this browser, and the file that saves them.

import { ownPlace } from "./lineup.js";
import { recall, remember } from "./memory.js";

/** @import { View } from "./views.js" */

/**
 * @typedef {object} Result
 * @property {string} id The table, and the match's serial number there.
 * @property {number} at
 * @property {string} edition
 * @property {boolean} won
 * @property {number} [reaction] The median of the match.
 * @property {string} [daily] The date of the deal of the day.
 * @property {Deal} [deal] How that deal went, even if the match was then played on.
 */

/**
 * @typedef {object} Deal
 * @property {boolean} won
 * @property {number} count The points that were won, or else the cards that were left.
 * @property {string} moves A letter each: played, drew, took cards unwillingly, or was fastest in a race.
 */

const FORMAT = { kind: "flashdown record", version: 1 };
const MOST_RESULTS = 5000;
const MOST_MOVES = 63; // With the ending, eight rows of pictures.
export const LARGEST_FILE = 2_000_000;

/** Oldest first. */
export const results = () => recall("record") ?? [];

/** A result that is already stored keeps its time and its deal of the day. @param {Result[]} added */
function add(added) {
  const byId = new Map(results().map((each) => [each.id, each]));
  const before = byId.size;
  for (const each of added) {
    const { at, daily = each.daily, deal = each.deal } = byId.get(each.id) ?? each;
    byId.set(each.id, { ...each, at, daily, deal });
  }
  remember("record", [...byId.values()].sort((a, b) => a.at - b.at).slice(-MOST_RESULTS));
  return byId.size - before;
}

/**
 * Earlier releases named a match by its season and its number in it. Such a one may still be on its sheet.
 * @type {(code: string, season: import("../connection/wire.js").Season) => string}
 */
function idOf(code, { number, matches, played }) {
  const last = results().findLast(({ id }) => id.startsWith(`${code} `));
  return last?.id === `${code} ${number} ${matches}` ? last.id : `${code} #${played}`;
}

/** @type {(event: import("../connection/wire.js").GameEvent, own: number) => string} */
function letterOf({ type, seat, cause, times }, own) {
  if (type === "raced") {
    const fastest = Math.min(...(times ?? []).flatMap(([, time]) => time ?? []));
    return seat !== own && times?.some(([racer, time]) => racer === own && time === fastest) ? "r" : "";
  }
  if (seat !== own) return "";
  return type === "played" ? "p" : type !== "took" ? "" : cause === "choice" ? "d" : "t";
}

/** @type {(view: View, sheet: import("../connection/wire.js").Sheet, own: number) => Deal} */
function dealOf({ history }, { score, hands }, own) {
  const won = score.out === own;
  const moves = history.map((event) => letterOf(event, own)).join("");
  return { won, count: won ? score.gained[own] : hands[own].length, moves: moves.slice(-MOST_MOVES) };
}

/**
 * A round that is played on to a match replaces itself. A repeat of a day's deal is not noted.
 * @param {View} view
 */
export function noteResult(view) {
  const { code, sheet, season, settings, lesson, daily } = view.room;
  const place = sheet ? ownPlace(view, sheet) : -1;
  if (!sheet?.summary || !season?.matches || lesson || place < 0) return;
  const [id, won] = [idOf(code, season), sheet.score.winners.includes(place)];
  if (daily && results().some((each) => each.daily === daily)) return;
  const deal = daily ? dealOf(view, sheet, place) : undefined;
  const reaction = sheet.summary.reflexes[place]?.median;
  add([{ id, at: Date.now(), edition: settings.rules.edition, won, reaction, daily, deal }]);
}

export const recordAsText = () =>
  JSON.stringify({ ...FORMAT, best: recall("best")?.time, results: results() });

/** @param {any} each */
const isResult = (each) =>
  typeof each?.id === "string" &&
  each.id.length < 40 &&
  Math.abs(each.at) < 1e14 &&
  typeof each.at === "number" &&
  /^[a-z]{1,20}$/.test(each.edition) &&
  typeof each.won === "boolean" &&
  (each.reaction === undefined || isTime(each.reaction)) &&
  (each.daily === undefined || /^[\d-]{10}$/.test(each.daily)) &&
  (each.deal === undefined || isDeal(each.deal));

/** @param {any} deal */
const isDeal = (deal) =>
  typeof deal?.won === "boolean" &&
  Number.isInteger(deal.count) &&
  typeof deal.moves === "string" &&
  deal.moves.length <= MOST_MOVES &&
  /^[pdtr]*$/.test(deal.moves);

/** @param {unknown} time */
const isTime = (time) => typeof time === "number" && time > 0 && time < 100_000;

/** Adds a file's results, all or none. @returns {number | "other" | "newer" | "damaged"} How many were new. @param {string} text */
export function loadRecord(text) {
  let file;
  try {
    file = JSON.parse(text);
  } catch {
    return text.includes(FORMAT.kind) ? "damaged" : "other";
  }
  if (file?.kind !== FORMAT.kind) return "other";
  if (file.version > FORMAT.version) return "newer";
  if (!Array.isArray(file.results) || !file.results.every(isResult)) return "damaged";
  if (isTime(file.best) && !(Number(recall("best")?.time) <= file.best))
    remember("best", { time: file.best, match: "" });
  /** @type {Result[]} */
  const found = file.results;
  const known = new Set(results().map(({ id }) => id));
  return add(
    found
      .filter(({ id }) => !known.has(id))
      .map(({ id, at, edition, won, reaction, daily, deal }) => ({
        ...{ id, at, edition, won, reaction, daily },
        deal: deal && { won: deal.won, count: deal.count, moves: deal.moves },
      })),
  );
}

/**
 * Takes note of a finished match.
 * @param {View} view
 * @returns {{time: number, isNew: boolean} | null}
 */
export function bestReaction(view) {
  const { room } = view;
  const before = recall("best");
  const time = room.sheet?.summary?.reflexes[ownPlace(view, room.sheet)]?.best;
  const match = `${room.code} ${room.sheet?.score.totals}`; // So that a reload still calls it new.
  const best =
    time !== undefined && time < (before?.time ?? Number.POSITIVE_INFINITY) ? { time, match } : before;
  remember("best", best);
  return best ? { time: best.time, isNew: best.match === match } : null;
}
