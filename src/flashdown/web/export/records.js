// Tables' records and archives, in the same format as a server's. What cannot be stored now is stored later.

import { isOutdated, resultOf, transact } from "./database.js";

/** @import { Stores } from "./database.js" */
/** @typedef {Record<string, string>} Archive Past matches, by serial. */
/** @typedef {{record: string[], archive: Archive, eraseBefore: number}} Folding See `table/record/folding.py`. */

/** Another page has changed the table, or has the code. */
export class Conflict extends Error {}

/** Those of which some is not stored yet, by code. @type {Map<string, StoredTable>} */
const unsaved = new Map();
/** @type {Promise<unknown>} One thing at a time, so that nothing is stored twice or read half changed. */
let working = Promise.resolve();

export const isAllSaved = () => unsaved.size === 0;

/** @type {(code: string, first?: number, last?: number) => IDBKeyRange} */
const rangeOf = (code, first = 0, last = Number.POSITIVE_INFINITY) =>
  IDBKeyRange.bound([code, first], [code, last]);

export class StoredTable {
  /** How many of the record's first entries are in the database. A fold leaves none. */
  #saved;
  /** @type {Archive} What the database's archive lacks. */
  #archive = {};
  #eraseBefore = 0;

  /**
   * @param {string} code
   * @param {string[]} record Empty if there is no such table.
   * @param {number} [written] The time of its last write, which tells whether another page has made one since.
   */
  constructor(code, record, written) {
    this.code = code;
    this.record = record;
    this.written = written;
    this.#saved = record.length;
  }

  /** @type {(code: string) => Promise<StoredTable>} */
  static open = (code) =>
    inTurn(async () => {
      const waiting = unsaved.get(code);
      if (waiting && waiting.written === undefined) return waiting;
      const [record, written] = await transact("readonly", (stores) =>
        Promise.all([resultOf(stores.entries.getAll(rangeOf(code))), resultOf(stores.written.get(code))]),
      );
      if (waiting && waiting.written === written) return waiting;
      unsaved.delete(code); // Another page has gone on from there.
      return new StoredTable(code, record, written);
    });

  /** @type {(code: string, record: string[], archive: Archive) => Promise<void>} */
  static create = (code, record, archive) =>
    new StoredTable(code, []).replace({ record, archive, eraseBefore: 0 });

  /** Tries again with all that could not be stored. */
  static saveTheRest = () => inTurn(StoredTable.#saveEach);

  static async #saveEach() {
    for (const table of [...unsaved.values()]) await table.#save().catch(() => {});
  }

  /** @param {string[]} entries */
  append(entries) {
    return this.#change(() => this.record.push(...entries));
  }

  /** All of it is stored at one stroke, along with any entries that are added before it can be. @param {Folding} folding */
  replace({ record, archive, eraseBefore }) {
    return this.#change(() => {
      [this.record, this.#saved] = [record, 0];
      Object.assign(this.#archive, archive);
      this.#eraseBefore = Math.max(this.#eraseBefore, eraseBefore);
    });
  }

  /** From `first` to `last`, inclusive. @returns {Promise<Archive>} */
  readArchive(first = 0, last = Number.POSITIVE_INFINITY) {
    return inTurn(async () => {
      const all = Object.entries(this.#archive);
      if (this.written !== undefined) {
        const range = rangeOf(this.code, first, last);
        const [keys, matches] = await transact("readonly", ({ archive }) =>
          Promise.all([resultOf(archive.getAllKeys(range)), resultOf(archive.getAll(range))]),
        );
        all.unshift(
          ...keys.map((key, at) => /** @type {[string, string]} */ ([Object(key)[1], matches[at]])),
        );
      }
      const from = Math.max(first, this.#eraseBefore);
      return Object.fromEntries(all.filter(([serial]) => from <= Number(serial) && Number(serial) <= last));
    });
  }

  /** @param {() => void} change */
  #change(change) {
    return inTurn(async () => {
      if ((unsaved.get(this.code) ?? this) !== this) throw new Conflict();
      change();
      unsaved.set(this.code, this);
      await this.#save();
      if (unsaved.has(this.code)) await this.#save(); // The database may only have had to be opened again.
      if (!unsaved.has(this.code)) await StoredTable.#saveEach();
    });
  }

  /** It throws only if trying again could never help. */
  async #save() {
    try {
      this.written = await transact("readwrite", (stores) => this.#write(stores));
      [this.#saved, this.#archive, this.#eraseBefore] = [this.record.length, {}, 0];
      unsaved.delete(this.code);
    } catch (error) {
      if (!(error instanceof Conflict || isOutdated(error))) return;
      unsaved.delete(this.code);
      throw error;
    }
  }

  /** @param {Stores} stores */
  async #write({ entries, archive, written }) {
    const { code, record } = this;
    if ((await resultOf(written.get(code))) !== this.written) throw new Conflict();
    if (!this.#saved) entries.delete(rangeOf(code));
    for (let number = this.#saved; number < record.length; number++)
      entries.add(record[number], [code, number]);
    for (const [serial, match] of Object.entries(this.#archive)) archive.put(match, [code, Number(serial)]);
    if (this.#eraseBefore) archive.delete(rangeOf(code, 0, this.#eraseBefore - 1));
    const now = Math.max(Date.now(), (this.written ?? 0) + 1); // It must differ, whatever the clock says.
    written.put(now, code);
    return now;
  }
}

/** @param {string} code */
export const erase = (code) =>
  inTurn(async () => {
    const waiting = unsaved.get(code);
    if (!waiting || waiting.written !== undefined)
      await transact("readwrite", ({ entries, archive, written }) => {
        for (const store of [entries, archive]) store.delete(rangeOf(code));
        written.delete(code);
      });
    unsaved.delete(code);
  });

export const storedCodes = async () =>
  (await transact("readonly", ({ written }) => resultOf(written.getAllKeys()))).map(String);

/** @template T @param {() => Promise<T>} work */
function inTurn(work) {
  const done = working.then(work);
  working = done.catch(() => {});
  return done;
}
