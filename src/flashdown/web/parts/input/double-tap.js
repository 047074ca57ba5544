// A second tap never does a second thing. It is dropped here, before any control hears of it.
//
// No first tap waits for this. A control of play says in `data-taps` that it takes more:
// "repeat" takes a second tap after one on itself, and "fixed", which never moves, after any tap of play.
// "once" is a control of play that takes no more for now.
// "follows" is the next card of a run, which may lie where the last one did, so only a very quick tap is dropped.

const SOON = 500; // Milliseconds.
const BOUNCE = 250;
const NEAR = 40; // Pixels.
const CONTROL = "button, a, label, select, summary, input, [data-taps]";
const TYPED_IN = "input:not([type=checkbox], [type=radio])"; // There a double tap selects a word.

/** @typedef {{control: Element, x: number, y: number, at: number}} Tap */

/** @param {EventTarget | null} target */
const controlOf = (target) => (target instanceof Element ? target.closest(CONTROL) : null);

/** @type {(first: Tap, second: Tap) => boolean} */
function isDouble(first, { control, x, y, at }) {
  if (at - first.at > SOON || Math.hypot(x - first.x, y - first.y) > NEAR) return false;
  if (control.matches("[data-taps=follows]") && at - first.at > BOUNCE) return false;
  if (control === first.control)
    return !control.matches(`[data-taps]:not([data-taps=once], [data-taps=follows]), ${TYPED_IN}`);
  if (control.matches("[data-taps=fixed]") && first.control.matches("[data-taps]")) return false;
  // If nothing has changed under the first, the finger has moved on to a neighbour.
  return controlOf(document.elementFromPoint(first.x, first.y)) !== first.control;
}

export function dropDoubleTaps() {
  /** @type {Tap | null} */
  let first = null;
  let dropping = false;
  /** @param {Event} event */
  function drop(event) {
    event.preventDefault();
    event.stopImmediatePropagation();
  }
  /** @param {PointerEvent} event */
  function land(event) {
    // A second tap on nothing counts too, since it would close a keyboard that has just come up.
    const control = controlOf(event.target) ?? document.body;
    const tap = { control, x: event.clientX, y: event.clientY, at: event.timeStamp };
    dropping = first !== null && isDouble(first, tap);
    if (!dropping) first = control === document.body ? null : tap;
    // Someone who is mashing a button must not get through to what has taken its place, unless to play.
    else if (first && control !== first.control && !control.matches("[data-taps]"))
      first.at = event.timeStamp;
    if (dropping) drop(event);
  }
  const options = { capture: true, passive: false };
  window.addEventListener("pointerdown", land, options);
  window.addEventListener(
    "touchend",
    (event) => dropping && event.cancelable && event.preventDefault(),
    options,
  );
  window.addEventListener("mousedown", (event) => dropping && drop(event), options);
  // A key or a screen reader clicks with no pointer.
  window.addEventListener("click", (event) => dropping && event.detail > 0 && drop(event), options);
}
