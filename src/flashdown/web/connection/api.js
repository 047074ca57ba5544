// The few requests that go outside the socket.

/** @import { Help, Invite, Level, Look, Refusal, Replay, Settings } from "./wire.js" */
/** @typedef {{settings: Settings, name?: string, bots?: Level[], start?: boolean, guided?: boolean, mode?: "passed" | "unit", company?: string[], unnamed?: number[], looks?: Look[], helps?: Help[], pairs?: number[][], daily?: string}} NewTable */
/** @typedef {{code: string, token: string | null}} Made A new table, and its creator's token. */

/** The bundle's folder. Its name changes with any file in it, so a browser may keep them for good. */
export const FILES = new URL(".", import.meta.url);

/** Where the game is served. A proxy may have put it under a path. */
export const HOME = new URL("..", FILES);

/**
 * What the exported app has in place of a server.
 * @typedef {object} LocalHost
 * @property {(code: string, until: AbortSignal) => Promise<boolean>} arrive Before a visit. False if the player stops waiting.
 * @property {typeof createTable} createTable
 * @property {typeof reviewRound} reviewRound
 * @property {typeof saveTable} saveTable
 * @property {typeof openTableFile} openTableFile
 * @property {(code: string) => WebSocket} openSocket
 * @property {(until: AbortSignal) => HTMLElement} homeStatus
 * @property {() => (HTMLElement | false)[]} homeFooter
 * @property {((app: any) => HTMLElement) | null} serverScreen In place of making a table, if the site names a server.
 * @property {Friends | null} friends Unless it does.
 */

/**
 * What the screens ask of a table that one browser hosts for others. Without a code, it is the table on show.
 * @typedef {object} Friends
 * @property {(code: string) => "alone" | "hosting" | "guest"} roleAt
 * @property {{listen(listener: () => void, until?: AbortSignal): void}} changed The connection or the link has.
 * @property {() => boolean} isCutOff Whether a guest is to see `findingScreen` again.
 * @property {(code: string) => Promise<void>} share Gives a new table its link.
 * @property {() => string | null} takeInvitation The code that the address invites to, if it does. Empty if its link is refused.
 * @property {(code: string) => string} fragmentOf A table's address.
 * @property {(app: any, session: any, until: AbortSignal) => void} follow As a visit begins.
 * @property {() => boolean} hasCompany Whether this page runs the game for someone who is connected.
 * @property {() => boolean} isAtOwnLink Whether the address invites to the table that this page is running.
 * @property {() => boolean} stopsLeaving At a press of Back: whether it is to be undone.
 * @property {() => HTMLElement} beforeHosting
 * @property {() => HTMLElement} servicesNote
 * @property {(app: any, until: AbortSignal) => HTMLElement} tvScreen
 * @property {(app: any) => HTMLElement} refusedLinkScreen
 * @property {(app: any, until: AbortSignal) => HTMLElement | undefined} findingScreen A guest's.
 * @property {(until: AbortSignal) => HTMLElement | undefined} invite
 * @property {(until: AbortSignal) => HTMLElement | undefined} qr
 * @property {(until: AbortSignal) => HTMLElement | undefined} tvTools The hosting page's.
 */

/** @type {LocalHost | undefined} */
export let localHost;

/** @param {LocalHost} host */
export function useLocalHost(host) {
  localHost = host;
}

/**
 * What this page is to a table: one of a server's pages, the only page that can be there,
 * the page that runs it for friends, or one of those friends.
 * @type {(code: string | undefined) => "served" | "alone" | "hosting" | "guest"}
 */
export const roleAt = (code) => (localHost ? (localHost.friends?.roleAt(code ?? "") ?? "alone") : "served");

const RETRY_DELAY = 1500;

/**
 * Asks until the server answers, since a phone's Wi-Fi comes and goes.
 * @param {string} path
 * @returns {Promise<any>} Null if the server refuses.
 */
async function fetchJson(path) {
  for (;;) {
    try {
      const response = await fetch(new URL(path, HOME));
      if (response.status < 500) return response.ok ? await response.json() : null;
    } catch {
      // Try again.
    }
    await new Promise((resolve) => setTimeout(resolve, RETRY_DELAY));
  }
}

/** Leaves it to `boot.js` to try again, or to say what is wrong. @returns {Promise<never>} */
function failToLoad() {
  window.dispatchEvent(new Event("loadfailed"));
  return new Promise(() => {});
}

/** Fetches a file of the bundle. A missing one means that the server has been upgraded. @param {string} path */
export const fetchFile = async (path) => (await fetchJson(new URL(path, FILES).href)) ?? failToLoad();

/** Refusal codes for a proxy's own error responses, which are not JSON. @type {Record<number, string>} */
const PROXY_REFUSALS = { 413: "too_big", 429: "too_often" };

/**
 * @param {string} path
 * @param {object | string | Blob} body An object goes as JSON.
 * @param {{answer?: "json" | "blob", invitation?: string}} [more]
 * @returns {Promise<any>} What was asked for, or a refusal.
 */
export async function post(path, body, { answer = "json", invitation } = {}) {
  const headers = new Headers(invitation ? { Authorization: `Bearer ${invitation}` } : {});
  const isRaw = typeof body === "string" || body instanceof Blob;
  if (!isRaw) headers.set("Content-Type", "application/json");
  const sent = { method: "POST", headers, body: isRaw ? body : JSON.stringify(body) };
  const response = await fetch(new URL(path, HOME), sent).catch(() => null);
  const read = await response?.[response.ok ? answer : "json"]().catch(() => null);
  return read ?? { refusal: { code: PROXY_REFUSALS[response?.status ?? 0] ?? "offline" } };
}

// Each of these gives null if the player stopped waiting for the exported app's engine.

/** @type {(request: NewTable, invitation?: string) => Promise<Made | {refusal: Refusal} | null>} */
export const createTable = (request, invitation) =>
  localHost?.createTable(request) ?? post("api/tables", request, { invitation });

/** Pass a file as a Blob and not as text, since it may be in UTF-16. @type {(round: string | Blob) => Promise<Replay | {refusal: Refusal} | null>} */
export const reviewRound = (round) => localHost?.reviewRound(round) ?? post("api/replays", round);

/** @type {(code: string, token: string) => Promise<Blob | {refusal: Refusal} | null>} */
export const saveTable = (code, token) =>
  localHost?.saveTable(code, token) ?? post(`api/tables/${code}/file`, { token }, { answer: "blob" });

/** @type {(file: Blob, invitation?: string) => Promise<Made | {refusal: Refusal} | null>} */
export const openTableFile = (file, invitation) =>
  localHost?.openTableFile(file) ?? post("api/table-files", file, { invitation });

/**
 * @param {string} code
 * @returns {Promise<Invite | null>}
 */
export const fetchInvite = (code) =>
  fetchJson(`api/tables/${code}/invite?page=${encodeURIComponent(HOME.href)}`);
