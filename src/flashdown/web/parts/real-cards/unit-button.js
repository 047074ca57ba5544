// A button of a unit. It answers as a finger or its key goes down, however many others are down.

import { h, onPressDown, set } from "../common/dom.js";
import { keyName } from "../input/keys.js";

/** Fired when a button is pressed by its key. People at a keyboard all sit on one side, so labels turn. */
export const KEY_USED = "keyused";

/**
 * @typedef {object} Wiring
 * @property {string[]} keys The first is shown on the button.
 * @property {(at: number) => void} [down] With the moment that the finger or key went down.
 * @property {(cancelled: boolean) => void} [up]
 */

/** @type {(style: string, label: string, wiring: Wiring, until: AbortSignal, ...children: import("../common/dom.js").Child[]) => HTMLButtonElement} */
export function unitButton(style, label, { keys, down, up }, until, ...children) {
  const el = h(
    "button",
    {
      type: "button",
      class: `unit-button ${style}`,
      "aria-label": label,
      "aria-keyshortcuts": keys[0],
      "data-taps": "repeat",
    },
    ...children,
    h("kbd", { "data-drawn": keys[0] === "Space" ? "␣" : keys[0] }),
  );
  /** @type {Set<number | string>} */
  const holders = new Set();
  /** @type {(holder: number | string) => void} */
  function hold(holder) {
    holders.add(holder);
    set(el, { "data-down": true });
  }
  /** @type {(holder: number | string, cancelled?: boolean) => void} */
  function release(holder, cancelled = false) {
    if (!holders.delete(holder) || holders.size) return;
    set(el, { "data-down": false });
    up?.(cancelled);
  }

  onPressDown(el, (at) => down?.(at));
  el.addEventListener("pointerdown", (event) => event.button === 0 && hold(event.pointerId));
  el.addEventListener("pointerup", (event) => release(event.pointerId));
  for (const loss of /** @type {const} */ (["pointercancel", "pointerleave"]))
    el.addEventListener(loss, (event) => release(event.pointerId, true));
  el.addEventListener("click", (event) => event.detail === 0 && up?.(false));
  el.addEventListener("contextmenu", (event) => event.preventDefault());

  /** @param {KeyboardEvent} event */
  const ownKey = (event) => {
    const name = event.key === " " ? "Space" : keyName(event).toUpperCase();
    return keys.includes(name) ? name : null;
  };
  /** @param {KeyboardEvent} event */
  function keyDown(event) {
    const key = ownKey(event);
    const elsewhere = document.querySelector("dialog[open]") || el.offsetParent === null;
    if (!key || elsewhere || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    if (event.repeat) return;
    el.dispatchEvent(new Event(KEY_USED, { bubbles: true }));
    down?.(event.timeStamp);
    hold(key);
  }
  /** @param {KeyboardEvent} event */
  function keyUp(event) {
    const key = ownKey(event);
    if (!key || !holders.has(key)) return;
    event.preventDefault(); // Or Space would also click the button that has the focus.
    release(key);
  }
  const options = { signal: until, capture: true };
  window.addEventListener("keydown", keyDown, options);
  window.addEventListener("keyup", keyUp, options);
  window.addEventListener("blur", () => [...holders].map((each) => release(each, true)), { signal: until });
  return el;
}
