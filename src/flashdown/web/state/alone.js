// Games alone: the bots that are chosen, and which games are new to this browser.

import { setup } from "../connection/setup.js";
import { recall, remember } from "./memory.js";
import { results } from "./record.js";
import { yourGames } from "./your-games.js";

export function chosenBots() {
  const { count = 2, level = setup.levels[0] } = recall("bots") ?? {};
  return { count: Math.min(count, setup.mostPlayers - 1), level };
}

/** @param {string} edition */
export const noteTried = (edition) => remember("tried", [...new Set([...(recall("tried") ?? []), edition])]);

/** @param {string} edition */
export const isNewTo = (edition) =>
  !recall("tried")?.includes(edition) &&
  !results().some((result) => result.edition === edition) &&
  !yourGames().some(([, game]) => game.edition === edition && game.kind === "alone");
