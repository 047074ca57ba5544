import { setup } from "../connection/setup.js";

/** @import { Session } from "../state/session.js" */

/**
 * Holding both buttons starts a new match, as on the real unit.
 * @param {HTMLElement[]} buttons
 * @param {Session} session
 * @param {AbortSignal} until
 */
export function resetByHolding(buttons, session, until) {
  const held = new Set();
  let timer = 0;
  let done = false;
  until.addEventListener("abort", () => clearTimeout(timer));
  for (const each of buttons) {
    each.addEventListener("pointerdown", () => {
      done = false;
      if (held.add(each).size < buttons.length) return;
      clearTimeout(timer);
      timer = window.setTimeout(() => {
        done = session.send({ type: "reset" });
      }, setup.holdToReset);
    });
    for (const lift of ["pointerup", "pointercancel", "pointerleave"]) {
      each.addEventListener(lift, () => held.delete(each) && clearTimeout(timer));
    }
    // Letting go of Pause must not pause the new match.
    each.addEventListener("click", (event) => done && event.detail > 0 && event.stopImmediatePropagation(), {
      capture: true,
    });
  }
}
