// Keeps home's list and the stored tables in step.

import { forgetToken, recallToken, tablesChanged } from "../state/memory.js";
import { expiredGames, forgetGame, knownCodes, listAgain } from "../state/your-games.js";

/** @import { Engine } from "./engine.js" */

/** Each stays on the list, unseen, until it is erased. So a failure is made good at the next start. @param {Engine} engine */
export function eraseWhatExpires(engine) {
  const asked = new Set();
  function look() {
    if (!engine.ready) return;
    for (const [place, { code }] of expiredGames()) {
      if (asked.has(place)) continue;
      asked.add(place);
      engine.answer({ erase: code }).then((erased) => {
        if (!erased) return;
        forgetGame(place);
        forgetToken(place, recallToken(place));
      });
    }
  }
  for (const signal of [tablesChanged, engine.changed]) signal.listen(look, new AbortController().signal);
}

/** Lists any season or unit that home has lost sight of. The worker prunes the other unlisted tables. @param {Engine} engine */
export async function findUnlisted(engine) {
  for (const game of (await engine.answer({ listed: knownCodes() })) ?? []) listAgain(game);
}
