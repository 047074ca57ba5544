import { t } from "../text/text.js";
import { button, h } from "./dom.js";
import { icon } from "./glyphs.js";

/**
 * A page that lies over a unit until it is closed, which the browser's Back does too (screens/app.js).
 * @param {string} title
 * @param {import("./dom.js").Child[]} children
 */
export function leaf(title, ...children) {
  const close = () => el.close();
  const closer = button({ class: "round-button", "aria-label": t("menu.close") }, close, icon("close"));
  const el = h(
    "dialog",
    { class: "leaf", "aria-label": title },
    h("div", { class: "page" }, h("header", {}, h("h2", {}, title), closer), ...children),
  );
  function open() {
    if (history.state !== "leaf") history.pushState("leaf", "");
    if (!el.open) el.showModal();
  }
  return { el, close, open };
}
