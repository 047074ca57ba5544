import { t } from "../../text/text.js";
import { icon } from "../art/glyphs.js";
import { catchBack } from "../input/back.js";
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
