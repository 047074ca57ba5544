// Starts Pyodide from the export's compressed files, with our code in it.

/** @typedef {NonNullable<import("../connection/setup.js").Setup["exported"]>} EngineFiles By their paths in the site. */

const SITE = new URL("../..", import.meta.url);

/** Whether a file has failed to arrive whole. The errors cannot say, since whatever reads it throws its own. */
export let wasCut = false;

/** @type {(error: unknown) => void} */
let giveUp;
/** Pyodide only logs most of what goes wrong as it starts, and then waits for ever. @type {Promise<never>} */
const givenUp = new Promise((_, reject) => {
  giveUp = reject;
});

/** @type {(error: unknown) => never} */
function cut(error) {
  wasCut = true;
  giveUp(error);
  throw error;
}

/** @type {(url: string, onBytes: (count: number) => void) => Promise<ReadableStream>} */
async function download(url, onBytes) {
  const response = await fetch(url);
  if (!response.ok || !response.body) throw new Error(`${url} could not be fetched`);
  const counter = new TransformStream({
    transform(chunk, next) {
      onBytes(chunk.length);
      next.enqueue(chunk);
    },
  });
  const file = response.body.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip")).getReader();
  return new ReadableStream({
    pull: (next) => file.read().then(({ done, value }) => (done ? next.close() : next.enqueue(value)), cut),
  });
}

/** See `export/precompile.py` for the format. @type {(FS: any, folder: string, bytes: Uint8Array) => void} */
function unpack(FS, folder, bytes) {
  let at = bytes.indexOf(10) + 1;
  const sizes = JSON.parse(new TextDecoder().decode(bytes.subarray(0, at)));
  for (const [name, size] of Object.entries(sizes)) {
    FS.mkdirTree(`${folder}/${name}`.replace(/\/[^/]+$/, ""));
    FS.writeFile(`${folder}/${name}`, bytes.subarray(at, at + size));
    at += size;
  }
}

function giveUpIfWasmIsRefused() {
  const instantiate = WebAssembly.instantiateStreaming;
  WebAssembly.instantiateStreaming = (...what) => {
    const made = instantiate(...what);
    made.catch(giveUp);
    return made;
  };
}

/**
 * @param {EngineFiles} files
 * @param {(share: number) => void} onProgress Of the download, from 0 to 1.
 * @returns {Promise<any>} Pyodide.
 */
export async function startPython({ loader, packed }, onProgress) {
  const engine = new URL(".", SITE + loader).href;
  const total = Object.values(packed).reduce((sum, { size }) => sum + size, 0);
  let done = 0;
  const count = (/** @type {number} */ bytes) => {
    done += bytes;
    onProgress(done / total);
  };
  const [wasm, stdlib, glue, game] = ["wasm", "stdlib", "glue", "game"].map(async (name) => {
    const headers = { "Content-Type": name === "wasm" ? "application/wasm" : "text/javascript" };
    return new Response(await download(SITE + packed[name].path, count).catch(cut), { headers });
  });
  // Pyodide asks for these two itself, and knows nothing of their compression.
  const unpacked = { [`${engine}pyodide.asm.wasm`]: wasm, [`${engine}python_stdlib.zip`]: stdlib };
  const plainFetch = fetch;
  globalThis.fetch = (url, ...rest) => unpacked[String(url)] ?? plainFetch(url, ...rest);
  giveUpIfWasmIsRefused();
  const lockFile = plainFetch(`${engine}pyodide-lock.json`).then((response) => response.json());
  const gameBytes = game.then((response) => response.arrayBuffer());
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all([
    import(SITE + loader).catch(cut),
    glue.then(async (response) => import(URL.createObjectURL(await response.blob()))),
    wasm,
    stdlib,
  ]);
  const started = loadPyodide({
    indexURL: engine,
    packageBaseUrl: engine,
    lockFileContents: lockFile.catch(cut),
    createPyodideModule,
    fsInit: async (/** @type {any} */ FS, /** @type {{sitePackages: string}} */ { sitePackages }) =>
      unpack(FS, sitePackages, new Uint8Array(await gameBytes)),
  });
  return Promise.race([started, givenUp]);
}
