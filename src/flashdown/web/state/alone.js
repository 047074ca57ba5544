// What is chosen for games alone: the bots, and the deal of the day.

import { editionsWith, setup } from "../connection/setup.js";
import { recall } from "./memory.js";

const DAY = 24 * 60 * 60 * 1000;

export function chosenBots() {
  const { count = 2, level = setup.levels[0] } = recall("bots") ?? {};
  return { count: Math.min(count, setup.mostPlayers - 1), level };
}

/** YYYY-MM-DD, by this device's calendar. */
export function today() {
  const now = new Date();
  return new Date(Date.UTC(now.getFullYear(), now.getMonth(), now.getDate())).toISOString().slice(0, 10);
}

/** Flash and Showdown take turns. */
export function dealOfTheDay() {
  const [date, editions] = [today(), editionsWith(({ headline }) => headline)];
  return { date, edition: editions[(Date.parse(date) / DAY) % editions.length] };
}
