// Shows the screen that the address calls for: the home page, or a table.

import { HOME, localHost } from "../connection/api.js";
import { loadSetup } from "../connection/setup.js";
import { closeOverlay, OVERLAY } from "../parts/common/dialog.js";
import { dropDoubleTaps } from "../parts/input/double-tap.js";
import { returnToLanguagePicker } from "../parts/options/preferences.js";
import { rememberLink } from "../state/memory.js";
import { preferenceChanged } from "../state/preferences.js";
import { loadText } from "../text/text.js";
import { dailyScreen } from "./home/daily.js";
import { homeScreen, hostScreen } from "./home/home.js";
import { mayMakeTables } from "./home/invitation.js";
import { moreScreen } from "./home/more.js";
import { passingScreen } from "./home/passing.js";
import { realCardsScreen } from "./home/real-cards.js";
import { recordScreen } from "./home/record.js";
import { visit } from "./visit.js";

/** @typedef {import("../state/session.js").JoinOptions & {fromFile?: boolean}} Arrival */

/**
 * @typedef {object} App
 * @property {(code: string, joinOptions?: Arrival) => void} go An empty code is home.
 * @property {(typed: string) => void} enter Goes where a code or a whole link leads, even a link to an earlier address.
 * @property {(step: Step) => void} step Opens a page between home and a table, with a history entry for Back.
 * @property {(screen: HTMLElement) => void} show
 * @property {AbortSignal} left Aborts when the player leaves the present address.
 */

/** @typedef {"host" | "tv" | "refused link" | "more" | "daily" | "real cards" | "passing" | "record"} Step */

/** @param {string} typed */
const tidyCode = (typed) =>
  typed
    .normalize("NFKC") // Japanese and Chinese keyboards type wide letters.
    .replace(/[\s\p{Cf}/.?#%\\-]/gu, "")
    .toUpperCase();

/**
 * Keeps the secret of a host's link, the owner's link or an invitation.
 * @param {string} code
 * @param {string} fragment
 * @returns {string | null} Where that link leads, or null if it has no secret.
 */
function keepSecret(code, fragment) {
  const [, kind, secret] = /^#?(host|owner|invitation)=([^\s&]*)/.exec(fragment) ?? [];
  if (!kind || localHost) return null;
  const place = kind === "host" ? code : "";
  rememberLink(kind === "invitation" ? kind : place, secret);
  return place;
}

/** Fetches what no screen can be drawn without. */
export const prepareApp = () => Promise.all([loadSetup(), loadText()]);

export function startApp() {
  dropDoubleTaps();
  const root = /** @type {HTMLElement} */ (document.querySelector("main"));
  let current = new AbortController();
  let visited = ""; // The address of the table on show, in its own entry of the history.
  let visitedCode = "";

  /** A shared table's address is its invitation, which the host can change. */
  function followLink() {
    const fragment = localHost?.friends?.fragmentOf(visitedCode);
    if (!fragment || fragment === location.hash) return;
    history.replaceState(history.state, "", fragment);
    if (history.state !== OVERLAY) visited = location.href;
  }

  /** Back leads home, and not to the page or dialog where a game was picked. @type {(step: Step | null, address: URL) => void} */
  function advance(step, address) {
    if (!visited && [OVERLAY, "more"].includes(history.state)) history.replaceState(step, "", address);
    else history.pushState(step, "", address);
  }

  /** @type {App} */
  const app = {
    get left() {
      return current.signal;
    },
    go(typed, joinOptions = {}) {
      const code = tidyCode(typed);
      // A static host has no page at a table's own address.
      const [name, query] = [encodeURIComponent(code), joinOptions.screen ? "?screen" : ""];
      const fragment = localHost?.friends?.fragmentOf(code) ?? `#${name}`;
      const address = new URL(localHost && code ? query + fragment : name + query, HOME);
      if (address.href !== location.href || (!code && history.state)) advance(null, address);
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
      advance(step, HOME);
      route();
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
    [visited, visitedCode] = [code && location.href, code];
    if (code) return showTable(code, joinOptions, signal);
    showStep(history.state === OVERLAY ? null : history.state, signal);
    preferenceChanged.listen((name) => {
      if (name !== "language") return;
      route();
      returnToLanguagePicker();
    }, signal);
  }

  /** @type {(code: string, joinOptions: Arrival, until: AbortSignal) => void} */
  function showTable(code, joinOptions, until) {
    const start = () => visit(app, code, joinOptions, until);
    localHost?.friends?.changed.listen(followLink, until);
    if (localHost)
      localHost.arrive(code, until).then((ready) => until.aborted || (ready ? start() : app.go("")));
    else start();
  }

  /** @type {(step: Step | null, until: AbortSignal) => void} */
  function showStep(step, until) {
    const screens = {
      host: localHost?.serverScreen ?? hostScreen,
      tv: localHost?.friends?.tvScreen ?? homeScreen,
      "refused link": localHost?.friends?.refusedLinkScreen ?? homeScreen,
      more: moreScreen,
      daily: dailyScreen,
      record: recordScreen,
      passing: passingScreen,
      "real cards": realCardsScreen,
    };
    // Back and Forward can lead to a step that only makes a table.
    const isOpen = mayMakeTables() || step === "more" || step === "record";
    app.show((step && isOpen ? screens[step] : homeScreen)(app, until));
  }

  function route() {
    const typed = localHost ? location.hash : location.pathname.slice(HOME.pathname.length);
    const code = localHost?.friends?.takeInvitation() ?? tidyCode(typed.replace(/%\w\w/g, ""));
    if (keepSecret(code, location.hash) !== null)
      history.replaceState(null, "", location.pathname + location.search);
    open(code, { screen: new URLSearchParams(location.search).has("screen") });
  }
  let followedLink = false; // A link to the present address fires popstate too, as if Back were pressed.
  /** @type {any} */ (window).navigation?.addEventListener("navigate", (/** @type {any} */ event) => {
    followedLink = event.navigationType !== "traverse";
  });
  window.addEventListener("popstate", () => {
    if (localHost?.friends?.isAtOwnLink() && location.href !== visited)
      return history.replaceState(null, "", visited);
    if (location.href !== visited)
      return localHost?.friends?.stopsLeaving() ? history.pushState(null, "", visited) : route();
    const wentBack = !followedLink; // Read first, since changing the address is a navigation too.
    if (visitedCode) followLink(); // It may have changed under an overlay.
    if (wentBack && !closeOverlay(root) && !history.state) history.back();
  });
  if (history.state !== OVERLAY) history.replaceState(null, "");
  route();
}
