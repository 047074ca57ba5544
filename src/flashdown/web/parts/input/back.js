// The browser's Back closes whatever lies over a table or a unit, before it leaves them.

/** Its entry's state. Browsers have it in their histories, so the value stays. */
export const OVERLAY = "leaf";

/** Called as one opens. Its entry in the history stays when it is closed, and serves the next. */
export function catchBack() {
  if (history.state !== OVERLAY) history.pushState(OVERLAY, "");
}

/**
 * @param {Element} root
 * @returns {boolean} Whether anything was open.
 */
export function closeForBack(root) {
  const closer = root.querySelector(":is(dialog[open], .drawer:not([hidden])) header > :last-child");
  if (closer instanceof HTMLElement) closer.click();
  return closer !== null;
}
