// Keeps one whole version of the site, and serves it with no network. `flashdown export` puts `site` above this.

/** @type {any} A service worker's own names are not among a page's types. */
const worker = self;
/** @type {{version: string, page: string, files: Record<string, string>}} */
const { version, page, files } = worker.site;
const scope = worker.registration.scope;
const FAMILY = `flashdown ${scope} `; // One origin may have several copies of the site.
const CACHE = FAMILY + version;
// A connection that has died in silence must not hold up the next try. The engine's files are large.
const ARRIVES_WITHIN = { engine: 240_000, other: 30_000 };
const QUIET = 1000; // With no request for this long, the tabs have finished loading.

let askedAt = 0;

/** @param {string} address */
const languageOf = (address) => /\/text\/([\w-]+)\.json$/.exec(address)?.[1];

/** Those that any version on this device has kept, so that an update works offline in them too. */
async function keptLanguages() {
  const names = (await caches.keys()).filter((name) => name.startsWith(FAMILY));
  const requests = await Promise.all(names.map(async (name) => (await caches.open(name)).keys()));
  return requests.flat().map(({ url }) => languageOf(url));
}

/** It fails if the file is missing or is another version's. @param {string} path */
async function keep(path) {
  const versioned = path.includes("/");
  const earlier = versioned && (await caches.match(path));
  const signal = AbortSignal.timeout(ARRIVES_WITHIN[path.startsWith("engine-") ? "engine" : "other"]);
  const options = { integrity: files[path], signal };
  const response = earlier || (await fetch(path, { ...options, cache: versioned ? "default" : "no-cache" }));
  await (await caches.open(CACHE)).put(path, response);
}

/** Fetches what the cache lacks, but no language that has not been used here. @param {string} [language] */
async function fill(language) {
  const cache = await caches.open(CACHE);
  const kept = new Set((await cache.keys()).map(({ url }) => url));
  const used = [language, ...(await keptLanguages())];
  const needed = Object.keys(files).filter((path) => !languageOf(path) || used.includes(languageOf(path)));
  await Promise.all(needed.filter((path) => !kept.has(scope + path)).map(keep));
}

/**
 * Caches are listed oldest first. A later one is of an update that is still being downloaded,
 * and the one before stays, for a page that was loading at this very moment.
 */
async function takeOver() {
  const names = await caches.keys();
  const earlier = names.slice(0, Math.max(names.indexOf(CACHE), 0)).filter((name) => name.startsWith(FAMILY));
  await Promise.all(earlier.slice(0, -1).map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/**
 * A page's catalogue tells its version and its language. Another site on this origin may have emptied the cache.
 * @type {(catalogue: string, port: MessagePort) => Promise<void>}
 */
async function report(catalogue, port) {
  const current = catalogue.slice(scope.length) in files;
  const whole = await fill(languageOf(catalogue)).then(
    () => true,
    () => false,
  );
  port.postMessage({ current, whole });
}

/**
 * This version has lost a file that the host no longer has, so there is no point in waiting for idle tabs.
 * It does wait for quiet. Chrome asks a retiring worker to stop only once, and a request that comes
 * just then starts it again, which puts the update off for up to five minutes.
 */
async function giveWay() {
  const { registration } = worker;
  await registration.update();
  while (registration.installing || (registration.waiting && performance.now() - askedAt < QUIET))
    await new Promise((resolve) => setTimeout(resolve, QUIET));
  registration.waiting?.postMessage("take over");
}

/** @param {{request: Request, waitUntil: (work: Promise<void>) => void}} event */
async function answer(event) {
  askedAt = performance.now();
  const { request } = event;
  const address = request.url.replace(/[?#].*/, "");
  if (request.mode === "navigate" && [scope, `${scope}index.html`].includes(address))
    return new Response(page, { headers: { "Content-Type": "text/html; charset=utf-8" } });
  // A folder's name tells what is in it, so any cache will do for its files.
  const path = address.slice(scope.length);
  const cacheName = path.includes("/") ? undefined : CACHE;
  // A language is kept from its first use. If that fails, so does the fetch below, which tells the page why.
  if (languageOf(path) && path in files && !(await caches.match(address))) await keep(path).catch(() => {});
  const response = (await caches.match(address, { cacheName, ignoreVary: true })) ?? (await fetch(request));
  if (response.status === 404 && path in files) event.waitUntil(giveWay());
  return response;
}

worker.oninstall = (/** @type {any} */ event) => event.waitUntil(fill());
worker.onactivate = (/** @type {any} */ event) => event.waitUntil(takeOver());
worker.onfetch = (/** @type {any} */ event) => {
  if (event.request.method !== "HEAD") event.respondWith(answer(event)); // A HEAD asks for the host's time.
};
worker.onmessage = (/** @type {any} */ event) =>
  event.waitUntil(event.data === "take over" ? worker.skipWaiting() : report(event.data, event.ports[0]));
