// Screens are fetched in groups: first the one that the address calls for, and the rest behind it.
// An edition is fetched when it is first played.

import { FILES, failToLoad } from "../connection/api.js";
import { setup } from "../connection/setup.js";
import { EDITIONS } from "../editions/index.js";
import { h } from "../parts/common/dom.js";

// The server finds each `import()`, and lists the files that go with it.
const GROUPS = {
  "home.js": () => import("./home.js"),
  "visit.js": () => import("./visit.js"),
  "seated.js": () => import("./seated.js"),
  "lobby.js": () => import("./lobby.js"),
  "one-screen.js": () => import("./one-screen.js"),
  "tv-lobby.js": () => import("./tv-lobby.js"),
  "record.js": () => import("./record.js"),
  "owner.js": () => import("./owner.js"),
  "replay.js": () => import("./replay.js"),
};

/** @typedef {keyof typeof GROUPS} Group */

/** @type {{[G in Group]?: Awaited<ReturnType<(typeof GROUPS)[G]>>}} */
export const loaded = {};
/** @type {Record<string, import("../editions/index.js").EditionModule | undefined>} */
export const loadedEditions = {};
/** @type {Record<string, import("../editions/index.js").OneScreenModule | undefined>} By edition. */
export const loadedOneScreen = {};
/** @type {Record<string, Promise<any>>} By path. */
const loading = {};

/** Asks for a script's imports all at once, and waits for its style sheet. @param {string} path */
function preload(path) {
  const sheet = path.endsWith(".css");
  const link = h("link", { rel: sheet ? "stylesheet" : "modulepreload", href: new URL(path, FILES).href });
  document.head.append(link);
  return sheet && new Promise((onload, onerror) => Object.assign(link, { onload, onerror }));
}

/**
 * @template M
 * @param {string} path
 * @param {() => Promise<M>} load
 * @returns {Promise<M>}
 */
function fetchOnce(path, load) {
  loading[path] ??= Promise.all([...setup.modules[path].map(preload), load()]).then((all) => all.at(-1));
  return loading[path];
}

/** @param {Group} group */
async function fetchGroup(group) {
  const screens = await fetchOnce(`screens/${group}`, /** @type {() => Promise<unknown>} */ (GROUPS[group]));
  Object.assign(loaded, { [group]: screens });
}

/** @param {string} name */
async function fetchEdition(name) {
  const edition = await fetchOnce(`editions/${name}/index.js`, EDITIONS[name].load);
  loadedEditions[name] = edition;
  return edition;
}

/** The edition's sheet builds on the group's, so it is linked after it. @param {string} name */
async function fetchOneScreen(name) {
  const [, { loadOneScreen }] = await Promise.all([fetchGroup("one-screen.js"), fetchEdition(name)]);
  loadedOneScreen[name] = loadOneScreen
    ? await fetchOnce(`editions/${name}/one-screen.js`, loadOneScreen)
    : {};
}

/** @param {Group[]} groups */
export const need = (...groups) => Promise.all(groups.map(fetchGroup)).catch(failToLoad);

/** @type {(name: string, onOneScreen?: boolean) => Promise<unknown>} */
export const needEdition = (name, onOneScreen) =>
  (onOneScreen ? fetchOneScreen(name) : fetchEdition(name)).catch(failToLoad);

/** A failure waits until that group is needed, so that it interrupts nobody. @param {Group[]} groups */
export const prefetch = (...groups) => Promise.allSettled(groups.map(fetchGroup));

export const fetchTheRest = () => prefetch("visit.js", "seated.js", "home.js");

/** The same for an edition. @type {(name: string, onOneScreen: boolean) => Promise<unknown>} */
export const prefetchEdition = (name, onOneScreen) =>
  (onOneScreen ? fetchOneScreen(name) : fetchEdition(name)).catch(() => {});
