// Every word that a player reads comes from a catalogue beside this file. The server fills their gaps with English.

import { FILES, fetchFile } from "../connection/api.js";
import { isolate } from "./direction.js";

/** @typedef {Record<string, string | number | null | undefined>} Values */
/** @typedef {Record<string, string | Record<string, string>>} Catalogue */

/** @type {Catalogue} */
let catalogue = {};
let language = "en";
/** The last language asked for, which may still be on its way. */
let wanted = "en";
/** The language, with the reader's region if the browser names one: Mexico writes 0.35, and Spain 0,35. */
let locale = "en";
/** @type {Intl.ListFormat} */
let lists;
/** @type {Intl.PluralRules} */
let plurals;
/** Cards show 0 to 9, so every other number does too. */
const DIGITS = { numberingSystem: "latn" };

/** Their tags. The page lists them for `boot.js`. */
export const offeredLanguages = () =>
  Object.keys(JSON.parse(document.querySelector("[data-words]")?.getAttribute("data-words") ?? "{}"));

export const catalogueAddress = (tag = language) => new URL(`text/${tag}.json`, FILES).href;

/** Loads the language that `boot.js` chose. Offline, the exported app makes do with one that it has kept. */
export async function loadText() {
  const chosen = document.documentElement.lang;
  if (await switchText(chosen)) return;
  const bestFirst = [...navigator.languages.map((tag) => tag.split("-")[0]), "en", ...offeredLanguages()];
  for (const tag of navigator.serviceWorker?.controller ? bestFirst : [])
    if ((await caches.match(catalogueAddress(tag))) && (await switchText(tag))) return;
  use(chosen, await fetchFile(catalogueAddress(chosen)));
}

/** Returns false, with nothing changed, if the catalogue cannot be had just now. @param {string} tag */
export async function switchText(tag) {
  wanted = tag;
  const address = catalogueAddress(tag);
  const entries = await fetch(address)
    .then((response) => (response.status === 404 ? fetchFile(address) : response.ok && response.json()))
    .catch(() => null);
  if (entries && tag === wanted) use(tag, entries);
  return Boolean(entries);
}

/** @type {(tag: string, entries: Catalogue) => void} */
function use(tag, entries) {
  [language, catalogue] = [tag, entries];
  // Intl refuses some tags that browsers give, such as en-US@posix.
  const regional = new RegExp(`^${tag}-([a-z]{2}|\\d{3})$`, "i");
  locale = navigator.languages.find((each) => regional.test(each)) ?? tag;
  lists = new Intl.ListFormat(tag);
  plurals = new Intl.PluralRules(tag);
  Object.assign(document.documentElement, { lang: tag, dir: entries["boot.direction"] });
  document.documentElement.style.setProperty("--space-key", JSON.stringify(t("keys.space_bar")));
}

/** The answer is the same in every language. @param {string} key */
export const hasText = (key) => key in catalogue;

/** An edition or a card may have its own wording of an entry. @type {(key: string, variant: string) => string} */
export const ownKey = (key, variant) => (hasText(`${key}.${variant}`) ? `${key}.${variant}` : key);

/**
 * An entry with its {values} filled in. `count` chooses among its plural forms, and 0 chooses KEY.none if there is one.
 * @param {string} key
 * @param {Values} [values]
 */
export function t(key, values = {}) {
  const count = Number(values.count);
  const entry = catalogue[values.count === 0 ? ownKey(key, "none") : key];
  if (entry === undefined) throw new Error(`The catalogue has no entry ${key}`); // Nor has English: a bug.
  const template =
    typeof entry === "string" ? entry : (entry[`=${count}`] ?? entry[plurals.select(count)] ?? entry.other);
  return template.replace(/\{(\w+)\}/g, (_, name) => isolate(String(values[name] ?? "")));
}

/** @type {(milliseconds: number, digits?: number) => string} */
export function inSeconds(milliseconds, digits = 2) {
  const format = { ...DIGITS, minimumFractionDigits: digits, maximumFractionDigits: digits };
  return t("race.seconds", { time: (milliseconds / 1000).toLocaleString(locale, format) });
}

/** @type {(date: string | number, form: Intl.DateTimeFormatOptions) => string} */
export const dateInWords = (date, form) => new Date(date).toLocaleString(language, { ...DIGITS, ...form });

/** @param {string[]} items */
export const listOf = (items) => lists.format(items.map(isolate));
