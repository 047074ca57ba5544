// The exported app's stand-in for a server. The tables are Python's (`worker/tables.py`), and the I/O is here.

import { startPython, wasCut } from "./python.js";
import { append, Conflict, erase, isAllSaved, read, rewrite, saveTheRest } from "./records.js";

const TICK = 250;
const SAVE_AGAIN = 10_000;
const STEPS = { fetched: 0.6, python: 0.8 }; // How far each takes the progress bar.
const PING = '{"type":"ping","number":0}'; // The page takes a silent socket for a dead one.

/** @type {any} */
let tables;
/** Ends the table that is open, and resolves once it has stored all that it had to. */
let closeTable = async () => {};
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

/** @type {(code: string, next: number, lines: string) => Promise<number>} Returns the next number. */
async function store(code, next, lines) {
  const entries = lines.split("\n");
  await append(code, next, entries);
  tellIfSaved();
  return next + entries.length;
}

/** @type {(entries: string[]) => string[]} */
const fold = (entries) => tables.folded(entries.join("\n")).split("\n");

function tellIfSaved() {
  tell({ saved: isAllSaved() });
  clearTimeout(retry);
  if (!isAllSaved()) retry = setTimeout(() => saveTheRest().then(tellIfSaved), SAVE_AGAIN);
}

/** @type {(request: string, port: MessagePort) => Promise<void>} */
async function create(request, port) {
  const { record, ...answer } = JSON.parse(tables.create(request, now()));
  try {
    if (record) await store(answer.code, 0, record);
  } catch (error) {
    if (error instanceof Conflict) return create(request, port);
    throw error;
  }
  port.postMessage(answer);
}

/** @type {(file: Blob, port: MessagePort) => Promise<void>} */
async function review(file, port) {
  let answer = { refusal: { code: "round_unreadable" } };
  try {
    const bytes = await file.slice(0, tables.bytes_to_read()).arrayBuffer();
    answer = JSON.parse(tables.replay(new Uint8Array(bytes)));
  } catch (error) {
    if (isFatal(error)) throw error;
    console.error(error);
  }
  port.postMessage(answer);
}

/**
 * The newest page gets a table, as at a server.
 * @type {(code: string, onLost: () => void) => Promise<(value?: unknown) => void>} Resolves to what lets go.
 */
const lock = (code, onLost) =>
  new Promise((resolve) => {
    const held = navigator.locks.request(
      `flashdown table ${code}`,
      { steal: true },
      () => new Promise(resolve),
    );
    // Where storage is blocked so are locks, and then no other page can have the table.
    held.catch((error) => (error.name === "AbortError" ? onLost() : resolve(() => {})));
  });

/** @type {(code: string, port: MessagePort) => Promise<void>} A null on the port closes it, from either end. */
async function open(code, port) {
  await closeTable();
  /** @type {any} */
  let table;
  let [alarm, ticker, ticked, next] = [0, 0, Date.now(), 0];
  /** @type {Promise<void> | null} */
  let storing = null;
  let ended = false;

  /** @param {string} [reason] Without one, the page connects again, and the table is loaded afresh. */
  function end(reason) {
    if (ended) return;
    ended = true;
    if (reason) port.postMessage(JSON.stringify({ type: "goodbye", reason }));
    port.postMessage(null);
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

  /** @type {(lines: string, rewriting?: "fold" | "delete") => Promise<void>} */
  async function keep(lines, rewriting) {
    try {
      if (rewriting === "delete") {
        await erase(code);
        tellIfSaved();
        end("deleted");
      } else next = await store(code, next, lines);
      if (rewriting === "fold") next = await rewrite(code, next, fold);
    } catch {
      end(rewriting === "delete" ? "no_storage" : undefined);
    }
    storing = null;
    tick();
    attempt(() => table.stored());
  }

  /** @type {(() => void) | undefined} */
  let unlock;
  unlock = await lock(code, () => end("replaced"));
  const record = await read(code).catch(() => null);
  if (ended) return;
  if (!record) return end("no_storage");
  if (!record.length) return end("no_table");
  next = record.length;
  table = tables.load(code, record.join("\n"), {
    now,
    send: (/** @type {string} */ update) => port.postMessage(update),
    store(/** @type {Parameters<typeof keep>} */ ...what) {
      storing = keep(...what);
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
    port.postMessage(PING);
  }, TICK);
  closeTable = async () => {
    attempt(() => table.close());
    while (storing) await storing;
    end();
  };
  const closeThis = closeTable;
  port.onmessage = ({ data }) => {
    if (data === null) return void closeThis();
    if (data.startsWith('{"type":"pong"')) return;
    tick(); // After a sleep, the table must hear of that first.
    attempt(() => table.receive(data));
  };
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
    if (data.open) return open(data.open, port);
    return data.review ? review(data.review, port) : create(data.create, port);
  }
  turn = turn.then(take).catch(fail);
});
