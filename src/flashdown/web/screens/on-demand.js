// Screens are fetched in groups: first the one that the address calls for, and the rest behind it.

import { FILES, failToLoad } from "../connection/api.js";
import { setup } from "../connection/setup.js";
import { h } from "../parts/common/dom.js";

// The server reads these lines, to list each group's modules.
const GROUPS = {
  "home.js": () => import("./home.js"),
  "visit.js": () => import("./visit.js"),
  "seated.js": () => import("./seated.js"),
  "one-screen.js": () => import("./one-screen.js"),
};

/** @typedef {keyof typeof GROUPS} Group */

/** @type {{[G in Group]?: Awaited<ReturnType<(typeof GROUPS)[G]>>}} */
export const loaded = {};
/** @type {Partial<Record<Group, Promise<unknown>>>} */
const loading = {};

/** @type {(rel: string, path: string) => HTMLElement} */
const link = (rel, path) => document.head.appendChild(h("link", { rel, href: new URL(path, FILES).href }));

/** @param {Group} group */
async function fetchGroup(group) {
  const sheet = group === "one-screen.js" && link("stylesheet", "styles/one-screen.css");
  const styled = sheet && new Promise((onload, onerror) => Object.assign(sheet, { onload, onerror }));
  for (const path of setup.modules[group]) link("modulepreload", path);
  const [screens] = await Promise.all([GROUPS[group](), styled]);
  Object.assign(loaded, { [group]: screens });
}

/** @param {Group} group */
function start(group) {
  loading[group] ??= fetchGroup(group);
  return loading[group];
}

/** @param {Group[]} groups */
export const need = (...groups) => Promise.all(groups.map(start)).catch(failToLoad);

/** A failure waits until that group is needed, so that it interrupts nobody. */
export function fetchTheRest() {
  for (const group of /** @type {const} */ (["visit.js", "seated.js", "home.js"]))
    start(group).catch(() => {});
}
