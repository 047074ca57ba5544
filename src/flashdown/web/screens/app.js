// Shows the screen that the address calls for: the home page, or a table.

import { HOME } from "../connection/api.js";
import { returnToLanguagePicker } from "../parts/preferences.js";
import { preferenceChanged } from "../state/preferences.js";
import { homeScreen, hostScreen } from "./home.js";
import { visit } from "./visit.js";

/** @import { Manner } from "../state/session.js" */

/**
 * @typedef {object} App
 * @property {(code: string, manner?: Manner) => void} go An empty code is home.
 * @property {() => void} host Asks the host's name. It is a step in the history, so Back returns home.
 * @property {(screen: HTMLElement) => void} show
 */

const NAMING_HOST = "naming host";

/** @param {string} typed */
const tidyCode = (typed) => typed.replace(/[\s/.?#%\\-]/g, "").toUpperCase();

/** @param {HTMLElement} root */
export function startApp(root) {
  let current = new AbortController();

  /** @type {App} */
  const app = {
    go(typed, manner = {}) {
      const code = tidyCode(typed);
      const address = new URL(encodeURIComponent(code) + (manner.screen ? "?screen" : ""), HOME);
      if (address.href !== location.href || history.state) history.pushState(null, "", address);
      open(code, manner);
    },
    host() {
      history.pushState(NAMING_HOST, "");
      follow();
    },
    show(screen) {
      root.replaceChildren(screen);
      window.scrollTo(0, 0);
      // Once it is drawn, a screen reader starts at its heading, and Tab goes on from there.
      queueMicrotask(() => {
        const heading = screen.querySelector("h1");
        if (!heading || screen.contains(document.activeElement)) return;
        heading.tabIndex = -1;
        heading.focus({ preventScroll: true });
      });
    },
  };

  /** @type {(code: string, manner: Manner) => void} */
  function open(code, manner) {
    current.abort();
    current = new AbortController();
    const { signal } = current;
    if (code) return visit(app, code, manner, signal);
    app.show(history.state === NAMING_HOST ? hostScreen(app) : homeScreen(app, signal));
    preferenceChanged.listen((name) => {
      if (name !== "language") return;
      follow();
      returnToLanguagePicker();
    }, signal);
  }

  function follow() {
    const code = tidyCode(location.pathname.slice(HOME.pathname.length).replace(/%\w\w/g, ""));
    open(code, { screen: new URLSearchParams(location.search).has("screen") });
  }
  window.addEventListener("popstate", follow);
  history.replaceState(null, "");
  follow();
}
