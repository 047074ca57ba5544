// The exported app's IndexedDB. What is stored here has to open in every later version.

const LAYOUT = 1;
const STORES = /** @type {const} */ ([
  "entries", // Each entry of a record, as text, under its table's code and its number.
  "written", // When each table was last added to.
  "memory", // See `spare-memory.js`.
]);
const OPENS_WITHIN = 5000; // Safari has been known never to answer.
const LATE = new Error("IndexedDB has not opened");

/** @typedef {Record<(typeof STORES)[number], IDBObjectStore>} Stores */

/** @type {{request: Promise<IDBDatabase>, late: Promise<never>} | null} */
let opening = null;

/** Once it is late, this fails at once, until the browser does answer. */
function database() {
  opening ??= {
    request: new Promise((resolve, reject) => {
      const request = indexedDB.open("flashdown", LAYOUT);
      request.onupgradeneeded = () => STORES.map((name) => request.result.createObjectStore(name));
      request.onsuccess = () => {
        request.result.onversionchange = () => request.result.close();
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

/**
 * Resolves once all of it has been committed.
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(stores: Stores) => T} work
 * @returns {Promise<T>}
 */
export async function transact(mode, work) {
  try {
    const transaction = (await database()).transaction([...STORES], mode);
    const stores = Object.fromEntries(STORES.map((name) => [name, transaction.objectStore(name)]));
    const result = work(/** @type {Stores} */ (stores));
    await new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    return result;
  } catch (error) {
    // A browser may close a database under a page, as iOS does in the background.
    if (error !== LATE) opening = null;
    throw error;
  }
}
