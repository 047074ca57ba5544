// What this browser remembers. Where storage is blocked, it lasts until the page closes.

import { setup } from "../connection/setup.js";
import { Signal } from "./signal.js";

/** @import { Help, Level, Look, Settings } from "../connection/wire.js" */

/**
 * @typedef {object} Remembered
 * @property {string} name
 * @property {Look} look
 * @property {{count: number, level: Level}} bots For games alone.
 * @property {import("./record.js").Result[]} record
 * @property {string} pace For games alone.
 * @property {Help} help For games alone.
 * @property {string[]} tried The games that have been begun alone, or whose lesson has.
 * @property {Settings} settings The last choice as host.
 * @property {string} defaults The server's own options at that time.
 * @property {Record<string, import("./your-games.js").Game>} games
 * @property {{code: string, at: number, label?: string}} table Only read, until there are `games`.
 * @property {Record<string, {code: string, at: number} | undefined>} units The same.
 * @property {{names: string[], looks?: Look[], helps?: Help[], bots: Level[], length: string, edition?: string, house?: string, partners?: boolean}} passing The last choice for Pass and play.
 * @property {{time: number, match: string}} best The best reaction.
 * @property {import("./pad-drafts.js").KeptDraft[]} drafts Rounds that are half entered on score pads.
 * @property {Record<string, import("./pad-edits.js").Edits | undefined>} edits By table, what its score pad has yet to send.
 * @property {{of: string, count?: number}} shot What a launcher on a screen of its own last said.
 * @property {number} changes How often the exported app has changed what it keeps of its tables.
 * @property {boolean} starting The exported app is starting its engine, or died doing so.
 * @property {Record<string, any>} shared By table, what this browser hosts it with. `export/friends/invitation.js` has the shape.
 * @property {Record<string, any>} invitations By table, the way back to the browser that hosts it. The same.
 * @property {string} evenPicks The last table at which their offer was answered.
 * @property {string} owner The key of whoever runs the server.
 * @property {string} invitation The secret that makes tables, on a server where not everyone may.
 * @property {string} language
 * @property {boolean} sound
 * @property {boolean} vibration
 * @property {boolean} emoji
 * @property {boolean} easy The easy view.
 * @property {string} easyOffAt The table at which someone with a child's help turned it off.
 */

/** @typedef {"localStorage" | "sessionStorage"} StorageName */

const TABLE_KEYS = /^(games|table|units|changes|starting|drafts|edits|shot|shared|invitations|seat\..*)$/;

/** An exported app may share an origin with a server, so what it keeps of its tables has names of its own. */
const EXPORTED_PREFIX = "flashdown.exported.";
/** @type {Signal<void>} */
export const tablesChanged = new Signal();

/** @param {string} key */
const nameOf = (key) => (setup.exported && TABLE_KEYS.test(key) ? EXPORTED_PREFIX : "flashdown.") + key;

/** @type {Record<StorageName, Map<string, unknown>>} What could not be written. */
const unstored = { localStorage: new Map(), sessionStorage: new Map() };

/**
 * @param {StorageName} area
 * @param {string} key
 */
function read(area, key) {
  if (unstored[area].has(key)) return unstored[area].get(key);
  try {
    return JSON.parse(window[area].getItem(nameOf(key)) ?? "null") ?? undefined;
  } catch {
    return undefined;
  }
}

/**
 * @param {StorageName} area
 * @param {string} key
 * @param {unknown} value Undefined forgets it.
 */
function write(area, key, value) {
  unstored[area].delete(key);
  try {
    if (value === undefined) window[area].removeItem(nameOf(key));
    else window[area].setItem(nameOf(key), JSON.stringify(value));
  } catch {
    unstored[area].set(key, value);
  }
  if (area === "localStorage" && TABLE_KEYS.test(key) && key !== "changes") tablesChanged.emit();
}

/**
 * @template {keyof Remembered} K
 * @param {K} key
 * @returns {Remembered[K] | undefined}
 */
export const recall = (key) => read("localStorage", key);

/**
 * @template {keyof Remembered} K
 * @param {K} key
 * @param {Remembered[K] | undefined} value
 */
export const remember = (key, value) => write("localStorage", key, value);

/**
 * A tab's own token comes first, so that two people can play in one browser.
 * @param {string} code
 * @returns {string | null}
 */
export const recallToken = (code) =>
  (read("sessionStorage", `seat.${code}`) ?? read("localStorage", `seat.${code}`)) || null;

/**
 * @param {string} code
 * @param {string} token
 */
export function rememberToken(code, token) {
  write("sessionStorage", `seat.${code}`, token);
  if (!read("localStorage", `seat.${code}`)) write("localStorage", `seat.${code}`, token);
}

/**
 * @param {string} code
 * @param {string | null} token
 */
export function forgetToken(code, token) {
  // Marked as having no seat, or a reload would take the seat of another tab.
  write("sessionStorage", `seat.${code}`, "");
  if (read("localStorage", `seat.${code}`) === token) write("localStorage", `seat.${code}`, undefined);
}

/**
 * The secret of a link that this tab was opened with, until the server has answered it.
 * @param {string} code The table of a host's link, "" for the owner's, or "invitation".
 * @returns {string | undefined}
 */
export const recallLink = (code) => read("sessionStorage", `link.${code}`);

/** @type {(code: string, secret: string | undefined) => void} */
export const rememberLink = (code, secret) => write("sessionStorage", `link.${code}`, secret);

/** All that the exported app keeps of its tables, by key. @returns {Record<string, any>} */
export function recallTables() {
  const keys = [...unstored.localStorage.keys()].filter((key) => TABLE_KEYS.test(key));
  try {
    for (const name of Object.keys(localStorage))
      if (name.startsWith(EXPORTED_PREFIX)) keys.push(name.slice(EXPORTED_PREFIX.length));
  } catch {
    // It is blocked.
  }
  return Object.fromEntries(keys.map((key) => [key, read("localStorage", key)]));
}

/** Replaces everything that `recallTables` returns. @param {Record<string, unknown>} values */
export function rememberTables(values) {
  for (const key of Object.keys({ ...recallTables(), ...values })) write("localStorage", key, values[key]);
}
