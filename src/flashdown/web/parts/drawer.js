// The drawer at a table: the rules, the log and the menu. It opens above the controls and never over them.

import { t } from "../text/text.js";
import { confirmAt } from "./confirm.js";
import { button, h, set } from "./dom.js";
import { emojiRow } from "./emoji.js";
import { icon } from "./glyphs.js";
import { invite } from "./invite.js";
import { log } from "./log.js";
import { preferences } from "./preferences.js";
import { roster } from "./roster.js";
import { rulesCard } from "./rules-card.js";
import { tableOptions } from "./settings-form.js";

/** @import { Session, View } from "../state/session.js" */
/** @typedef {"rules" | "log" | "menu"} Page */

/**
 * A button that sends a message once it is confirmed.
 * @param {Session} session
 * @param {"reset" | "tolobby" | "leave"} type
 * @param {() => void} [after]
 */
export function confirmedButton(session, type, after) {
  const agree = () => session.send({ type }) && after?.();
  const el = button(
    { class: "button" },
    () => confirmAt(el, t(`menu.${type}.sure`), t(`menu.${type}`), agree),
    t(`menu.${type}`),
  );
  return el;
}

/**
 * @param {Session} session
 * @param {AbortSignal} until
 */
export function drawer(session, until) {
  const makers = { rules: rulesCard, log, menu: () => menuPage(session, () => open(null), until) };
  /** @type {Partial<Record<Page, {el: HTMLElement, update(view: View): void}>>} Each is made when first opened. */
  const pages = {};
  /** @type {Page | null} */
  let current = null;
  /** @type {Element | null} */
  let focusedBefore = null;

  const names = /** @type {Page[]} */ (Object.keys(makers));
  const tabs = names.map((name) => button({ class: "tab" }, () => open(name), t(`drawer.${name}`)));
  const close = button(
    { class: "round-button", "aria-label": t("menu.close"), "aria-keyshortcuts": "Escape" },
    () => open(null),
    icon("close"),
  );
  const body = h("div", { class: "drawer-body", tabindex: 0, role: "group" });
  const el = h(
    "section",
    { class: "drawer", "aria-label": t("menu.label"), hidden: true },
    h("header", {}, ...tabs, close),
    body,
  );

  /** @param {Page | null} name */
  function open(name) {
    if (!current) focusedBefore = document.activeElement;
    current = name;
    el.hidden = !name;
    if (!name) return focusedBefore instanceof HTMLElement && focusedBefore.focus();
    pages[name] ??= makers[name]();
    if (session.view) pages[name].update(session.view);
    body.replaceChildren(h("h2", { class: "spoken" }, t(`drawer.${name}`)), pages[name].el);
    set(body, { "aria-label": t(`drawer.${name}`) });
    tabs.forEach((tab, place) => {
      set(tab, { "aria-pressed": String(names[place] === name) });
    });
    body.focus();
    if (name !== "menu") session.lookAway(); // Someone alone with bots reads in peace.
  }

  /** @type {(name: Page, label: string, key: string, picture: "menu" | "question") => HTMLElement} */
  const opener = (name, label, key, picture) =>
    button(
      { class: `round-button ${name}-button`, "aria-label": label, "aria-keyshortcuts": key },
      () => open(current === name ? null : name),
      icon(picture),
    );

  return {
    el,
    menuButton: opener("menu", t("menu.label"), "M", "menu"),
    rulesButton: opener("rules", t("rules.label"), "R", "question"),
    /** @param {View} view */
    update: (view) => current && pages[current]?.update(view),
  };
}

/** @type {(session: Session, close: () => void, until: AbortSignal) => {el: HTMLElement, update(view: View): void}} */
function menuPage(session, close, until) {
  const players = roster(session);
  const options = tableOptions(session, session.view?.room.settings.rules.edition ?? "flash");
  const hostOnly = h(
    "div",
    { class: "menu-actions" },
    confirmedButton(session, "reset", close),
    confirmedButton(session, "tolobby"),
  );
  const company = h(
    "div",
    { class: "stack" },
    emojiRow(session, close),
    players.el,
    options.el,
    invite(session.code),
  );
  const leaving = h("div", { class: "menu-actions" }, confirmedButton(session, "leave"));
  return {
    el: h("div", { class: "stack" }, preferences(until), hostOnly, leaving, company),
    update(view) {
      hostOnly.hidden = !view.isHost || view.room.lesson !== null;
      company.hidden = view.room.lesson !== null;
      players.update(view);
      options.update(view);
    },
  };
}
