// Shows the screen that the address calls for: the home page, or a table.

import { HOME, localHost } from "../connection/api.js";
import { setup } from "../connection/setup.js";
import { closeForBack, OVERLAY } from "../parts/common/back.js";
import { returnToLanguagePicker } from "../parts/common/preferences.js";
import { recall, recallLink, recallToken, rememberLink } from "../state/memory.js";
import { preferenceChanged } from "../state/preferences.js";
import { fetchTheRest, loaded, loadedEditions, need, needEdition } from "./on-demand.js";

/** @typedef {import("../state/session.js").JoinOptions & {fromFile?: boolean}} Arrival */

/**
 * @typedef {object} App
 * @property {(code: string, joinOptions?: Arrival) => void} go An empty code is home.
 * @property {(typed: string) => void} enter Goes where a code or a whole link leads, even a link to an earlier address.
 * @property {(step: Step) => void} step Leads towards a table. It is in the history, so Back returns home.
 * @property {(screen: HTMLElement) => void} show
 * @property {AbortSignal} left The player has gone on from the present address.
 */

/** @typedef {"host" | "real cards" | "passing" | "record"} Step */

/** @param {string} typed */
const tidyCode = (typed) => typed.replace(/[\s/.?#%\\-]/g, "").toUpperCase();

/**
 * Keeps the secret of a host's or the owner's link.
 * @param {string} code
 * @param {string} fragment
 * @returns {string | null} Where that link leads, or null if it has no secret.
 */
function keepSecret(code, fragment) {
  const [, kind, secret] = /^#?(host|owner)=([^\s&]*)/.exec(fragment) ?? [];
  if (!kind || localHost) return null;
  const place = kind === "host" ? code : "";
  rememberLink(place, secret);
  return place;
}

/** @param {HTMLElement} root */
export function startApp(root) {
  let current = new AbortController();
  const waiting = [...root.children]; // The logo, and its advice.
  let visited = ""; // The address of the table on show.

  /** @type {App} */
  const app = {
    get left() {
      return current.signal;
    },
    go(typed, joinOptions = {}) {
      const code = tidyCode(typed);
      // A static host has no page at a table's own address.
      const path = (localHost && code ? "#" : "") + encodeURIComponent(code);
      const address = new URL(path + (joinOptions.screen ? "?screen" : ""), HOME);
      if (address.href !== location.href || (!code && history.state)) history.pushState(null, "", address);
      open(code, joinOptions);
    },
    enter(typed) {
      const [address, fragment = ""] = typed.split("#");
      const code = tidyCode(
        address
          .split("?")[0]
          .split("/")
          .findLast((part) => part.trim()) ?? "",
      );
      app.go(keepSecret(code, fragment) ?? code);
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

  /** @type {(code: string, joinOptions: Arrival) => void} */
  function open(code, joinOptions) {
    current.abort();
    current = new AbortController();
    const { signal } = current;
    visited = code && location.href;
    if (code) return showTable(code, joinOptions, signal);
    showStep(history.state === OVERLAY ? null : history.state, signal);
    preferenceChanged.listen((name) => {
      if (name !== "language") return;
      follow();
      returnToLanguagePicker();
    }, signal);
  }

  /** @type {(fetching: Promise<unknown> | false, until: AbortSignal, then: () => void) => void} */
  function after(fetching, until, then) {
    if (!fetching) return then();
    if (!waiting[0].isConnected) root.replaceChildren(...waiting);
    fetching.then(() => until.aborted || then());
  }

  /** @type {(code: string, joinOptions: Arrival, until: AbortSignal) => void} */
  function showTable(code, joinOptions, until) {
    const visit = () => loaded["visit.js"]?.visit(app, code, joinOptions, until);
    const start = () =>
      localHost
        ? localHost.whenReady().then((ready) => until.aborted || (ready ? visit() : app.go("")))
        : visit();
    if (!recallToken(code) && !recallLink(code))
      return after(!loaded["visit.js"] && need("visit.js"), until, start);
    // Someone with a seat connects only once they can play, since their clock may start at once.
    const last = joinOptions.edition ?? recall("games")?.[code]?.edition;
    const edition = last && last in setup.editions && !loadedEditions[last] && needEdition(last);
    const ready = loaded["visit.js"] && loaded["seated.js"] && !edition;
    after(!ready && Promise.all([need("visit.js", "seated.js"), edition]), until, start);
  }

  /** @type {(step: Step | null, until: AbortSignal) => void} */
  function showStep(step, until) {
    const group = !step || step === "host" ? "home.js" : step === "record" ? "record.js" : "one-screen.js";
    after(!loaded[group] && need(group), until, () => {
      const [home, oneScreen] = [loaded["home.js"], loaded["one-screen.js"]];
      const screens = {
        host: localHost?.friendsScreen ?? home?.hostScreen,
        record: loaded["record.js"]?.recordScreen,
        passing: oneScreen?.passingScreen,
        "real cards": oneScreen?.realCardsScreen,
      };
      const make = step ? screens[step] : home?.homeScreen;
      const screen = make?.(app, until);
      if (screen) app.show(screen);
      fetchTheRest();
    });
  }

  function follow() {
    const typed = localHost ? location.hash : location.pathname.slice(HOME.pathname.length);
    const code = tidyCode(typed.replace(/%\w\w/g, ""));
    if (keepSecret(code, location.hash) !== null)
      history.replaceState(null, "", location.pathname + location.search);
    open(code, { screen: new URLSearchParams(location.search).has("screen") });
  }
  window.addEventListener("popstate", () => {
    if (location.href !== visited) return follow();
    if (!closeForBack(root) && !history.state) history.back();
  });
  if (history.state !== OVERLAY) history.replaceState(null, "");
  follow();
}
