// The strip of warnings at the top of the screen. Nothing hides it, and it hides nothing:
// its height is --warnings, and every screen, drawer and dialog begins below that.

import { t } from "../../text/text.js";
import { icon } from "../art/glyphs.js";
import { button, h, set, setText } from "../common/dom.js";

const strip = h("div", { class: "warnings" });
/** @type {Map<HTMLElement, boolean>} The lines that have words, and whether each waits for an overlay. */
const lines = new Map();
const watcher = new MutationObserver(arrange);
new ResizeObserver(measure).observe(strip);

const topDialog = () => [...document.querySelectorAll("dialog[open]")].at(-1);

/** What lies over the screen's own words, if anything does. */
export const overlay = () => topDialog() ?? document.querySelector(":is(.drawer, .cover):not([hidden])");

function measure() {
  document.documentElement.style.setProperty("--warnings", `${strip.offsetHeight}px`);
}

function arrange() {
  for (const [line, waits] of lines) set(line, { hidden: waits && !overlay() });
  // Whatever is outside an open dialog lies under it, and can be neither tapped nor read out.
  const holder = topDialog() ?? document.body;
  if (!lines.size) strip.remove();
  else if (strip.parentNode !== holder) holder.append(strip);
  if (lines.size)
    watcher.observe(document.body, { subtree: true, childList: true, attributeFilter: ["open", "hidden"] });
  else watcher.disconnect();
}

/**
 * A line of the strip.
 * @param {string} style
 * @param {AbortSignal} until
 * @param {object} [how]
 * @param {boolean} [how.closable] It can be put away, until its words change.
 * @param {boolean} [how.whenCovered] The screen says this itself, so the line shows only over an overlay.
 * @param {boolean} [how.ticking] It counts seconds, which a screen reader should not.
 * @returns {(words: string, picture?: Parameters<typeof icon>[0]) => void} Empty words take it away.
 */
export function warning(style, until, { closable = false, whenCovered = false, ticking = false } = {}) {
  const [mark, text] = [h("i"), h("p")];
  const closer =
    closable && button({ class: "round-button", "aria-label": t("menu.close") }, remove, icon("close"));
  const line = h(
    "div",
    { class: style, role: ticking ? "status" : "alert", "aria-live": ticking && "off" },
    mark,
    text,
    closer,
  );
  function remove() {
    lines.delete(line);
    line.remove();
    arrange();
  }
  until.addEventListener("abort", remove);
  return (words, picture) => {
    if (until.aborted || words === text.textContent) return;
    setText(text, words);
    if (!words) return remove();
    mark.replaceChildren(picture ? icon(picture) : "");
    if (!lines.has(line)) strip.append(line);
    lines.set(line, whenCovered);
    arrange();
  };
}
