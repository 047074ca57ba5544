// The ways to make a table.

import { createTable, localHost, openTableFile } from "../../connection/api.js";
import { setup } from "../../connection/setup.js";
import { h, setText } from "../../parts/common/dom.js";
import { chosenBots, noteTried } from "../../state/alone.js";
import { dealOfTheDay } from "../../state/daily.js";
import { ownLook } from "../../state/look.js";
import { recall, remember, rememberToken } from "../../state/memory.js";
import { oneRound, presetIn, serversRules, withValues } from "../../state/settings.js";
import { removeGame } from "../../state/your-games.js";
import { explain } from "../../text/phrases.js";
import { t } from "../../text/text.js";
import { checkInvitation, mayMakeTables, ownInvitation } from "./invitation.js";

/** @import { Made, NewTable } from "../../connection/api.js" */
/** @import { Edition, Refusal, Settings } from "../../connection/wire.js" */
/** @import { App, Arrival } from "../app.js" */

/** @typedef {(open: () => Promise<string>) => () => void} Trying Makes a button's action of a way to open a table. */

/** Where a page says why its table could not be made. @returns {{problem: HTMLElement, trying: Trying}} */
export function problemLine() {
  const problem = h("p", { class: "problem", role: "alert" });
  const trying = (/** @type {() => Promise<string>} */ open) => async () => {
    setText(problem, await open());
    problem.scrollIntoView({ block: "nearest" });
  };
  return { problem, trying };
}

let busy = false;

/** @typedef {Promise<Made | {refusal: Refusal} | null>} Answer */

/**
 * If the invitation has been withdrawn, it asks once more with any other that this browser has a key to.
 * @param {() => Answer} make
 * @returns {Answer}
 */
async function askFor(make) {
  const answer = await make();
  if (!setup.inviteOnly || !answer || !("refusal" in answer) || answer.refusal.code !== "not_invited")
    return answer;
  await checkInvitation();
  return mayMakeTables() ? make() : answer;
}

/**
 * Makes a table and goes there. A second tap while the first is on its way makes no second table.
 * @param {App} app
 * @param {() => Answer} make
 * @param {Arrival & {onMade?: () => void}} [more]
 * @returns {Promise<string>} What went wrong, if anything did.
 */
async function goToNew(app, make, { onMade, ...arrival } = {}) {
  if (busy) return "";
  busy = true;
  const { left } = app;
  const answer = await askFor(make);
  busy = false;
  if (left.aborted || !answer) return "";
  if (!mayMakeTables() && "refusal" in answer) {
    app.go(""); // Home says why, and offers what is left.
    return "";
  }
  if ("refusal" in answer) return explain(answer.refusal);
  onMade?.();
  if (answer.token) rememberToken(answer.code, answer.token);
  app.go(answer.code, { screen: !answer.token, ...arrival });
  return "";
}

/** @typedef {NewTable & {own?: boolean, shared?: boolean}} Request With `own`, its creator has the remembered name and picture. With `shared`, friends can join. */

const creator = () => ({
  ...(recall("name") ? { name: recall("name") } : { name: t("name.unnamed"), unnamed: [0] }),
  looks: [ownLook()],
});

/**
 * Creates a table. If the server refuses the remembered name or settings, it tries again without them.
 * @param {Request} request
 * @param {Settings} [plainSettings] In place of remembered ones.
 * @returns {Answer}
 */
async function create(request, plainSettings) {
  const { own, shared, ...table } = request;
  const answer = await createTable(own ? { ...table, ...creator() } : table, ownInvitation());
  if (shared && answer && "code" in answer) await localHost?.friends?.share(answer.code);
  const refused = answer && "refusal" in answer ? answer.refusal.code : "";
  if (refused === "malformed" && plainSettings) return create({ ...request, settings: plainSettings });
  if (!refused.startsWith("name_") || !own || !recall("name")) return answer;
  remember("name", undefined);
  return create(request, plainSettings);
}

/** @type {(app: App, request: Request, more?: {plainSettings?: Settings, onMade?: () => void}) => Promise<string>} */
function openTable(app, request, { plainSettings, onMade } = {}) {
  return goToNew(app, () => create(request, plainSettings), { onMade });
}

const bots = () => Array(chosenBots().count).fill(chosenBots().level);

/** A game against bots starts at once, with the help that this browser's player has chosen. */
const alone = () => ({ own: true, helps: [recall("help") ?? null], start: true });

/** @type {(app: App, edition: Edition) => Promise<string>} */
export function playAlone(app, edition) {
  const request = { settings: oneRound(edition, recall("pace")), ...alone(), bots: bots() };
  return openTable(app, request, { onMade: () => noteTried(edition) });
}

/** It replaces a table where today's deal has been begun. @param {App} app */
export function playDaily(app) {
  const { date, edition, unfinished } = dealOfTheDay();
  const request = { settings: oneRound(edition), ...alone(), daily: date };
  return openTable(app, request, { onMade: () => unfinished && removeGame(unfinished) });
}

/** @type {(app: App, edition: Edition) => Promise<string>} */
export function learn(app, edition) {
  const request = { settings: oneRound(edition), own: true, guided: true };
  return openTable(app, request, { onMade: () => noteTried(edition) });
}

/** Those that were stored as Relaxed before it forgave a press are still Relaxed. */
function lastSettings() {
  const stored = recall("settings");
  const paces = stored && setup.forms[stored.rules?.edition]?.paces;
  if (!paces) return stored;
  const forgiving = { ...stored, forgive_press: stored.forgive_press ?? true };
  return presetIn(paces, forgiving) === "relaxed" ? forgiving : stored;
}

/**
 * A lobby with the last choice of settings, unless they are from another version or the server's own have changed.
 * @param {App} app
 * @param {Partial<Request>} [people] Without a name, this page is the shared screen.
 * @param {() => void} [onMade]
 */
export function openLobby(app, people, onMade) {
  const plainSettings = oneRound(String(setup.defaults.edition ?? setup.defaultEdition));
  const sameDefaults = (recall("defaults") ?? "{}") === JSON.stringify(setup.defaults);
  const settings = (sameDefaults && lastSettings()) || plainSettings;
  return openTable(app, { settings, shared: true, ...people }, { plainSettings, onMade });
}

/** The exported app first asks whether this screen runs a new table, or shows a friend's. @param {App} app */
export async function beTheTv(app) {
  if (!localHost) return openLobby(app);
  app.step("tv");
  return "";
}

/** @param {App} app */
export const chooseGame = (app) => openLobby(app, { own: true, shared: false, bots: bots() });

/** @type {(app: App, edition: Edition) => Promise<string>} */
export function openUnit(app, edition) {
  const gentle = { ...setup.forms[edition].paces.relaxed, ...setup.defaults };
  return openTable(app, { settings: withValues(serversRules(edition), gentle), mode: "unit" });
}

/** @type {(app: App, settings: Settings, typed: string[], people: Partial<NewTable>, onMade: () => void) => Promise<string>} */
export function openPassed(app, settings, typed, people, onMade) {
  const [name, ...company] = typed.map(
    (each, place) => each.trim() || t("unit.player", { number: place + 1 }),
  );
  const unnamed = typed.flatMap((each, place) => (each.trim() ? [] : place));
  return openTable(app, { settings, name, company, unnamed, ...people, mode: "passed" }, { onMade });
}

/** @type {(app: App, file: File) => Promise<string>} */
export async function openSavedTable(app, file) {
  const most = setup.largestTableFile;
  if (file.size > most) return t("refused.table_file_large", { count: Math.floor(most / 1_000_000) });
  return goToNew(app, () => openTableFile(file, ownInvitation()), { fromFile: true });
}
