// A copy of what leads back to the tables: their list, and their tokens.
// A browser writes localStorage to disk seconds later, so one that is killed could lose the way to a stored game.

import { OWN_TABLES, tablesChanged } from "../state/memory.js";
import { transact } from "./database.js";

const COUNT = `${OWN_TABLES}changes`; // Tells which of the two is the newer.

const ownItems = () => Object.entries(localStorage).filter(([key]) => key.startsWith(OWN_TABLES));

async function copy() {
  localStorage[COUNT] = Number(localStorage[COUNT] ?? 0) + 1;
  const items = Object.fromEntries(ownItems());
  await transact("readwrite", ({ memory }) => memory.put(items, "spare"));
}

async function restore() {
  const { result: spare = {} } = await transact("readonly", ({ memory }) => memory.get("spare"));
  if (!(Number(spare[COUNT]) > Number(localStorage[COUNT] ?? 0))) return;
  for (const [key] of ownItems()) localStorage.removeItem(key);
  Object.assign(localStorage, spare);
}

/** Where storage is blocked or full, it does nothing, and the first move says so. */
export async function keepSpareMemory() {
  await restore().catch(() => {});
  tablesChanged.listen(() => copy().catch(() => {}), new AbortController().signal);
}
