// The small things that many screens are made of.

import { icon } from "../art/glyphs.js";
import { button, h } from "./dom.js";

/**
 * A round button that shows only an icon.
 * @param {Parameters<typeof icon>[0]} picture
 * @param {string} label
 * @param {() => void} onClick
 * @param {{style?: string, key?: string, taps?: "repeat"}} [how] See `input/` for `key` and `taps`.
 */
export function iconButton(picture, label, onClick, { style = "", key, taps } = {}) {
  const attributes = { "aria-label": label, "aria-keyshortcuts": key, "data-taps": taps };
  return button({ class: `round-button ${style}`, ...attributes }, onClick, icon(picture));
}

/** Takes a row off a list. @type {(label: string, onClick: () => void) => HTMLElement} */
export const crossButton = (label, onClick) => iconButton("close", label, onClick, { style: "quiet" });

/** @type {(label: string | Node, onChange: (on: boolean) => void, checked?: boolean) => {el: HTMLElement, input: HTMLInputElement}} */
export function switchField(label, onChange, checked) {
  const input = h("input", { type: "checkbox", role: "switch", checked });
  input.addEventListener("change", () => onChange(input.checked));
  return { el: h("label", { class: "toggle" }, label, input), input };
}

/** @type {(style: string, title: string, ...children: import("./dom.js").Child[]) => HTMLElement} */
export const panel = (style, title, ...children) =>
  h("section", { class: `panel ${style}` }, h("h2", {}, title), ...children);
