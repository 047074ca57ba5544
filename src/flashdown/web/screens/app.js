// Shows the screen that the address calls for: the home page, or a table.

import { HOME } from "../connection/api.js";
import { closeForBack } from "../parts/back.js";
import { returnToLanguagePicker } from "../parts/preferences.js";
import { preferenceChanged } from "../state/preferences.js";
import { homeScreen, hostScreen } from "./home.js";
import { loadOneScreen, oneScreen } from "./on-demand.js";
import { visit } from "./visit.js";

/** @import { Manner } from "../state/session.js" */

/**
 * @typedef {object} App
 * @property {(code: string, manner?: Manner) => void} go An empty code is home.
 * @property {(step: Step) => void} step Leads towards a table. It is in the history, so Back returns home.
 * @property {(screen: HTMLElement) => void} show
 */

/** @typedef {"host" | "real cards" | "passing"} Step */

/** @param {string} typed */
const tidyCode = (typed) => typed.replace(/[\s/.?#%\\-]/g, "").toUpperCase();

/** @param {HTMLElement} root */
export function startApp(root) {
  let current = new AbortController();
  let visited = ""; // The address of the table on show.

  /** @type {App} */
  const app = {
    go(typed, manner = {}) {
      const code = tidyCode(typed);
      const address = new URL(encodeURIComponent(code) + (manner.screen ? "?screen" : ""), HOME);
      if (address.href !== location.href || (!code && history.state)) history.pushState(null, "", address);
      open(code, manner);
    },
    step(step) {
      history.pushState(step, "", HOME);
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
    visited = code && location.href;
    if (code) return visit(app, code, manner, signal);
    showStep(history.state, signal);
    preferenceChanged.listen((name) => {
      if (name !== "language") return;
      follow();
      returnToLanguagePicker();
    }, signal);
  }

  /** @type {(step: Step | null, until: AbortSignal) => Promise<void>} */
  async function showStep(step, until) {
    if (!step || step === "host") return app.show(step ? hostScreen(app) : homeScreen(app, until));
    await loadOneScreen();
    if (!oneScreen || until.aborted) return;
    app.show(step === "passing" ? oneScreen.passingScreen(app) : oneScreen.realCardsScreen(app));
  }

  function follow() {
    const code = tidyCode(location.pathname.slice(HOME.pathname.length).replace(/%\w\w/g, ""));
    open(code, { screen: new URLSearchParams(location.search).has("screen") });
  }
  window.addEventListener("popstate", () => {
    if (location.href !== visited) return follow();
    if (!closeForBack(root) && !history.state) history.back();
  });
  if (history.state !== "leaf") history.replaceState(null, "");
  follow();
}
