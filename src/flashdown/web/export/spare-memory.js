// A copy of what leads back to the tables: their list, and their tokens.
// localStorage may be full, and is written to disk seconds late, so alone it could lose the way to a stored game.

import { recall, recallTables, remember, rememberTables, tablesChanged } from "../state/memory.js";
import { transact } from "./database.js";

async function copy() {
  remember("changes", (recall("changes") ?? 0) + 1);
  const values = recallTables();
  await transact("readwrite", ({ memory }) => memory.put(values, "spare"));
}

async function restore() {
  const { result: spare } = await transact("readonly", ({ memory }) => memory.get("spare"));
  if (spare?.changes > (recall("changes") ?? 0)) rememberTables(spare);
  return true;
}

/** @returns {Promise<boolean>} Whether the copy could be read. */
export async function keepSpareMemory() {
  const restored = await restore().catch(() => false);
  tablesChanged.listen(() => copy().catch(() => {}), new AbortController().signal);
  return restored;
}
