// Every word that a player reads comes from a catalogue beside this file.

import { fetchFile } from "../connection/api.js";

/** @typedef {Record<string, string | number | null | undefined>} Values */

/** Each language's name, in that language. */
export const LANGUAGES = { en: "English", es: "Español", de: "Deutsch", fr: "Français", pt: "Português" };

/** @type {Record<string, string | Record<string, string>>} */
let catalogue = {};
/** @type {Intl.ListFormat} */
let lists;
/**
 * The language, with the reader's region if the browser names one: Mexico writes 0.35, and Spain 0,35.
 * Intl refuses a tag like en-US@posix, which some browsers give.
 */
let locale = "en";

/** @param {string} [chosen] Otherwise the first of the browser's languages that we have. */
export async function loadText(chosen) {
  const wanted = [chosen ?? "", ...navigator.languages].map((tag) => tag.toLowerCase().split("-")[0]);
  const language = wanted.find((each) => Object.hasOwn(LANGUAGES, each)) ?? "en";
  catalogue = await fetchFile(`text/${language}.json`);
  locale = navigator.languages.find((tag) => /^(\w+)(-\w+)*$/.exec(tag)?.[1] === language) ?? language;
  lists = new Intl.ListFormat(language);
  document.documentElement.lang = language;
  document.documentElement.style.setProperty("--space-key", JSON.stringify(t("keys.space_bar")));
}

/** @param {string} key */
export const hasText = (key) => key in catalogue;

/** An edition or a card may have its own wording of an entry. @type {(key: string, variant: string) => string} */
export const ownKey = (key, variant) => (hasText(`${key}.${variant}`) ? `${key}.${variant}` : key);

/**
 * An entry with its {values} filled in. One with several forms is chosen by `count`.
 * @param {string} key
 * @param {Values} [values]
 */
export function t(key, values = {}) {
  const entry = catalogue[values.count === 0 ? ownKey(key, "none") : key];
  if (entry === undefined) throw new Error(`The catalogue has no entry ${key}`);
  const form = new Intl.PluralRules(document.documentElement.lang).select(Number(values.count));
  const template = typeof entry === "string" ? entry : (entry[form] ?? entry.other ?? entry.many ?? "");
  return template.replace(/\{(\w+)\}/g, (_, name) => String(values[name] ?? ""));
}

/** @type {(milliseconds: number, digits?: number) => string} */
export function inSeconds(milliseconds, digits = 2) {
  const format = { minimumFractionDigits: digits, maximumFractionDigits: digits };
  return t("race.seconds", { time: (milliseconds / 1000).toLocaleString(locale, format) });
}

/** @param {string[]} items */
export const listOf = (items) => lists.format(items);
