// The exported app's IndexedDB. What is stored here has to open in every later version.

const LAYOUT = 2;
const STORES = /** @type {const} */ ([
  "entries", // Each entry of a record, as text, under its table's code and its number.
  "archive", // Each past match, as text, under its table's code and its serial. New in layout 2.
  "written", // When each table was last changed.
  "memory", // See `spare-memory.js`.
]);
const OPENS_WITHIN = 5000; // Safari has been known never to answer, and a frozen tab holds up an upgrade.
const LATE = new Error("IndexedDB has not opened");
const TABLE_LOCK_OF_LAYOUT_1 = /^flashdown table /;

/** @typedef {Record<(typeof STORES)[number], IDBObjectStore>} Stores */

/** @type {{request: Promise<IDBDatabase>, late: Promise<never>} | null} */
let opening = null;

/** Whether a newer version, in another tab, has upgraded the database. @param {unknown} error */
export const isOutdated = (error) => error instanceof DOMException && error.name === "VersionError";

/** A tab of layout 1 would play on with nothing stored. Without its table's lock, it stops and says so. */
async function stopOlderTabs() {
  for (const { name = "" } of (await navigator.locks.query()).held ?? [])
    if (TABLE_LOCK_OF_LAYOUT_1.test(name)) await navigator.locks.request(name, { steal: true }, () => {});
}

/** @param {IDBDatabase} opened */
function upgrade(opened) {
  for (const name of STORES) if (!opened.objectStoreNames.contains(name)) opened.createObjectStore(name);
  stopOlderTabs().catch(() => {});
}

/** Once it is late, this fails at once, until the browser does answer. */
function database() {
  opening ??= {
    request: new Promise((resolve, reject) => {
      const request = indexedDB.open("flashdown", LAYOUT);
      request.onupgradeneeded = () => upgrade(request.result);
      request.onsuccess = () => {
        request.result.onversionchange = () => {
          request.result.close();
          opening = null;
        };
        resolve(request.result);
      };
      request.onerror = () => reject(request.error);
    }),
    late: new Promise((_, reject) => {
      AbortSignal.timeout(OPENS_WITHIN).onabort = () => reject(LATE);
    }),
  };
  return Promise.race([opening.request, opening.late]);
}

/** For an opening that is late. It rejects if there is none. */
export const whenOpen = () => opening?.request ?? Promise.reject(LATE);

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
export const resultOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/**
 * Resolves once all of it has been committed. If the work throws, none of it is.
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(stores: Stores) => T | Promise<T>} work It may await only `resultOf`, or the transaction would end.
 * @returns {Promise<T>}
 */
export async function transact(mode, work) {
  try {
    const transaction = (await database()).transaction([...STORES], mode);
    const stores = Object.fromEntries(STORES.map((name) => [name, transaction.objectStore(name)]));
    const committed = new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    const worked = (async () => work(/** @type {Stores} */ (stores)))();
    worked.catch(() => transaction.abort()).catch(() => {}); // It may have been aborted already.
    return (await Promise.all([worked, committed]))[0];
  } catch (error) {
    // A browser may close a database under a page, as iOS does in the background.
    if (error !== LATE) opening = null;
    throw error;
  }
}
