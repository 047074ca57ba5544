// What is chosen for games alone: the bots, and the deal of the day.

import { editionsWith, setup } from "../connection/setup.js";
import { recall } from "./memory.js";

const DAY = 24 * 60 * 60 * 1000;

export function chosenBots() {
  const { count = 2, level = setup.levels[0] } = recall("bots") ?? {};
  return { count: Math.min(count, setup.mostPlayers - 1), level };
}

/** By this device's calendar. Flash and Showdown take turns. */
export function dealOfTheDay() {
  const now = new Date();
  const midnight = Date.UTC(now.getFullYear(), now.getMonth(), now.getDate());
  const editions = editionsWith(({ headline }) => headline);
  return {
    date: new Date(midnight).toISOString().slice(0, 10),
    edition: editions[(midnight / DAY) % editions.length],
  };
}
