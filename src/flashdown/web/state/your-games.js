// The tables and units that this browser has a place at, each as it was last seen.

import { localHost, roleAt } from "../connection/api.js";
import { setup } from "../connection/setup.js";
import { isAlone } from "./lineup.js";
import { recall, remember } from "./memory.js";

/** @import { Edition, Look, UnitScene } from "../connection/wire.js" */
/** @import { View } from "./views.js" */

/**
 * @typedef {object} Game
 * @property {string} code
 * @property {number} at
 * @property {"alone" | "table" | "screen" | "passed" | "unit"} kind
 * @property {Edition} [edition]
 * @property {{name?: string, number?: number, picture?: Look["picture"], you?: boolean, score?: number, look?: Look}[]} players
 * @property {string} [name] Of a table that is kept, which stays on the list.
 * @property {string} [daily] The date, while it is at the deal of the day.
 * @property {boolean} [over] The match is finished, or the unit has no players.
 * @property {number} [removed] When it was put among the recently removed.
 * @property {boolean} [deleted] Its host deleted it, and can undo that by opening it.
 */

const DAY = 24 * 60 * 60 * 1000;
const ONE_SITTING = DAY / 6;
// The host may have kept a table after this page had left it, and then it is wanted next week.
const REMATCH_WITHIN = 8 * DAY;
const LONG_AGO = 1;

/** @param {Game} game */
const isDone = ({ over, kind, at, name, removed }) =>
  over && !name && !removed && kind !== "unit" && Date.now() - at > REMATCH_WITHIN;

/** @param {Game} game */
const isExpired = ({ removed }) => removed && Date.now() - removed > setup.deletedFor;

/** @returns {Record<string, Game>} By the name that its token is kept under. */
function known() {
  const kept = Object.entries(recall("games") ?? fromFirstRelease());
  // The exported app forgets an expired one only once it has erased the table.
  return Object.fromEntries(kept.filter(([, game]) => !isDone(game) && (localHost || !isExpired(game))));
}

/** The first release stored only the last table, and the last unit of each edition. */
function fromFirstRelease() {
  /** @type {Record<string, Game>} */
  const games = {};
  const last = recall("table");
  const kind = !last?.label ? "table" : last.label.endsWith("unit") ? "unit" : "passed";
  if (last) games[last.code] = { code: last.code, at: last.at, kind, players: [] };
  for (const [edition, unit] of Object.entries(recall("units") ?? {}))
    if (unit) games[unit.code] = { ...unit, kind: "unit", edition, players: [] };
  return games;
}

/** @type {(place: string, game: Game) => void} */
const put = (place, game) => remember("games", { ...known(), [place]: game });

/** @type {(place: string, game: Omit<Game, "at">) => void} */
const note = (place, game) => put(place, { ...game, at: Date.now() });

/** Newest first. */
const listed = () =>
  Object.entries(known())
    .filter(([, { removed }]) => !removed)
    .sort(([, one], [, other]) => other.at - one.at);

/** @param {Edition | undefined} edition */
export const lastUnit = (edition) =>
  listed().find(([, game]) => game.kind === "unit" && game.edition === edition)?.[1];

/** A finished unit is listed only if "Real cards" would now open a newer one. @param {Game} game */
const hasScoresOutOfReach = ({ kind, players, edition, code }) =>
  kind === "unit" && players.length > 0 && lastUnit(edition)?.code !== code;

/** The unfinished ones, the kept ones, and a table of friends who may be having a rematch, or who need it opened here. */
export const yourGames = () =>
  listed().filter(
    ([, game]) =>
      !game.over ||
      game.name ||
      game.kind === "table" ||
      roleAt(game.code) === "hosting" ||
      hasScoresOutOfReach(game),
  );

/** Those that can still be brought back, with the last one to go first. */
export const removedGames = () =>
  Object.entries(known())
    .filter(([, game]) => game.removed && !isExpired(game))
    .sort(([, one], [, other]) => Number(other.removed) - Number(one.removed));

/** @param {string} place */
export const isAnotherEvening = (place) => Date.now() - (known()[place]?.at ?? Date.now()) > ONE_SITTING;

export const knownCodes = () => Object.values(known()).map(({ code }) => code);

export const expiredGames = () => Object.entries(known()).filter(([, game]) => isExpired(game));

/** A table has a line for a seat and another for a TV, and either is reason to keep it. @param {string} code */
export const isWanted = (code) =>
  Object.values(known()).some((game) => game.code === code && !isExpired(game));

/** @param {string} place */
export function forgetGame(place) {
  const { [place]: _, ...others } = known();
  remember("games", others);
}

/** A browser that has given up its seat must still be able to open a table that it hosts, so it does as the TV. @param {string} place */
export function listAsScreen(place) {
  const game = known()[place];
  if (game)
    put(`${game.code}.screen`, {
      ...game,
      kind: "screen",
      players: game.players.map((each) => ({ ...each, you: false })),
    });
}

/** Another tab may have forgotten it meanwhile. @type {(place: string, changes: Partial<Game>) => void} */
function change(place, changes) {
  const game = known()[place];
  if (game) put(place, { ...game, ...changes });
}

/** @param {string} place */
export const removeGame = (place) => change(place, { removed: Date.now() });

/** Makes a removed game expire now. @param {string} place */
export const eraseGame = (place) => change(place, { removed: LONG_AGO });

/** @param {string} place */
export function putBack(place) {
  const game = { ...known()[place], removed: undefined };
  change(place, isDone(game) ? { ...game, at: Date.now() } : game);
}

/** Puts a table that its host has deleted among the recently removed, until it is seen again. @param {string} place */
export function setAside(place) {
  const game = known()[place] ?? { code: place.split(".")[0], at: Date.now(), kind: "table", players: [] };
  if (!game.deleted) put(place, { ...game, removed: Date.now(), deleted: true });
}

/** Lists a table that the exported app has found in its storage. @param {Game} game */
export function listAgain(game) {
  if (!knownCodes().includes(game.code)) put(game.code, game);
}

/** @type {(place: string, view: View) => void} */
export function noteTable(place, view) {
  const { room, scene, isScreen } = view;
  if (room.lesson) return;
  const { seats, sheet, passed } = room;
  const alone = roleAt(room.code) === "alone" || (room.stage !== "lobby" && isAlone(view));
  const totals = sheet?.score.totals ?? scene.play?.scores;
  note(place, {
    code: room.code,
    kind: isScreen ? "screen" : passed ? "passed" : alone ? "alone" : "table",
    edition: room.settings.rules.edition,
    players: (sheet?.summary ? sheet.players.slice(0, totals?.length) : seats).map(
      ({ id, name, unnamed, look, level }, seat) => ({
        look: room.season?.name && !level ? look : undefined,
        ...(!unnamed ? { name } : passed ? { number: seat + 1 } : { picture: look?.picture }),
        you: id === scene.you && !passed,
        score: totals && (totals[seat] ?? sheet?.newcomersTotal),
      }),
    ),
    daily: room.daily,
    over: Boolean(sheet?.summary),
    name: room.season?.name ?? undefined,
  });
}

/** @type {(code: string, scene: UnitScene) => void} */
export function noteUnit(code, { settings, pad }) {
  note(code, {
    code,
    kind: "unit",
    edition: settings.rules.edition,
    players: pad.players.map((number) => ({ name: pad.names[number], number, score: pad.totals[number] })),
    over: pad.winners.length > 0 || !pad.players.length,
  });
}
