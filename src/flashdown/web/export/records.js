// Tables' records, in the same format as a server's.

import { transact } from "./database.js";

const KEPT_UNLISTED = 30 * 24 * 60 * 60 * 1000;

/** Another page has added to the record, or has the code. */
export class Conflict extends Error {}

/** What could not be stored, by code. It is tried again with each later entry. @type {Map<string, {first: number, entries: string[]}>} */
const unsaved = new Map();

/** @param {IDBValidKey} code */
const recordOf = (code) => IDBKeyRange.bound([code, 0], [code, Number.POSITIVE_INFINITY]);

/** @type {(code: string) => Promise<string[]>} Empty if there is no such table. */
export async function read(code) {
  const waiting = unsaved.get(code);
  if (waiting?.first === 0) return [...waiting.entries];
  const { result } = await transact("readonly", ({ entries }) => entries.getAll(recordOf(code)));
  if (result.length !== waiting?.first) unsaved.delete(code); // Another page has gone on from there.
  return [...result, ...(unsaved.get(code)?.entries ?? [])];
}

/**
 * @param {string} code
 * @param {number} next The number of the first of these entries.
 * @param {string[]} added
 * @returns {Promise<boolean>} Whether the whole record is now stored.
 */
export async function append(code, next, added) {
  const { first, entries } = unsaved.get(code) ?? { first: next, entries: [] };
  entries.push(...added);
  unsaved.delete(code);
  try {
    await transact("readwrite", (stores) => {
      for (const [place, entry] of entries.entries()) stores.entries.add(entry, [code, first + place]);
      stores.written.put(Date.now(), code);
    });
    return true;
  } catch (error) {
    if (error instanceof DOMException && error.name === "ConstraintError") throw new Conflict();
    unsaved.set(code, { first, entries });
    return false;
  }
}

/** Deletes the tables that have long been out of reach. @param {string[]} listed Those that home leads to. */
export const prune = (listed) =>
  transact("readwrite", ({ entries, written }) => {
    const request = written.openCursor();
    request.onsuccess = () => {
      const table = request.result;
      if (table && !listed.includes(String(table.key)) && Date.now() - table.value > KEPT_UNLISTED) {
        entries.delete(recordOf(table.key));
        table.delete();
      }
      table?.continue();
    };
  }).catch(() => {});
