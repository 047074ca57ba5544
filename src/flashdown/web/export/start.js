// Makes this page its own server, and keeps home's list in step with its tables. Only the exported app loads it.

import { useLocalHost } from "../connection/api.js";
import { setup } from "../connection/setup.js";
import { forgetToken, recall, recallToken, tablesChanged } from "../state/memory.js";
import { expiredGames, forgetGame, isWanted, knownCodes, listAgain } from "../state/your-games.js";
import { Engine } from "./engine.js";
import { forgetInvitation, forgetSharing, hasInvitations } from "./friends/invitation.js";
import { roleAt, sharedTables } from "./friends/shared-tables.js";
import { LocalSocket } from "./local-socket.js";
import { homeFooter, homeStatus, serverScreen, waitFor, warnWhenUnsaved } from "./notices.js";
import { Offline, reloadIfReplaced } from "./offline.js";
import { keepSpareMemory } from "./spare-memory.js";

const HOME_WAITS = 1000;

/** @param {import("./python.js").EngineFiles} files */
export async function startLocally(files) {
  const restored = keepSpareMemory();
  await Promise.race([restored, new Promise((resolve) => setTimeout(resolve, HOME_WAITS))]);
  const [engine, offline] = [new Engine(files), new Offline()];
  const friends = setup.exported?.friends ? sharedTables(engine) : null;
  const isKept = Boolean(navigator.serviceWorker?.controller);
  let [homes, asking, begun] = [0, 0, false];
  function noteBusy() {
    const withFriends = Boolean(friends?.isUnderWay());
    // A page whose engine has stopped has no game to lose, and an update may be its cure.
    const playing = !engine.trouble && (!homes || asking > 0 || !engine.saved);
    offline.setBusy(withFriends || (playing && !friends?.needsUpdate()));
    offline.setWithFriends(withFriends);
  }
  noteBusy();
  friends?.changed.listen(() => {
    noteBusy();
    if (friends.needsUpdate()) reloadIfReplaced();
  });
  warnWhenUnsaved(engine);
  engine.changed.listen(() => {
    noteBusy();
    if (engine.trouble === "cut" && !friends?.isUnderWay()) reloadIfReplaced();
    if (engine.ready) offline.keep(); // Only now at a first visit, so that the engine is fetched once.
  });
  if (isKept) offline.keep(); // A kept site may need its update to start.
  eraseWhatExpires(engine);
  Promise.all([restored, engine.started]).then(([whole]) => (whole ? findUnlisted(engine) : undefined));

  function begin() {
    if (!begun) engine.startIfSafe();
    begun = true;
  }
  /** Someone who came as a guest is spared the engine's download, until they want something that needs it. */
  function beginUnlessGuest() {
    if (isKept || !hasInvitations()) begin();
  }
  function whenReady() {
    begin();
    return waitFor(engine);
  }

  /** @type {Engine["answer"]} */
  async function ask(request) {
    asking++;
    noteBusy();
    const answer = (await whenReady()) ? await engine.answer(request) : null;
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
    async arrive(code, until) {
      const ready = roleAt(code) === "guest" || (await whenReady());
      if (ready && !until.aborted) friends?.arrive(code, until);
      return ready;
    },
    createTable: (request) => makeTable({ create: JSON.stringify(request) }),
    openTableFile: (file) => makeTable({ reopen: file }),
    saveTable: (code) => ask({ save: code }),
    reviewRound: (text) => ask({ review: new Blob([text]) }),
    openSocket(code) {
      if (friends && roleAt(code) === "guest") return friends.openSocket();
      if (!engine.ready && !document.querySelector("dialog.waiting")) waitFor(engine);
      const port = engine.ask({ open: code, hosts: roleAt(code) === "hosting" });
      return /** @type {WebSocket} */ (/** @type {unknown} */ (new LocalSocket(port)));
    },
    homeStatus(until) {
      beginUnlessGuest();
      homes++;
      noteBusy();
      until.addEventListener("abort", () => {
        homes--;
        noteBusy();
      });
      return homeStatus(engine, offline, begun, until);
    },
    homeFooter,
    serverScreen: friends ? null : serverScreen,
    friends,
  });
}

/** Each stays on the list, unseen, until it is erased. So a failure is made good at the next start. @param {Engine} engine */
function eraseWhatExpires(engine) {
  const asked = new Set();
  function look() {
    for (const [place, { code }] of expiredGames()) {
      const erases = roleAt(code) !== "guest" && !isWanted(code); // Or else only this line goes.
      if (asked.has(place) || (erases && !engine.ready)) continue;
      asked.add(place);
      (erases ? engine.answer({ erase: code }) : Promise.resolve(true)).then((done) => {
        if (!done) return;
        forgetGame(place);
        forgetToken(place, recallToken(place));
        if (erases) forgetSharing(code);
        else if (!knownCodes().includes(code)) forgetInvitation(code);
      });
    }
  }
  for (const signal of [tablesChanged, engine.changed]) signal.listen(look);
}

/** Lists any season or unit that home has lost sight of. The worker prunes the other unlisted tables, and their keys go too. @param {Engine} engine */
async function findUnlisted(engine) {
  for (const game of (await engine.answer({ listed: knownCodes() })) ?? []) listAgain(game);
  const shared = Object.keys(recall("shared") ?? {});
  for (const code of (await engine.answer({ missing: shared })) ?? []) forgetSharing(code);
}
