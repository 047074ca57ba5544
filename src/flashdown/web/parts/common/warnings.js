// The strip of warnings at the top of the screen. It never overlaps anything:
// its height is --warnings, and every screen, drawer and dialog begins below that.

import { roleAt } from "../../connection/api.js";
import { awakeChanged, staysAwake } from "../../effects/awake.js";
import { preferenceChanged } from "../../state/preferences.js";
import { t } from "../../text/text.js";
import { icon } from "../art/glyphs.js";
import { h, set, setText } from "./dom.js";
import { iconButton } from "./widgets.js";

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
 * @param {boolean} [how.ticking] It is a countdown, which a screen reader should not announce.
 * @returns {(words: string, picture?: Parameters<typeof icon>[0]) => void} Empty words take it away.
 */
export function warning(style, until, { closable = false, whenCovered = false, ticking = false } = {}) {
  const [mark, text] = [h("i"), h("p")];
  const closer = closable && iconButton("close", t("menu.close"), remove);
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

/**
 * Warns that the table is unreachable, and repeats a refusal that an overlay would hide.
 * @type {(session: import("../../state/session.js").Session, until: AbortSignal) => void}
 */
export function tableWarnings(session, until) {
  const [offline, refused] = [warning("offline", until), warning("refused", until, { whenCovered: true })];
  function follow() {
    // A guest of another browser has a line of its own, which names the cause.
    if (!session.offline || roleAt(session.code) === "guest") offline("");
    else if (session.stalled) offline(t("offline.stalled"), "pause");
    else offline(t("offline"), "unplugged");
    if (session.offline || !overlay()) refused("");
  }
  session.changed.listen(follow, until);
  preferenceChanged.listen(follow, until);

  let tappedSince = false;
  /** @param {string} words */
  function repeatIfHidden(words) {
    const hidden = !session.offline && overlay()?.textContent?.includes(words) === false;
    tappedSince = false;
    refused(hidden ? words : "");
  }
  // Deferred, since the overlay's own listener may show the words.
  session.notices.told.listen((words) => queueMicrotask(() => repeatIfHidden(words)), until);
  // Clear it as the next tap ends. At any other time, the menu would move under a finger.
  const options = { signal: until, capture: true };
  for (const down of ["pointerdown", "keydown"]) addEventListener(down, () => (tappedSince = true), options);
  for (const up of ["click", "keyup"]) addEventListener(up, () => tappedSince && refused(""), options);
}

/**
 * How to keep the screen on, shown for as long as the page cannot be sure to.
 * @param {string} key
 * @param {AbortSignal} until
 */
export function awakeAdvice(key, until) {
  const el = h("p", { class: "note", hidden: staysAwake() }, t(key));
  awakeChanged.listen(() => set(el, { hidden: staysAwake() }), until);
  return el;
}
