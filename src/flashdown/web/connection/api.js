// The few requests that go outside the socket.

/** @import { Invite, Level, Refusal, Replay, Settings } from "./wire.js" */
/** @typedef {{settings: Settings, name?: string, bots?: Level[], start?: boolean, guided?: boolean, mode?: "passed" | "unit", company?: string[], unnamed?: number[], looks?: import("./wire.js").Look[], pairs?: number[][], daily?: string}} NewTable */

/** Where the game is served. A proxy may have put it under a path. */
export const HOME = new URL("../..", import.meta.url);

/** The page's own files. The folder's name changes with any of them, so a browser may keep them for good. */
export const FILES = new URL("..", import.meta.url);

/**
 * What the exported app has in place of a server.
 * @typedef {object} LocalHost
 * @property {() => Promise<boolean>} whenReady False if the player stops waiting.
 * @property {typeof createTable} createTable
 * @property {typeof reviewRound} reviewRound
 * @property {(code: string) => WebSocket} openSocket
 * @property {(until: AbortSignal) => HTMLElement} homeStatus
 * @property {() => (HTMLElement | false)[]} homeFooter
 * @property {(app: any) => HTMLElement} friendsScreen
 */

/** @type {LocalHost | undefined} */
export let localHost;

/** @param {LocalHost} host */
export function useLocalHost(host) {
  localHost = host;
}

const RETRY = 1500;

/**
 * Asks until the server answers, since a phone's Wi-Fi comes and goes.
 * @param {string} path
 * @returns {Promise<any>} Null if the server refuses.
 */
export async function fetchJson(path) {
  for (;;) {
    try {
      const response = await fetch(new URL(path, HOME));
      if (response.status < 500) return response.ok ? await response.json() : null;
    } catch {
      // Try again.
    }
    await new Promise((resolve) => setTimeout(resolve, RETRY));
  }
}

/** Leaves it to `boot.js` to try again, or to say what is wrong. @returns {Promise<never>} */
export function failToLoad() {
  window.dispatchEvent(new Event("loadfailed"));
  return new Promise(() => {});
}

/** One that is missing belongs to a version that the server no longer has. @param {string} path */
export const fetchFile = async (path) => (await fetchJson(new URL(path, FILES).href)) ?? failToLoad();

/**
 * @param {NewTable} request
 * @returns {Promise<{code: string, token: string | null} | {refusal: Refusal} | null>} Null if the player stopped waiting.
 */
export async function createTable(request) {
  if (localHost) return localHost.createTable(request);
  try {
    const headers = { "Content-Type": "application/json" };
    const response = await fetch(new URL("api/tables", HOME), {
      method: "POST",
      headers,
      body: JSON.stringify(request),
    });
    return await response.json();
  } catch {
    return { refusal: { code: "offline" } };
  }
}

/**
 * @param {string | Blob} text A saved round. A file is best given as it is, since it may be in UTF-16.
 * @returns {Promise<Replay | {refusal: Refusal} | null>} Null if the player stopped waiting.
 */
export async function reviewRound(text) {
  if (localHost) return localHost.reviewRound(text);
  try {
    const response = await fetch(new URL("api/replays", HOME), { method: "POST", body: text });
    // A proxy with a lower limit answers in its own words.
    if (response.status === 413) return await response.json().catch(() => ({ refusal: { code: "too_big" } }));
    return await response.json();
  } catch {
    return { refusal: { code: "offline" } };
  }
}

/**
 * @param {string} code
 * @returns {Promise<Invite | null>}
 */
export const fetchInvite = (code) =>
  fetchJson(`api/tables/${code}/invite?page=${encodeURIComponent(HOME.href)}`);
