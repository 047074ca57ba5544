// Drops the second tap of a double tap, before any control gets it.
//
// First taps are never delayed. A game control opts out with `data-taps`:
// "repeat" accepts a second tap on itself. "fixed" never moves, so it accepts one after any game control.
// "once" is a game control that accepts no second tap for now.
// "follows" is the next card of a run, which may lie where the last one did, so only a very quick tap is dropped.
// A button whose word changes with a tap says so with `changedMeaning`, which overrules these, except in a race.

const DOUBLE_TAP_TIME = 500; // Milliseconds.
const BOUNCE_TIME = 250;
const READING_TIME = 500; // A tap sooner after a new word cannot be an answer to it.
const ANSWER_TIME = 2000; // A change later than this after a tap is not that tap's doing.
const DOUBLE_TAP_DISTANCE = 40; // Pixels.
const CONTROL = "button, a, label, select, summary, input, [data-taps]";
const TEXT_INPUT = "input:not([type=checkbox], [type=radio])"; // There a double tap selects a word.

/** @typedef {{control: Element, x: number, y: number, at: number, changed?: {button: Element, at: number}}} Tap */

/** @type {Tap | null} */
let first = null;

/**
 * If the last tap did this, the button takes no other until its new word can have been read.
 * That holds all over the button, and counts from now, however long the table took to answer.
 * @param {Element} button
 */
export function changedMeaning(button) {
  const at = performance.now();
  if (first && button.contains(first.control) && at - first.at < ANSWER_TIME)
    first.changed ??= { button, at };
}

/** @param {EventTarget | null} target */
const controlOf = (target) => (target instanceof Element ? target.closest(CONTROL) : null);

/** @type {(first: Tap, second: Tap) => boolean} */
function isDouble(first, { control, x, y, at }) {
  const unread = first.changed?.button.contains(control) && at - first.changed.at < READING_TIME;
  if (unread && !control.matches("[data-racing]")) return true;
  if (at - first.at > DOUBLE_TAP_TIME || Math.hypot(x - first.x, y - first.y) > DOUBLE_TAP_DISTANCE)
    return false;
  if (control.matches("[data-taps=follows]") && at - first.at > BOUNCE_TIME) return false;
  if (control === first.control)
    return !control.matches(`[data-taps]:not([data-taps=once], [data-taps=follows]), ${TEXT_INPUT}`);
  if (control.matches("[data-taps=fixed]") && first.control.matches("[data-taps]")) return false;
  // If the first control is still in place, this is a deliberate tap on its neighbour.
  return controlOf(document.elementFromPoint(first.x, first.y)) !== first.control;
}

export function dropDoubleTaps() {
  let dropping = false;
  /** @param {Event} event */
  function drop(event) {
    event.preventDefault();
    event.stopImmediatePropagation();
  }
  /** @param {PointerEvent} event */
  function onPointerDown(event) {
    // A second tap on nothing counts too, since it would close a keyboard that has just come up.
    const control = controlOf(event.target) ?? document.body;
    const tap = { control, x: event.clientX, y: event.clientY, at: event.timeStamp };
    dropping = first !== null && isDouble(first, tap);
    if (!dropping) first = control === document.body ? null : tap;
    // Keep dropping repeated taps on whatever replaced a button, unless it is a game control.
    else if (first && control !== first.control && !control.matches("[data-taps]"))
      first.at = event.timeStamp;
    if (dropping) drop(event);
  }
  const options = { capture: true, passive: false };
  window.addEventListener("pointerdown", onPointerDown, options);
  window.addEventListener(
    "touchend",
    (event) => dropping && event.cancelable && event.preventDefault(),
    options,
  );
  window.addEventListener("mousedown", (event) => dropping && drop(event), options);
  // A key or a screen reader clicks with no pointer.
  window.addEventListener("click", (event) => dropping && event.detail > 0 && drop(event), options);
}
