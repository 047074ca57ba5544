// The screens for games on one device are fetched when they are first wanted, to keep the first load small.

import { fetchJson, HOME } from "../connection/api.js";
import { reloadOnce } from "../connection/upgrade.js";
import { h } from "../parts/dom.js";
import { t } from "../text/text.js";

/** @type {typeof import("./one-screen.js") | null} Null until they are here. */
export let oneScreen = null;
/** @type {Promise<void> | undefined} */
let loading;

async function load() {
  const sheet = h("link", { rel: "stylesheet", href: new URL("web/styles/one-screen.css", HOME).href });
  const styled = new Promise((onload, onerror) => Object.assign(sheet, { onload, onerror }));
  document.head.append(sheet);
  try {
    [oneScreen] = await Promise.all([import("./one-screen.js"), styled]);
  } catch {
    // A browser does not ask twice for a module, so the page starts again once the server answers.
    await fetchJson("api/setup");
    if (!reloadOnce())
      document.querySelector("main")?.replaceChildren(h("p", { class: "problem" }, t("refused.not_loaded")));
    await new Promise(() => {});
  }
}

export function loadOneScreen() {
  loading ??= load();
  return loading;
}
