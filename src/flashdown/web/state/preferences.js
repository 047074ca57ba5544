// This browser's own switches, and its language.

import { switchText } from "../text/text.js";
import { recall, remember } from "./memory.js";
import { Signal } from "./signal.js";

/** @typedef {"sound" | "vibration" | "emoji" | "easy"} Switch */

/** @type {Signal<Switch | "language">} */
export const preferenceChanged = new Signal();

/** @type {string | null} The table's code, while the hand on this screen is that of someone with a child's help. */
let childAt = null;

/**
 * A child's help turns the easy view on. Its switch then holds for that table alone,
 * so a borrowed phone is given back as it was.
 * @param {Switch} name
 */
export function isOn(name) {
  if (name === "easy" && childAt) return recall("easyOffAt") !== childAt;
  return recall(name) ?? name !== "easy";
}

/**
 * Returns whether the easy view has come or gone.
 * @param {import("./views.js").View | null} view
 */
export function followHelp(view) {
  const before = isOn("easy");
  const seat = view?.scene.seat ?? view?.scene.cover;
  // A screen that is passed round stays as it is between two hands.
  if (view?.room.passed && seat === undefined) return false;
  childAt = view?.room.seats[seat ?? -1]?.help === "child" ? view.room.code : null;
  return isOn("easy") !== before;
}

/**
 * @param {Switch} name
 * @param {boolean} on
 */
export function turn(name, on) {
  if (name === "easy" && childAt) remember("easyOffAt", on ? undefined : childAt);
  else remember(name, on);
  preferenceChanged.emit(name);
}

/** Returns false, and keeps the present language, if the new one cannot be fetched. @param {string} language */
export async function chooseLanguage(language) {
  const before = recall("language");
  remember("language", language); // Already, since a page whose server has been upgraded starts again.
  const fetched = await switchText(language);
  if (fetched) preferenceChanged.emit("language");
  else if (recall("language") === language) remember("language", before);
  return fetched;
}
