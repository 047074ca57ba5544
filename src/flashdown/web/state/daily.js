// The deal of the day: which it is, and how this browser has done. A date is YYYY-MM-DD.

import { editionsWith } from "../connection/setup.js";
import { results } from "./record.js";
import { yourGames } from "./your-games.js";

const DAY = 24 * 60 * 60 * 1000;
// A timer set for midnight would be late on a device that has slept, or changed its time zone.
const LOOK_EVERY = 2000;

/** By this device's calendar. */
export function today() {
  const now = new Date();
  return new Date(Date.UTC(now.getFullYear(), now.getMonth(), now.getDate())).toISOString().slice(0, 10);
}

/** @type {(date: string, days: number) => string} */
export const dayAfter = (date, days) => new Date(Date.parse(date) + days * DAY).toISOString().slice(0, 10);

/** Calls back with today's date, and then with each new one. @type {(onDay: (date: string) => void, until: AbortSignal) => void} */
export function followDays(onDay, until) {
  let date = today();
  const timer = setInterval(() => {
    if (date === today()) return;
    date = today();
    onDay(date);
  }, LOOK_EVERY);
  until.addEventListener("abort", () => clearInterval(timer));
  onDay(date);
}

/** Flash and Showdown take turns. `unfinished` is the code of a table where it has been begun. */
export function dealOfTheDay() {
  const [date, editions] = [today(), editionsWith(({ headline }) => headline)];
  const unfinished = yourGames().find(([, { daily, over }]) => daily === date && !over)?.[1].code;
  return { date, edition: editions[(Date.parse(date) / DAY) % editions.length], unfinished };
}

/** The one that counts, which is the first. @param {string} date */
export const resultOn = (date) => results().find(({ daily }) => daily === date);

/** How many days in a row were played. A streak stands while that day's deal is still to play. @param {string} date */
export function streakOn(date) {
  const played = new Set(results().map(({ daily }) => daily));
  const last = played.has(date) ? date : dayAfter(date, -1);
  let count = 0;
  while (played.has(dayAfter(last, -count))) count++;
  return count;
}
