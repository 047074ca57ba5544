// Reads and changes settings by the server's description of them.

import { setup } from "../connection/setup.js";

/** @import { Edition, Option, Presets, Seat, Settings, Value } from "../connection/wire.js" */

/**
 * @param {Settings} settings
 * @param {Option} option
 */
export const optionValue = (settings, { name, default: fallback }) =>
  /** @type {Value} */ (settings.rules[name] ?? settings[name] ?? fallback);

/**
 * @param {Settings} settings
 * @param {Record<string, Value>} [values]
 * @returns {Settings}
 */
export function withValues(settings, values = {}) {
  const { rules, table } = setup.forms[settings.rules.edition];
  const among = (/** @type {Option[]} */ options) =>
    Object.fromEntries(options.filter(({ name }) => name in values).map(({ name }) => [name, values[name]]));
  return { ...settings, ...among(table), rules: { ...settings.rules, ...among(rules) } };
}

/**
 * Whether an option does anything, by what the server says that it needs.
 * @type {(settings: Settings, option: Option, seats?: Seat[]) => boolean} Without `seats`, at a full table.
 */
export function applies(settings, option, seats) {
  const { rules, table, needs } = setup.forms[settings.rules.edition];
  const { switches = {}, players = 0, people = 0 } = needs[option.name] ?? {};
  const switched = [...rules, ...table].every(
    (other) => !(other.name in switches) || Boolean(optionValue(settings, other)) === switches[other.name],
  );
  // People may still come, so a choice that has been made stays in view.
  if (!seats || optionValue(settings, option) !== option.default) return switched;
  return switched && seats.length >= players && seats.filter(({ level }) => !level).length >= people;
}

/** The kind of race that a game has, if any. @param {Settings} settings */
export const raceIn = ({ rules }) =>
  setup.editions[rules.edition].race ?? (rules.last_card_duel ? setup.stakedRace : null);

/** The rules that differ from the standard game. @param {Settings} settings */
export function houseRulesIn(settings) {
  const { rules, standard } = setup.forms[settings.rules.edition];
  return rules.filter(
    (each) =>
      each.name in standard && optionValue(settings, each) !== each.default && applies(settings, each),
  );
}

/**
 * The name of the preset that the settings match, if any.
 * @param {Presets} presets
 * @param {Settings} settings
 */
export function presetIn(presets, settings) {
  const { standard } = setup.forms[settings.rules.edition]; // Settings made here leave defaults out.
  /** @type {Record<string, unknown>} */
  const values = { ...standard, ...settings, ...settings.rules };
  const matches = (/** @type {string} */ name) =>
    Object.entries(presets[name]).every(([key, value]) => values[key] === value);
  return Object.keys(presets).find(matches);
}

/**
 * The same choices for another game, with the same pace and house rules if it has those.
 * @param {Settings} settings
 * @param {Edition} edition
 */
export function withEdition(settings, edition) {
  const [before, { paces, houses }] = [setup.forms[settings.rules.edition], setup.forms[edition]];
  const [pace, house] = [presetIn(before.paces, settings), presetIn(before.houses, settings)];
  const switched = { ...settings, rules: { ...settings.rules, edition } };
  const own = [...before.rules, ...before.table].map(({ name }) => name);
  const unseen = Object.entries(setup.defaults).filter(([name]) => !own.includes(name));
  const paced = pace && (paces[pace] ?? paces.normal);
  return withValues(switched, {
    ...(paced || {}),
    ...(house ? houses[house] : {}),
    ...Object.fromEntries(unseen),
  });
}

/**
 * One round of a game at a relaxed pace, unless the server was started with other options.
 * @param {Edition} edition
 * @param {string} [pace] The player's own choice, which comes before the server's.
 */
export function oneRound(edition, pace) {
  const { lengths, paces } = setup.forms[edition];
  const chosen = pace && (paces[pace] ?? paces.normal);
  return withValues(serversRules(edition), {
    ...lengths.round,
    ...paces.relaxed,
    ...setup.defaults,
    ...(chosen || {}),
  });
}

/** @param {Edition} edition */
export const serversRules = (edition) =>
  withValues(/** @type {Settings} */ ({ rules: { edition } }), setup.defaults);
