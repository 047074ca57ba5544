// Reads and changes settings by the server's description of them.

import { setup } from "../connection/setup.js";

/** @import { Edition, Option, Presets, Settings, Value } from "../connection/wire.js" */

/**
 * @param {Settings} settings
 * @param {Option} option
 */
export const optionValue = (settings, { name, rule, default: fallback }) =>
  /** @type {Value} */ ((rule ? settings.rules[name] : settings[name]) ?? fallback);

/**
 * @param {Settings} settings
 * @param {Record<string, Value>} [values]
 * @returns {Settings}
 */
export function withValues(settings, values = {}) {
  const changed = { ...settings, rules: { ...settings.rules } };
  for (const { name, rule } of setup.forms[settings.rules.edition].options) {
    const value = values[name];
    if (value !== undefined) Object.assign(rule ? changed.rules : changed, { [name]: value });
  }
  return changed;
}

/**
 * The name of the preset that the settings match, if any.
 * @param {Presets} presets
 * @param {Settings} settings
 */
export function presetIn(presets, settings) {
  /** @type {Record<string, unknown>} */
  const values = { ...settings, ...settings.rules };
  const matches = (/** @type {string} */ name) =>
    Object.entries(presets[name] ?? {}).every(([key, value]) => values[key] === value);
  return Object.keys(presets).find(matches);
}

/**
 * The same choices for another game, at the same pace if it has that one.
 * @param {Settings} settings
 * @param {Edition} edition
 */
export function withEdition(settings, edition) {
  const pace = presetIn(setup.forms[settings.rules.edition].paces, settings);
  const { paces } = setup.forms[edition];
  const switched = { ...settings, rules: { ...settings.rules, edition } };
  return withValues(switched, pace ? (paces[pace] ?? paces.normal) : {});
}

/**
 * One round of a game.
 * @param {Edition} edition
 * @param {string} [pace]
 */
export function oneRound(edition, pace = "relaxed") {
  const { lengths, paces } = setup.forms[edition];
  const plain = /** @type {Settings} */ ({ rules: { edition } });
  return withValues(plain, { ...lengths.round, ...(paces[pace] ?? paces.normal) });
}
