// Keeps one whole version of the site, and serves it with no network. `flashdown export` puts `site` above this.

/** @type {any} A service worker's own names are not among a page's types. */
const worker = self;
/** @type {{version: string, page: string, files: Record<string, string>}} */
const { version, page, files } = worker.site;
const scope = worker.registration.scope;
const FAMILY = `flashdown ${scope} `; // One origin may have several copies of the site.
const CACHE = FAMILY + version;

/** If any file is missing or is another version's, it fails, and the version in use stays. */
async function download() {
  const cache = await caches.open(CACHE);
  const fetched = Object.entries(files).map(async ([path, integrity]) => {
    const versioned = path.includes("/");
    const kept = versioned && (await caches.match(path));
    const response = kept || (await fetch(path, { integrity, cache: versioned ? "default" : "no-cache" }));
    await cache.put(path, response);
  });
  await Promise.all(fetched);
}

async function takeOver() {
  const earlier = (await caches.keys()).filter((name) => name.startsWith(FAMILY) && name !== CACHE);
  await Promise.all(earlier.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** @param {Request} request */
async function answer(request) {
  const address = request.url.replace(/[?#].*/, "");
  if (request.mode === "navigate" && [scope, `${scope}index.html`].includes(address))
    return new Response(page, { headers: { "Content-Type": "text/html; charset=utf-8" } });
  return (await caches.match(address, { cacheName: CACHE, ignoreVary: true })) ?? fetch(request);
}

worker.oninstall = (/** @type {any} */ event) => event.waitUntil(download());
worker.onactivate = (/** @type {any} */ event) => event.waitUntil(takeOver());
worker.onfetch = (/** @type {any} */ event) => event.respondWith(answer(event.request));
worker.onmessage = () => worker.skipWaiting(); // A page says so when no game is open.
