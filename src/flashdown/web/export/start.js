// Makes this page its own server, and keeps home's list in step with its tables. Only the exported app loads it.

import { useLocalHost } from "../connection/api.js";
import { forgetToken, recallToken, tablesChanged } from "../state/memory.js";
import { expiredGames, forgetGame, knownCodes, listAgain } from "../state/your-games.js";
import { Engine } from "./engine.js";
import { LocalSocket } from "./local-socket.js";
import { friendsScreen, homeFooter, homeStatus, waitFor, warnWhenUnsaved } from "./notices.js";
import { Offline, reloadIfReplaced } from "./offline.js";
import { keepSpareMemory } from "./spare-memory.js";

const HOME_WAITS = 1000;

/** @param {import("./python.js").EngineFiles} files */
export async function startLocally(files) {
  const restored = keepSpareMemory();
  await Promise.race([restored, new Promise((resolve) => setTimeout(resolve, HOME_WAITS))]);
  const [engine, offline] = [new Engine(files), new Offline()];
  let [homes, asking] = [0, 0];
  // A page whose engine has stopped has no game to lose, and an update may be its cure.
  const noteBusy = () => offline.setBusy(!engine.trouble && (!homes || asking > 0 || !engine.saved));
  noteBusy();
  warnWhenUnsaved(engine);
  engine.changed.listen(() => {
    noteBusy();
    if (engine.trouble === "cut") reloadIfReplaced();
    if (engine.ready) offline.keep(); // Only now at a first visit, so that the engine is fetched once.
  });
  if (navigator.serviceWorker?.controller) offline.keep(); // A kept site may need its update to start.
  eraseWhatExpires(engine);
  Promise.all([restored, engine.started]).then(([whole]) => (whole ? findUnlisted(engine) : undefined));
  engine.startIfSafe();

  /** @type {Engine["answer"]} */
  async function ask(request) {
    asking++;
    noteBusy();
    const answer = (await waitFor(engine)) ? await engine.answer(request) : null;
    asking--;
    setTimeout(noteBusy); // By then the page has left home.
    return answer;
  }

  /** @type {Engine["answer"]} */
  function makeTable(request) {
    navigator.storage?.persist?.().catch(() => {});
    return ask(request);
  }

  useLocalHost({
    whenReady: () => waitFor(engine),
    createTable: (request) => makeTable({ create: JSON.stringify(request) }),
    openTableFile: (file) => makeTable({ reopen: file }),
    saveTable: (code) => ask({ save: code }),
    reviewRound: (text) => ask({ review: new Blob([text]) }),
    openSocket(code) {
      if (!engine.ready && !document.querySelector("dialog.waiting")) waitFor(engine);
      return /** @type {WebSocket} */ (/** @type {unknown} */ (new LocalSocket(engine.ask({ open: code }))));
    },
    homeStatus(until) {
      homes++;
      noteBusy();
      until.addEventListener("abort", () => {
        homes--;
        noteBusy();
      });
      return homeStatus(engine, offline, until);
    },
    homeFooter,
    friendsScreen,
  });
}

/** Each stays on the list, unseen, until it is erased. So a failure is made good at the next start. @param {Engine} engine */
function eraseWhatExpires(engine) {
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
  for (const signal of [tablesChanged, engine.changed]) signal.listen(look);
}

/** Lists any season or unit that home has lost sight of. The worker prunes the other unlisted tables. @param {Engine} engine */
async function findUnlisted(engine) {
  for (const game of (await engine.answer({ listed: knownCodes() })) ?? []) listAgain(game);
}
