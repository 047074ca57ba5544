// Shows the screen that the address calls for: the home page, or a table.

import { HOME } from "../connection/api.js";
import { homeScreen } from "./home.js";
import { visit } from "./visit.js";

/** @import { Forms } from "../connection/wire.js" */

/**
 * @typedef {object} App
 * @property {Forms} forms
 * @property {(code: string, manner?: {asNewcomer?: boolean}) => void} go An empty code is home.
 * @property {(screen: HTMLElement) => void} show
 */

/** @param {string} typed */
const tidyCode = (typed) => typed.replace(/[\s/.?#%\\-]/g, "").toUpperCase();

/**
 * @param {HTMLElement} root
 * @param {Forms} forms
 */
export function startApp(root, forms) {
  let current = new AbortController();

  /** @type {App} */
  const app = {
    forms,
    go(typed, manner) {
      const code = tidyCode(typed);
      const address = new URL(encodeURIComponent(code), HOME);
      if (address.href !== location.href) history.pushState(null, "", address);
      open(code, manner);
    },
    show(screen) {
      root.replaceChildren(screen);
      window.scrollTo(0, 0);
    },
  };

  /** @type {App["go"]} */
  function open(code, manner = {}) {
    current.abort();
    current = new AbortController();
    if (code) visit(app, code, manner, current.signal);
    else app.show(homeScreen(app));
  }

  const follow = () => open(tidyCode(location.pathname.slice(HOME.pathname.length).replace(/%\w\w/g, "")));
  window.addEventListener("popstate", follow);
  follow();
}
