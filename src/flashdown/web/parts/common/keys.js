// The keyboard. A key presses the button that names it in `aria-keyshortcuts`.

/**
 * @param {HTMLElement} root
 * @param {((at: number) => void) | null} onSpace Null leaves Space as it is.
 * @param {AbortSignal} until
 */
export function listenToKeys(root, onSpace, until) {
  /** @param {KeyboardEvent} event */
  const isOurs = ({ target, key, code, ctrlKey, metaKey, altKey }) => {
    if (ctrlKey || metaKey || altKey || !(target instanceof Element)) return false;
    if (key === "Escape") return true;
    // Space works as usual in a field, in the menu and on the cover.
    if (key === " ")
      return onSpace !== null && !target.closest("input, select, .drawer, .cover, .offer, .emoji-row");
    // A list or a switch has no better use for a letter than the button that shows it.
    if (!/^(Digit|Arrow)/.test(code) && !/^\d/.test(key)) return !target.matches("input:not([type])");
    // The cards behind an open drawer are out of reach.
    return !target.closest("input, select") && !root.querySelector(".drawer:not([hidden])");
  };

  /** @param {KeyboardEvent} event */
  function keyDown(event) {
    if (!isOurs(event)) return;
    if (event.key === " ") {
      event.preventDefault();
      if (!event.repeat) onSpace?.(event.timeStamp);
    } else if (event.key === "ArrowLeft" || event.key === "ArrowRight") {
      stepThroughCards(root, event.key === "ArrowLeft" ? -1 : 1);
    } else if (!event.repeat) {
      // By position for digits, since some keyboards need Shift for them.
      const key = (/^Digit(\d)$/.exec(event.code)?.[1] ?? event.key).toLowerCase();
      const named = /** @type {HTMLElement[]} */ ([...root.querySelectorAll("[aria-keyshortcuts]")]);
      const found = named.find(
        (each) => each.getAttribute("aria-keyshortcuts")?.toLowerCase() === key && isThere(each),
      );
      // D for Deutsch must not draw a card.
      if (!found || (event.target instanceof HTMLSelectElement && found.matches(".control"))) return;
      event.preventDefault();
      found.click();
    }
  }

  window.addEventListener("keydown", keyDown, { signal: until });
  // Or Space would also click the button that has the focus.
  window.addEventListener("keyup", (event) => event.key === " " && isOurs(event) && event.preventDefault(), {
    signal: until,
  });
}

/** A corner button that a small screen has no room for still has its key. @param {HTMLElement} element */
const isThere = (element) =>
  (element.offsetParent !== null || element.matches(".corners > :not([hidden])")) &&
  getComputedStyle(element).visibility !== "hidden";

/**
 * @param {HTMLElement} root
 * @param {number} step
 */
function stepThroughCards(root, step) {
  const kinds = [".choice-prompt .answer", ".held:not([aria-disabled])", ".held"];
  const found =
    kinds
      .map((kind) => /** @type {HTMLElement[]} */ ([...root.querySelectorAll(kind)]))
      .find((each) => each.length) ?? [];
  const place = found.indexOf(/** @type {HTMLElement} */ (document.activeElement));
  found.at(place < 0 ? Math.min(step, 0) : (place + step) % found.length)?.focus();
}
