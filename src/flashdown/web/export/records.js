// Tables' records, in the same format as a server's.

import { transact } from "./database.js";

const KEPT_UNLISTED = 30 * 24 * 60 * 60 * 1000;

/** Another page has added to the record, or has the code. */
export class Conflict extends Error {}

/** What is not stored yet, by code. @type {Map<string, {first: number, entries: string[]}>} */
const unsaved = new Map();
/** @type {Promise<unknown>} One write at a time, so that nothing is stored twice. */
let writing = Promise.resolve();

export const isAllSaved = () => unsaved.size === 0;

/** @param {IDBValidKey} code */
const recordOf = (code) => IDBKeyRange.bound([code, 0], [code, Number.POSITIVE_INFINITY]);

/** @type {(code: string) => Promise<string[]>} Empty if there is no such table. */
export async function read(code) {
  await writing;
  const waiting = unsaved.get(code);
  if (waiting?.first === 0) return [...waiting.entries];
  const { result } = await transact("readonly", ({ entries }) => entries.getAll(recordOf(code)));
  if (result.length !== waiting?.first) unsaved.delete(code); // Another page has gone on from there.
  return [...result, ...(unsaved.get(code)?.entries ?? [])];
}

/** @type {(code: string, next: number, added: string[]) => Promise<void>} `next` is the first one's number. */
export const append = (code, next, added) =>
  inTurn(async () => {
    const { first, entries } = unsaved.get(code) ?? { first: next, entries: [] };
    unsaved.set(code, { first, entries: [...entries, ...added] });
    await save(code);
    if (unsaved.has(code)) await save(code); // The database may only have had to be opened again.
    if (!unsaved.has(code)) await saveEach();
  });

/** Tries again with all that could not be stored. */
export const saveTheRest = () => inTurn(saveEach);

/** @param {() => Promise<void>} write */
function inTurn(write) {
  const written = writing.then(write);
  writing = written.catch(() => {});
  return written;
}

async function saveEach() {
  for (const code of [...unsaved.keys()]) await save(code).catch(() => {});
}

/** @param {string} code */
async function save(code) {
  const { first = 0, entries = [] } = unsaved.get(code) ?? {};
  try {
    await transact("readwrite", (stores) => {
      for (const [place, entry] of entries.entries()) stores.entries.add(entry, [code, first + place]);
      stores.written.put(Date.now(), code);
    });
    unsaved.delete(code);
  } catch (error) {
    if (!(error instanceof DOMException && error.name === "ConstraintError")) return;
    unsaved.delete(code);
    throw new Conflict();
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
