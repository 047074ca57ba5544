// Dialogs, and the browser's Back button, which closes a dialog or the drawer before it leaves the table.

import { t } from "../../text/text.js";
import { icon } from "../art/glyphs.js";
import { button, h } from "./dom.js";

/**
 * A page that lies over a screen until it is closed.
 * @param {string} title
 * @param {import("./dom.js").Child[]} children
 */
export function dialog(title, ...children) {
  const close = () => el.close();
  const closer = button({ class: "round-button", "aria-label": t("menu.close") }, close, icon("close"));
  const heading = h("h2", {}, title);
  const el = h(
    "dialog",
    { class: "dialog", "aria-label": title },
    h("div", { class: "page" }, h("header", {}, heading, closer), ...children),
  );
  function open() {
    catchBack();
    if (!el.open) el.showModal();
  }
  return { el, title: heading, close, open };
}

/** Its entry's state. Browsers have it in their histories, so the value stays. */
export const OVERLAY = "leaf";

/** Called as one opens. Its entry in the history stays when it is closed, and serves the next. */
export function catchBack() {
  if (history.state !== OVERLAY) history.pushState(OVERLAY, "");
}

/**
 * @param {Element} root
 * @returns {boolean} Whether anything was open.
 */
export function closeForBack(root) {
  const closer = root.querySelector(":is(dialog[open], .drawer:not([hidden])) header > :last-child");
  if (closer instanceof HTMLElement) closer.click();
  return closer !== null;
}
