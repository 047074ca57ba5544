// Dialogs, and the browser's Back button, which closes a dialog or the drawer before it leaves the table.

import { t } from "../../text/text.js";
import { h } from "./dom.js";
import { iconButton } from "./widgets.js";

/**
 * A page that lies over a screen until it is closed.
 * @param {string} title
 * @param {import("./dom.js").Child[]} children
 */
export function dialog(title, ...children) {
  const close = () => el.close();
  const closer = iconButton("close", t("menu.close"), close);
  const heading = h("h2", {}, title);
  const el = h(
    "dialog",
    { class: "dialog", "aria-label": title },
    h("div", { class: "page" }, h("header", {}, heading, closer), ...children),
  );
  function open() {
    closeOnBack();
    if (!el.open) el.showModal();
  }
  return { el, title: heading, close, open };
}

/** The `history.state` of an open overlay. Browsers have stored it, so the value must not change. */
export const OVERLAY = "leaf";

/** Call it as an overlay opens. The history entry outlasts the overlay, and the next one reuses it. */
export function closeOnBack() {
  if (history.state !== OVERLAY) history.pushState(OVERLAY, "");
}

/**
 * @param {Element} root
 * @returns {boolean} Whether anything was open.
 */
export function closeOverlay(root) {
  const closer = root.querySelector(":is(dialog[open], .drawer:not([hidden])) header > :last-child");
  if (closer instanceof HTMLElement) closer.click();
  return closer !== null;
}
