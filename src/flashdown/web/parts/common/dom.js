// Creates elements and updates them in place. Text is always set as text.

/** @typedef {Record<string, string | number | boolean | null | undefined>} Attributes */
/** @typedef {Node | string | null | false | undefined} Child */

/**
 * Sets the attributes that have changed. Null, undefined and false remove one; true sets it empty.
 * @param {Element} element
 * @param {Attributes} attributes
 */
export function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    const text = value === true ? "" : value === false || value == null ? null : String(value);
    if (text === null) element.removeAttribute(name);
    else if (element.getAttribute(name) !== text) element.setAttribute(name, text);
  }
}

/**
 * @param {Element} element
 * @param {string | number} text
 */
export function setText(element, text) {
  if (element.textContent !== String(text)) element.textContent = String(text);
}

/**
 * Sets CSS custom properties, named without their dashes.
 * @template {HTMLElement | SVGElement} E
 * @param {E} element
 * @param {Record<string, string | number>} values
 */
export function setVars(element, values) {
  for (const [name, value] of Object.entries(values)) element.style.setProperty(`--${name}`, String(value));
  return element;
}

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function fill(element, attributes, children) {
  set(element, attributes);
  for (const child of children) if (child) element.append(child);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} [attributes]
 * @param {Child[]} children
 */
export const h = (tag, attributes = {}, ...children) =>
  fill(document.createElement(tag), attributes, children);

/**
 * @template {keyof SVGElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} [attributes]
 * @param {Child[]} children
 */
export const s = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/**
 * @param {Attributes} attributes
 * @param {(event: MouseEvent) => void} onClick
 * @param {Child[]} children
 */
export function button(attributes, onClick, ...children) {
  const element = h("button", { type: "button", ...attributes }, ...children);
  element.addEventListener("click", onClick);
  return element;
}

/**
 * Gives a button a line of small print that describes it, and is no part of its name.
 * @template {HTMLElement} E
 * @param {E} element
 * @param {string} id
 * @param {string} text
 */
export function withSmallPrint(element, id, text) {
  return fill(element, { "aria-describedby": id }, [
    h("small", { "data-drawn": text }, h("span", { id, hidden: true }, text)),
  ]);
}

/**
 * Calls back as a finger or key goes down, not when it lifts, with the moment that it did.
 * @param {HTMLElement} element
 * @param {(at: number) => void} onPress
 */
export function onPressDown(element, onPress) {
  element.addEventListener("pointerdown", (event) => event.button === 0 && onPress(event.timeStamp));
  // Enter, or a screen reader, clicks with no pointer.
  element.addEventListener("click", (event) => event.detail === 0 && onPress(event.timeStamp));
}

/**
 * Keeps a parent's children in step with a list. An item's part lives as long as its key is listed,
 * so focus, a finger that is down and a running animation all survive.
 * @template T
 * @template {{el: Element, update?: (item: T, index: number) => void}} P
 * @param {Element} parent
 * @param {(item: T) => string | number} keyOf
 * @param {(item: T) => P} make
 */
export function keyedList(parent, keyOf, make) {
  /** @type {Map<string | number, P>} */
  let parts = new Map();
  return (/** @type {T[]} */ items) => {
    const kept = new Map(items.map((item) => [keyOf(item), parts.get(keyOf(item)) ?? make(item)]));
    for (const [key, part] of parts) if (!kept.has(key)) part.el.remove();
    parts = kept;
    return items.map((item, index) => {
      const part = /** @type {P} */ (kept.get(keyOf(item)));
      part.update?.(item, index);
      if (parent.children[index] !== part.el) parent.insertBefore(part.el, parent.children[index] ?? null);
      return part;
    });
  };
}

/**
 * A place that holds one thing at a time, made anew only when its key changes.
 * @param {Element} parent
 */
export function slot(parent) {
  /** @type {unknown} */
  let shown;
  return (/** @type {unknown} */ key, /** @type {() => Child[]} */ make) => {
    if (key === shown) return false;
    shown = key;
    parent.replaceChildren();
    fill(parent, {}, make());
    return true;
  };
}
