// The exported app's stand-in for a server. The tables are Python's (`worker/tables.py`), and the I/O is here.

import { isOutdated } from "./database.js";
import { startPython, wasCut } from "./python.js";
import { Conflict, erase, isAllSaved, StoredTable, storedCodes } from "./records.js";

const TICK = 250;
const SAVE_AGAIN = 10_000;
const KEPT_UNLISTED = 30 * 24 * 60 * 60 * 1000;
const STEPS = { fetched: 0.6, python: 0.8 }; // How far each takes the progress bar.
const PING = '{"type":"ping","number":0}'; // The page takes a silent socket for a dead one.

/** @typedef {{guest?: string, hosts?: boolean}} Caller A guest's id, or whether this browser's own page has a link for guests. */

/**
 * @typedef {object} OpenTable
 * @property {string} code
 * @property {() => boolean} isShared
 * @property {(port: MessagePort, caller: Caller) => void} connect
 * @property {() => void} show Tells it of `shown`.
 * @property {() => Promise<void>} close Resolves once it has stored all that it had to.
 */

/** @type {any} */
let tables;
/** @type {OpenTable | null} */
let current = null;
let shown = true;
let connections = 0;
/** Requests are taken one at a time, so that a table is never read while it is still being closed. */
let turn = Promise.resolve();
let retry = 0;

const now = () => Math.floor(performance.now());
/** @param {import("./engine.js").News} news */
const tell = (news) => postMessage(news);
/** @param {unknown} error */
const fail = (error) => tell({ failed: { cause: wasCut ? "cut" : "failed", error: String(error) } });
/** @param {any} error */
const isFatal = (error) => Boolean(error.pyodide_fatal_error);

function tellIfSaved() {
  tell({ saved: isAllSaved() });
  clearTimeout(retry);
  if (!isAllSaved()) retry = setTimeout(() => StoredTable.saveTheRest().then(tellIfSaved), SAVE_AGAIN);
}

/** @type {(make: () => string) => Promise<unknown>} Stores the table that Python makes, unless it is refused. */
async function addTable(make) {
  const { record, archive, ...answer } = JSON.parse(make());
  try {
    if (record) await StoredTable.create(answer.code, record, archive);
  } catch (error) {
    if (error instanceof Conflict) return addTable(make);
    throw error;
  }
  tellIfSaved();
  return answer;
}

/** One byte too many is enough to have a file refused, however large it is. @type {(file: Blob, largest: number) => Promise<Uint8Array>} */
const bytesOf = async (file, largest) => new Uint8Array(await file.slice(0, largest + 1).arrayBuffer());

/** @param {Blob} file */
const review = async (file) => JSON.parse(tables.replay(await bytesOf(file, tables.largest_round())));

/** @param {Blob} file */
async function reopen(file) {
  const bytes = await bytesOf(file, tables.largest_table_file());
  return addTable(() => tables.reopen(bytes));
}

/** @param {string} code */
async function save(code) {
  const stored = await StoredTable.open(code);
  const answer = JSON.parse(
    tables.save(stored.record.join("\n"), JSON.stringify(await stored.readArchive())),
  );
  return answer.file ? new Blob([answer.file], { type: "application/json" }) : answer;
}

/** Any page that has the table open is told. @param {string} code */
async function eraseTable(code) {
  const unlock = await lock(code, () => {});
  await erase(code).finally(unlock);
  tellIfSaved();
  return true;
}

/**
 * Of the tables that home does not list, returns the seasons and the units, and erases any other that is old.
 * @param {string[]} listed
 */
async function survey(listed) {
  const found = [];
  for (const code of await storedCodes()) {
    if (listed.includes(code)) continue;
    const { record, written: at = Date.now() } = await StoredTable.open(code);
    const game = record.length ? JSON.parse(tables.worth_keeping(record.join("\n"))) : null;
    if (game) found.push({ ...game, code, at, players: [], removed: game.deleted ? at : undefined });
    else if (Date.now() - at > KEPT_UNLISTED) await erase(code);
  }
  return found;
}

/** Those of the codes that have no table here. @param {string[]} codes */
async function findMissing(codes) {
  const opened = await Promise.all(codes.map(StoredTable.open));
  return opened.filter(({ record }) => !record.length).map(({ code }) => code);
}

/** @param {string} code */
const refusal = (code) => ({ refusal: { code } });

/** @type {Record<string, [answer: (given: any) => Promise<unknown>, ifItFails: unknown]>} */
const QUESTIONS = {
  create: [(request) => addTable(() => tables.create(request, now())), refusal("cannot_store")],
  reopen: [reopen, refusal("round_unreadable")],
  review: [review, refusal("round_unreadable")],
  save: [save, refusal("cannot_store")],
  erase: [eraseTable, false],
  listed: [survey, []],
  missing: [findMissing, []],
};

/** @type {(question: import("./engine.js").Question, port: MessagePort) => Promise<void>} */
async function answer(question, port) {
  const [[name, given]] = Object.entries(question);
  const [work, ifItFails] = QUESTIONS[name];
  try {
    port.postMessage(await work(given));
  } catch (error) {
    if (isFatal(error)) throw error;
    console.error(error);
    port.postMessage(ifItFails);
  }
}

/**
 * The newest page gets a table, as at a server.
 * @type {(code: string, onLost: () => void) => Promise<(value?: unknown) => void>} Resolves to what lets go.
 */
const lock = (code, onLost) =>
  new Promise((resolve) => {
    const held = navigator.locks.request(
      `flashdown open table ${code}`,
      { steal: true },
      () => new Promise(resolve),
    );
    // Where storage is blocked so are locks, and then no other page can have the table.
    held.catch((error) => (error.name === "AbortError" ? onLost() : resolve(() => {})));
  });

/** @type {(port: MessagePort, reason?: string) => void} Without a reason, the page connects again. */
function hangUp(port, reason) {
  if (reason) port.postMessage(JSON.stringify({ type: "goodbye", reason }));
  port.postMessage(null);
  port.close();
}

/**
 * A null on the port closes it, from either end. A guest never has a table loaded.
 * @type {(code: string, port: MessagePort, caller: Caller) => Promise<void>}
 */
async function connect(code, port, caller) {
  const { guest } = caller;
  if (current?.code === code && (guest !== undefined || current.isShared()))
    return current.connect(port, caller);
  if (guest !== undefined) return hangUp(port);
  await current?.close();
  await open(code, port, caller);
}

/** @type {(code: string, first: MessagePort, caller: Caller) => Promise<void>} For this browser's own page. */
async function open(code, first, caller) {
  /** @type {Map<number, MessagePort>} By connection. */
  const ports = new Map();
  /** @type {MessagePort} */
  let own = first;
  /** @type {any} */
  let table;
  /** @type {StoredTable} */
  let stored;
  let [alarm, ticker, ticked] = [0, 0, Date.now()];
  /** @type {Promise<void> | null} */
  let storing = null;
  let ended = false;
  let hasLink = false;

  /** @param {string} [reason] Without one, the page connects again, and the table is loaded afresh. */
  function end(reason) {
    if (ended) return;
    ended = true;
    current = null;
    // Any other reason is this browser's trouble, so its guests keep trying.
    for (const port of ports.values())
      if (port !== own) hangUp(port, reason === "erased" ? reason : undefined);
    hangUp(own, reason);
    clearTimeout(alarm);
    clearInterval(ticker);
    table?.destroy?.();
    unlock?.();
  }

  /** @param {() => void} call */
  function attempt(call) {
    try {
      if (!ended) call();
    } catch (error) {
      console.error(error);
      end();
      if (isFatal(error)) fail(error);
    }
  }

  function tick() {
    const gap = Date.now() - ticked;
    ticked += gap;
    attempt(() => table.tick(gap));
  }

  /** @type {(lines: string, rewrite?: "fold" | "erase") => Promise<void>} */
  async function keep(lines, rewrite) {
    const entries = lines ? lines.split("\n") : [];
    try {
      await null; // Python is still in the call that asked for this.
      if (rewrite === "erase") await erase(code);
      else if (rewrite)
        await stored.replace(JSON.parse(tables.folded([...stored.record, ...entries].join("\n"))));
      else await stored.append(entries);
      if (rewrite === "erase") end("erased");
    } catch (error) {
      if (isFatal(error)) fail(error);
      end(isOutdated(error) ? "outdated" : rewrite === "erase" ? "no_storage" : undefined);
    }
    tellIfSaved();
    storing = null;
    tick();
    attempt(() => table.stored());
  }

  /** @type {(first: number, last: number) => Promise<void>} */
  async function readArchive(first, last) {
    try {
      const matches = JSON.stringify(await stored.readArchive(first, last));
      attempt(() => table.archive_read(matches));
    } catch {
      end("no_storage");
    }
  }

  /** @type {(() => void) | undefined} */
  let unlock;
  unlock = await lock(code, () => end("replaced"));
  try {
    stored = await StoredTable.open(code);
  } catch (error) {
    return end(isOutdated(error) ? "outdated" : "no_storage");
  }
  if (ended) return;
  if (!stored.record.length) return end("no_table");
  table = tables.load(code, stored.record.join("\n"), {
    now,
    send(/** @type {number} */ connection, /** @type {string} */ update) {
      ports.get(connection)?.postMessage(update);
    },
    close(/** @type {number} */ connection) {
      const port = ports.get(connection);
      ports.delete(connection);
      if (port) hangUp(port);
    },
    store(/** @type {Parameters<typeof keep>} */ ...what) {
      storing = keep(...what);
    },
    read_archive(/** @type {Parameters<typeof readArchive>} */ ...range) {
      readArchive(...range); // Our Python has no asyncio, so it must not be given the promise.
    },
    wake(/** @type {number | undefined} */ at) {
      clearTimeout(alarm);
      if (at !== undefined) alarm = setTimeout(tick, at - now() + 1);
    },
  });
  if (typeof table === "string") return end(table);
  ticked = Date.now();
  ticker = setInterval(() => {
    tick();
    own.postMessage(PING);
  }, TICK);
  const longest = tables.longest_message();

  const isShared = () => !ended && (hasLink || table.shared);

  async function close() {
    for (const connection of [...ports.keys()]) attempt(() => table.disconnect(connection));
    while (storing) await storing;
    end();
  }

  /** @type {OpenTable["connect"]} */
  function add(port, { guest, hosts = false }) {
    const connection = ++connections;
    ports.set(connection, port);
    if (guest === undefined) [own, hasLink] = [port, hosts];
    port.onmessage = ({ data }) => {
      // A table that others play at outlives the page's connection, as when its seat moves to a phone.
      if (data === null && port === own && !isShared()) return void close();
      if (port === own && data?.startsWith('{"type":"pong"')) return;
      tick(); // After a sleep, the table must hear of that first.
      if (data === null) return attempt(() => table.disconnect(connection));
      // One character too many is enough to have it refused, and a character may take two units.
      const text = typeof data === "string" ? data.slice(0, 2 * longest + 1) : "";
      attempt(() => table.receive(connection, text));
    };
    tick();
    attempt(() =>
      guest === undefined
        ? table.connect_own(connection, shown, hosts)
        : table.connect_guest(connection, guest),
    );
  }

  function show() {
    tick();
    attempt(() => table.show(shown));
  }

  current = { code, isShared, connect: add, show, close };
  add(first, caller);
}

/** @param {import("./python.js").EngineFiles} files */
async function start(files) {
  const pyodide = await startPython(files, (share) =>
    tell({ progress: STEPS.fetched * share, fetched: share >= 1 }),
  );
  tell({ progress: STEPS.python });
  tables = pyodide.pyimport("flashdown.worker.tables");
  tell({ ready: true });
}

// Pyodide drops some errors as it starts.
addEventListener("unhandledrejection", ({ reason }) => tables || fail(reason));
addEventListener("message", ({ data, ports: [port] }) => {
  function take() {
    if (data.start) return start(data.start);
    return data.open ? connect(data.open, port, data) : answer(data, port);
  }
  if ("shown" in data) {
    shown = data.shown;
    current?.show();
  } else if (data.listed)
    take().catch(fail); // No game waits for that.
  else turn = turn.then(take).catch(fail);
});
