// A copy of what leads back to the tables: their list, their tokens and their links.
// localStorage may be full, and is written to disk seconds late, so alone it could lose the way to a stored game.

import { recall, recallTables, remember, rememberTables, tablesChanged } from "../state/memory.js";
import { resultOf, transact, whenOpen } from "./database.js";

/** Null unless it has what localStorage lacks. @param {IDBObjectStore} memory */
async function newerSpare(memory) {
  const spare = await resultOf(memory.get("spare"));
  return spare?.changes > (recall("changes") ?? 0) ? spare : null;
}

/** What has an entry for each table. */
const LISTS = ["games", "shared", "invitations"];

/** @type {(spare: Record<string, any>, own: Record<string, any>) => Record<string, any>} */
export function withSpare(spare, own) {
  const lists = Object.fromEntries(LISTS.map((key) => [key, { ...spare[key], ...own[key] }]));
  return { ...spare, ...own, ...lists, starting: own.starting, changes: spare.changes };
}

/** localStorage may have been lost under an open page, or before a restore that failed. The copy must outlive that. */
const copy = () =>
  transact("readwrite", async ({ memory }) => {
    const spare = await newerSpare(memory);
    if (spare) rememberTables(withSpare(spare, recallTables()));
    remember("changes", (recall("changes") ?? 0) + 1);
    memory.put(recallTables(), "spare");
  });

async function restore() {
  const spare = await transact("readonly", ({ memory }) => newerSpare(memory));
  if (spare) rememberTables(spare);
  return true;
}

/** @returns {Promise<boolean>} Whether the copy could be read. */
export async function keepSpareMemory() {
  const restored = await restore().catch(() => false);
  tablesChanged.listen(() => copy().catch(() => {}));
  try {
    if (!restored) await whenOpen().then(copy);
    return true;
  } catch {
    return false;
  }
}
