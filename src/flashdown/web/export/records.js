// Tables' records, in the same format as a server's.

import { transact } from "./database.js";

const DAY = 24 * 60 * 60 * 1000;
const KEPT_UNLISTED = 30 * DAY;
const SEASON_KEPT_UNLISTED = 365 * DAY;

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

/**
 * Shortens a record of `length` entries at one stroke. If that cannot be done now, it is whole as it is.
 * @type {(code: string, length: number, shorten: (entries: string[]) => string[]) => Promise<number>} Returns its length.
 */
export const rewrite = (code, length, shorten) =>
  inTurn(async () => {
    if (unsaved.has(code)) return length;
    let shorter = length;
    const written = transact("readwrite", ({ entries }) => {
      const request = entries.getAll(recordOf(code));
      request.onsuccess = () => {
        if (request.result.length !== length) return; // Another page has it, as the next entry will find.
        const record = shorten(request.result);
        entries.delete(recordOf(code));
        for (const [number, entry] of record.entries()) entries.add(entry, [code, number]);
        shorter = record.length;
      };
    });
    return written.then(
      () => shorter,
      () => length,
    );
  });

/** @param {string} code */
export const erase = (code) =>
  inTurn(async () => {
    if (unsaved.get(code)?.first !== 0) await transact("readwrite", (stores) => remove(stores, code));
    unsaved.delete(code);
  });

/** @type {(stores: import("./database.js").Stores, code: IDBValidKey) => void} */
function remove({ entries, written }, code) {
  entries.delete(recordOf(code));
  written.delete(code);
}

/** Tries again with all that could not be stored. */
export const saveTheRest = () => inTurn(saveEach);

/** @template T @param {() => Promise<T>} write */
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
  let rewritten = false;
  try {
    await transact("readwrite", (stores) => {
      // Another page may have shortened or deleted the record, and then these would leave a gap.
      const before = stores.entries.getKey([code, first - 1]);
      before.onsuccess = () => {
        rewritten = first > 0 && before.result === undefined;
        if (rewritten) before.transaction?.abort();
      };
      for (const [place, entry] of entries.entries()) stores.entries.add(entry, [code, first + place]);
      stores.written.put(Date.now(), code);
    });
    unsaved.delete(code);
  } catch (error) {
    if (!rewritten && !(error instanceof DOMException && error.name === "ConstraintError")) return;
    unsaved.delete(code);
    throw new Conflict();
  }
}

/** Deletes the tables that have long been out of reach. @param {string[]} listed Those that home leads to. */
export const prune = (listed) =>
  transact("readwrite", (stores) => {
    const request = stores.written.openCursor();
    request.onsuccess = () => {
      if (!request.result) return;
      const { key: code, value: writtenAt } = request.result;
      const age = Date.now() - writtenAt;
      if (!listed.includes(String(code)) && age > KEPT_UNLISTED) {
        const record = stores.entries.getAll(recordOf(code));
        record.onsuccess = () => {
          const named = record.result.some((entry) => entry.startsWith('{"type":"titled"'));
          if (!named || age > SEASON_KEPT_UNLISTED) remove(stores, code);
        };
      }
      request.result.continue();
    };
  }).catch(() => {});
