// Holding Play/Pause and SLAP together starts afresh, as on the real unit.

import { setup } from "../../connection/setup.js";

/** @import { Sender } from "../../state/session.js" */

/**
 * @param {() => void} onHeld
 * @param {AbortSignal} until
 * @param {(holding: boolean) => void} [onChange]
 */
export function holdingBoth(onHeld, until, onChange = () => {}) {
  const held = new Set();
  let timer = 0;
  until.addEventListener("abort", () => clearTimeout(timer));
  return {
    /** Whether both have been down together since the first went down. */
    overlapped: false,
    /** @param {unknown} button */
    down(button) {
      this.overlapped = held.add(button).size > 1;
      if (!this.overlapped) return;
      clearTimeout(timer);
      onChange(true);
      timer = window.setTimeout(() => {
        onChange(false);
        onHeld();
      }, setup.holdToReset);
    },
    /** @param {unknown} button */
    up(button) {
      if (!held.delete(button)) return;
      clearTimeout(timer);
      onChange(false);
    },
  };
}

/**
 * @param {HTMLElement[]} buttons
 * @param {Sender} session
 * @param {AbortSignal} until
 */
export function resetByHolding(buttons, session, until) {
  const hold = holdingBoth(() => session.send({ type: "reset" }), until);
  /** Letting go of Pause must not pause the new match. @param {MouseEvent} event */
  const dropClick = (event) => hold.overlapped && event.detail > 0 && event.stopImmediatePropagation();
  for (const each of buttons) {
    each.addEventListener("pointerdown", () => hold.down(each));
    for (const lift of ["pointerup", "pointercancel", "pointerleave"])
      each.addEventListener(lift, () => hold.up(each));
    each.addEventListener("click", dropClick, { capture: true });
  }
}
