// The ways to make a table.

import { createTable } from "../connection/api.js";
import { setup } from "../connection/setup.js";
import { chosenBots, dealOfTheDay } from "../state/alone.js";
import { ownLook } from "../state/look.js";
import { recall, rememberToken } from "../state/memory.js";
import { oneRound, serversRules } from "../state/settings.js";
import { explain } from "../text/phrases.js";
import { t } from "../text/text.js";
import { prefetchEdition } from "./on-demand.js";

/** @import { NewTable } from "../connection/api.js" */
/** @import { Edition, Settings } from "../connection/wire.js" */
/** @import { App } from "./app.js" */

let busy = false;

/**
 * Makes a table and goes there. A second tap while the first is on its way makes no second table.
 * @param {App} app
 * @param {NewTable[]} requests Each is tried if the server cannot read the one before.
 * @returns {Promise<string>} What went wrong, if anything did.
 */
async function openTable(app, ...requests) {
  if (busy) return "";
  busy = true;
  const [request] = requests;
  const edition = request.settings.rules.edition;
  const { left } = app;
  prefetchEdition(edition, Boolean(request.mode));
  const answer = await createTable(request);
  busy = false;
  if (left.aborted || !answer) return "";
  if ("refusal" in answer)
    return answer.refusal.code === "malformed" && requests[1]
      ? openTable(app, requests[1])
      : explain(answer.refusal);
  if (answer.token) rememberToken(answer.code, answer.token);
  app.go(answer.code, { screen: !answer.token, edition });
  return "";
}

const bots = () => Array(chosenBots().count).fill(chosenBots().level);

const maker = () => ({
  ...(recall("name") ? { name: recall("name") } : { name: t("name.unnamed"), unnamed: [0] }),
  looks: [ownLook()],
});

/** @type {(app: App, edition: Edition) => Promise<string>} */
export const playAlone = (app, edition) =>
  openTable(app, {
    settings: oneRound(edition, recall("pace")),
    ...maker(),
    bots: bots(),
    start: true,
  });

/** @param {App} app */
export function playDaily(app) {
  const { date, edition } = dealOfTheDay();
  return openTable(app, { settings: oneRound(edition), ...maker(), daily: date, start: true });
}

/** @type {(app: App, edition: Edition) => Promise<string>} */
export const learn = (app, edition) =>
  openTable(app, { settings: oneRound(edition), ...maker(), guided: true });

/**
 * A lobby with the last choice of settings, unless they are from another version or the server's own have changed.
 * @param {App} app
 * @param {Partial<NewTable>} [people] Without a name, this page is the shared screen.
 */
export function openLobby(app, people) {
  const first = oneRound(String(setup.defaults.edition ?? setup.defaultEdition));
  const sameDefaults = (recall("defaults") ?? "{}") === JSON.stringify(setup.defaults);
  return openTable(
    app,
    { settings: (sameDefaults && recall("settings")) || first, ...people },
    { settings: first, ...people },
  );
}

/** @param {App} app */
export const chooseGame = (app) => openLobby(app, { ...maker(), bots: bots() });

/** @type {(app: App, edition: Edition) => Promise<string>} */
export const openUnit = (app, edition) => openTable(app, { settings: serversRules(edition), mode: "unit" });

/** @type {(app: App, settings: Settings, typed: string[], people: Partial<NewTable>) => Promise<string>} */
export function openPassed(app, settings, typed, people) {
  const [name, ...company] = typed.map(
    (each, place) => each.trim() || t("unit.player", { number: place + 1 }),
  );
  const unnamed = typed.flatMap((each, place) => (each.trim() ? [] : place));
  return openTable(app, { settings, name, company, unnamed, ...people, mode: "passed" });
}
