// Every word that a player reads comes from a catalogue beside this file.

/** @typedef {Record<string, string | number | null | undefined>} Values */

/** @type {Record<string, string | Record<string, string>>} */
let catalogue = {};

/** @param {string} language */
export async function loadText(language) {
  const response = await fetch(new URL(`${language}.json`, import.meta.url));
  catalogue = await response.json();
  document.documentElement.lang = language;
}

/** @param {string} key */
export const hasText = (key) => key in catalogue;

/**
 * An entry with its {values} filled in. One with several forms is chosen by `count`.
 * @param {string} key
 * @param {Values} [values]
 */
export function t(key, values = {}) {
  const entry = catalogue[key];
  if (entry === undefined) throw new Error(`The catalogue has no entry ${key}`);
  const form = values.count === 0 ? "zero" : values.count === 1 ? "one" : "other";
  const template = typeof entry === "string" ? entry : (entry[form] ?? entry.other ?? "");
  return template.replace(/\{(\w+)\}/g, (_, name) => String(values[name] ?? ""));
}

/** @param {string[]} items */
export const listOf = (items) => new Intl.ListFormat(document.documentElement.lang).format(items);
