// The keyboard. A key presses the button that names it in `aria-keyshortcuts`.

/** Attributes by which a part tells the keyboard how to treat it. */
export const KEY_MARKS = {
  /** Space works as usual inside it. */
  keepsSpace: "data-keeps-space",
  /** While it shows, the cards behind it are out of reach. */
  coversCards: "data-covers-cards",
  /** Its buttons' shortcuts work even when a small screen hides the buttons. */
  tucksButtons: "data-tucks-buttons",
};

/**
 * A digit goes by its position, since some keyboards need Shift for it.
 * So does a letter, on a keyboard such as the Russian one, which types no Latin letters.
 * @param {{key: string, code: string}} event
 */
export function keyName({ key, code }) {
  const [, digit, letter] = /^(?:Digit(\d)|Key([A-Z]))$/.exec(code) ?? [];
  return digit ?? (letter && /[^\p{Script=Latin}\p{ASCII}]/u.test(key) ? letter : key);
}

/**
 * @typedef {object} PlayKeys
 * @property {(at: number) => void} onSpace
 * @property {() => boolean} wantsSpace When it does not, Space works the button that has the focus.
 * @property {() => HTMLElement[]} steps What the arrow keys move the focus through.
 */

/**
 * @param {HTMLElement} root
 * @param {PlayKeys | null} play Null leaves Space and the arrows as they are.
 * @param {AbortSignal} until
 */
export function listenToKeys(root, play, until) {
  /** @param {KeyboardEvent} event */
  const shouldHandle = ({ target, key, code, ctrlKey, metaKey, altKey }) => {
    if (ctrlKey || metaKey || altKey || !(target instanceof Element)) return false;
    if (root.querySelector("dialog[open]")) return false;
    if (key === "Escape") return true;
    if (key === " ") return play?.wantsSpace() && !target.closest(`input, select, [${KEY_MARKS.keepsSpace}]`);
    // A field takes letters, and a list finds its entries by them: P for Português must not pause.
    if (!/^(Digit|Arrow)/.test(code) && !/^\d/.test(key)) return !takesLetters(target);
    return (
      !target.closest("input, select") && !root.querySelector(`[${KEY_MARKS.coversCards}]:not([hidden])`)
    );
  };

  let holdsSpace = false;

  /** @param {KeyboardEvent} event */
  function keyDown(event) {
    if (event.key === " ") {
      if (!event.repeat) holdsSpace = Boolean(shouldHandle(event));
      if (holdsSpace) event.preventDefault();
      if (holdsSpace && !event.repeat) play?.onSpace(event.timeStamp);
    } else if (!shouldHandle(event)) {
      return;
    } else if (event.key === "ArrowLeft" || event.key === "ArrowRight") {
      stepThrough(play?.steps() ?? [], event.key === "ArrowLeft" ? -1 : 1);
    } else if (!event.repeat) {
      const key = keyName(event).toLowerCase();
      const named = /** @type {HTMLElement[]} */ ([...root.querySelectorAll("[aria-keyshortcuts]")]);
      const found = named.find(
        (each) => each.getAttribute("aria-keyshortcuts")?.toLowerCase() === key && isReachable(each),
      );
      if (!found) return;
      event.preventDefault();
      found.click();
    }
  }

  window.addEventListener("keydown", keyDown, { signal: until });
  // Or Space would also click the button that has the focus.
  window.addEventListener("keyup", (event) => event.key === " " && holdsSpace && event.preventDefault(), {
    signal: until,
  });
}

/** @param {Element} element */
const takesLetters = (element) =>
  element.closest("select, input:not([type=checkbox], [type=radio], [type=range])");

/** @param {HTMLElement} element */
const isReachable = (element) =>
  (element.offsetParent !== null || element.matches(`[${KEY_MARKS.tucksButtons}] > :not([hidden])`)) &&
  getComputedStyle(element).visibility !== "hidden";

/** @type {(found: HTMLElement[], step: number) => void} */
function stepThrough(found, step) {
  const place = found.indexOf(/** @type {HTMLElement} */ (document.activeElement));
  found.at(place < 0 ? Math.min(step, 0) : (place + step) % found.length)?.focus();
}
