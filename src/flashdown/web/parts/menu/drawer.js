// The drawer at a table: the rules, the log and the menu. It opens above the controls and never over them.

import { isAlone } from "../../state/lineup.js";
import { isOwnTurn } from "../../state/prompt.js";
import { t } from "../../text/text.js";
import { closeOnBack } from "../common/dialog.js";
import { button, h, set } from "../common/dom.js";
import { iconButton } from "../common/widgets.js";
import { KEY_MARKS } from "../input/keys.js";
import { pictureGuide } from "../teaching/picture-guide.js";
import { log } from "./log.js";
import { menuPage } from "./menu-page.js";
import { rulesCard } from "./rules-card.js";

/** @import { Session } from "../../state/session.js" */
/** @import { View } from "../../state/views.js" */
/** @typedef {"rules" | "log" | "menu"} Page */

/** A game against bots or on one screen has no lobby, so this is where it shows the pictures. */
function rulesPage() {
  const parts = [pictureGuide(), rulesCard()];
  return {
    el: h("div", { class: "stack" }, ...parts.map(({ el }) => el)),
    /** @param {View} view */
    update(view) {
      for (const part of parts) part.update(view);
    },
  };
}

/**
 * @param {Session} session
 * @param {AbortSignal} until
 * @param {() => void} [onOpen]
 */
export function drawer(session, until, onOpen) {
  const pageMakers = { rules: rulesPage, log, menu: () => menuPage(session, () => open(null), until) };
  /** @type {Partial<Record<Page, {el: HTMLElement, update(view: View): void}>>} Each is made when first opened. */
  const pages = {};
  /** @type {Page | null} */
  let current = null;
  /** @type {Element | null} */
  let focusedBefore = null;

  /** @type {number | undefined} The last turn for which it closed itself. */
  let closedForTurn;
  let paused = false;

  const names = /** @type {Page[]} */ (Object.keys(pageMakers));
  const tabs = names.map((name) => button({ class: "tab" }, () => open(name), t(`drawer.${name}`)));
  const close = iconButton("close", t("menu.close"), () => open(null), { key: "Escape" });
  const body = h("div", { class: "drawer-body", tabindex: 0, role: "group" });
  const el = h(
    "section",
    {
      class: "drawer",
      "aria-label": t("menu.label"),
      hidden: true,
      [KEY_MARKS.keepsSpace]: true,
      [KEY_MARKS.coversCards]: true,
    },
    h("header", {}, ...tabs, close),
    body,
  );
  // Unlike the table round it, it is for reading, and so may be zoomed and copied from.
  for (const gesture of ["contextmenu", "gesturestart"])
    el.addEventListener(gesture, (event) => event.stopPropagation());

  /** @param {Page | null} name */
  function open(name) {
    if (!current) focusedBefore = document.activeElement;
    current = name;
    el.hidden = !name;
    if (!name) return focusedBefore instanceof HTMLElement && focusedBefore.focus();
    pages[name] ??= pageMakers[name]();
    if (session.view) pages[name].update(session.view);
    body.replaceChildren(h("h2", { class: "spoken" }, t(`drawer.${name}`)), pages[name].el);
    set(body, { "aria-label": t(`drawer.${name}`) });
    tabs.forEach((tab, place) => {
      set(tab, { "aria-pressed": String(names[place] === name) });
    });
    body.focus();
    onOpen?.();
    closeOnBack();
    session.lookAway(); // It covers the table, so a solo game pauses.
  }

  /** @type {(name: Page, label: string, key: string, picture: "menu" | "question") => HTMLElement} */
  const opener = (name, label, key, picture) =>
    iconButton(picture, label, () => open(current === name ? null : name), { style: `${name}-button`, key });

  return {
    el,
    menuButton: opener("menu", t("menu.label"), "M", "menu"),
    rulesButton: opener("rules", t("rules.label"), "R", "question"),
    /** @param {View} view */
    update(view) {
      // It gets out of the way when a clock starts on this player, or their race does.
      const { play, seat } = view.scene;
      const mustAct =
        (isOwnTurn(view) && play?.timers.clock) || play?.timers.race?.racers.includes(seat ?? -1);
      if (mustAct && current && play?.turn !== closedForTurn) open(null);
      if (mustAct) closedForTurn = play?.turn;
      // It also closes when the keyboard resumes a solo game, which would otherwise run behind it.
      if (current && paused && play?.timers.countEnds && isAlone(view)) open(null);
      paused = play?.timers.pause !== undefined;
      if (current) pages[current]?.update(view);
    },
  };
}
