// This browser's own switches, and its language.

import { loadText } from "../text/text.js";
import { recall, remember } from "./memory.js";
import { Signal } from "./signal.js";

/** @typedef {"sound" | "vibration" | "emoji" | "easy"} Switch */

/** @type {Signal<Switch | "language">} */
export const preferenceChanged = new Signal();

/** @param {Switch} name */
export const isOn = (name) => recall(name) ?? name !== "easy";

/**
 * @param {Switch} name
 * @param {boolean} on
 */
export function turn(name, on) {
  remember(name, on);
  preferenceChanged.emit(name);
}

/** @param {string} language */
export async function chooseLanguage(language) {
  remember("language", language);
  await loadText(language);
  preferenceChanged.emit("language");
}
