// The server's forms, limits and durations, from `table/views/setup.py`. They are loaded before anything is drawn.

import { fetchFile } from "./api.js";

/**
 * @typedef {object} Setup
 * @property {import("./wire.js").Forms} forms
 * @property {Record<string, import("./wire.js").Value>} defaults The options that the server was started with.
 * @property {import("./wire.js").Level[]} levels
 * @property {string[]} programs The ids of the server's `--bot`s: each a name, `#` and a checksum.
 * @property {boolean} [inviteOnly] Whether it takes an invitation to make a table.
 * @property {string} client A hash of the files that this page loaded.
 * @property {import("./wire.js").Reacted["emoji"][]} emoji
 * @property {number} fewestPlayers
 * @property {number} fewestInPairs
 * @property {number} mostPlayers
 * @property {number} longestHeadStart
 * @property {number} mostExtraSeconds
 * @property {number} silence
 * @property {number} deafAfterWaitBegins
 * @property {number} fastestReaction
 * @property {number} earlySlapLock
 * @property {number} resultShown
 * @property {number} holdToReset
 * @property {number} lateSlap
 * @property {number} deletedFor
 * @property {number} lightRaces
 * @property {string[]} pictures
 * @property {string[]} tints
 * @property {string[]} botNames
 * @property {number} largestRound In bytes.
 * @property {number} largestTableFile The same.
 * @property {number} longestTableName
 * @property {number[]} unitSpeeds
 * @property {Record<string, Traits>} editions In the order that they are offered.
 * @property {string} defaultEdition
 * @property {Record<string, RaceRules>} races By kind.
 * @property {string} stakedRace The kind that a house rule can add to an edition.
 * @property {{loader: string, packed: Record<string, {path: string, size: number}>, server: string | null, friends: FriendsSetup | null}} [exported] Only with no server.
 * @property {Record<string, string>} houseCards The card that an option adds.
 */

/** @typedef {{network: string, qr: string, relays: string[], ice: RTCIceServer[]}} FriendsSetup Two modules by their paths in the site, and others' services. */

/**
 * @typedef {object} Traits
 * @property {boolean} headline
 * @property {boolean} clocked
 * @property {string | null} race
 * @property {boolean} passable
 * @property {boolean} lesson
 * @property {string[]} examples
 * @property {{fewest: number, players: number, points: [string, number][], deck: number} | null} unit
 */

/**
 * What the page reads of a kind of race. `rules/race.py` says what each field means.
 * @typedef {object} RaceRules
 * @property {boolean} everyoneRuns
 * @property {boolean} staked
 * @property {[number, number]} wait
 * @property {boolean} falseStarts
 * @property {boolean} oneScreenWaits
 * @property {string} glyph
 * @property {"slap" | "green"} sound
 * @property {{title: string, wait: string, go: string, watch: string}} words
 */

export const setup = /** @type {Setup} */ ({});

export const loadSetup = async () => Object.assign(setup, await fetchFile("setup.json"));

/** @param {{kind?: string} | null | undefined} race An open race, or the event that ended one. */
export const rulesOf = (race) => (race?.kind ? setup.races[race.kind] : undefined);

/** In the order that they are offered. @param {(traits: Traits) => unknown} has */
export const editionsWith = (has) => Object.keys(setup.editions).filter((name) => has(setup.editions[name]));

/** Whether players join a unit by its own buttons, and not on its score pad. @param {string} edition */
export const joinsByButtons = (edition) => setup.editions[edition].unit?.fewest === 0;
