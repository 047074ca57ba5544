// The tables and units that this browser has a place at, each as it was last seen.

import { localHost } from "../connection/api.js";
import { isAlone } from "./lineup.js";
import { recall, remember } from "./memory.js";

/** @import { Edition, UnitScene } from "../connection/wire.js" */
/** @import { View } from "./views.js" */

/**
 * @typedef {object} Game
 * @property {string} code
 * @property {number} at
 * @property {"alone" | "table" | "screen" | "passed" | "unit"} kind
 * @property {Edition} [edition]
 * @property {{name?: string, number?: number, you?: boolean, score?: number, look?: import("../connection/wire.js").Look}[]} players
 * @property {string} [name] Of a table that is kept, which stays on the list.
 * @property {boolean} [over] Or, for a unit, not begun.
 * @property {number} [removed] When it was put among the recently removed.
 * @property {boolean} [deleted] Its host deleted it, and can undo that by opening it.
 */

const EVENING = 4 * 60 * 60 * 1000;
// The host may have kept a table after this page had left it, and then it is wanted next week.
const REMATCH_WITHIN = 8 * 24 * 60 * 60 * 1000;

/** @returns {Record<string, Game>} By the name that its token is kept under. */
function known() {
  const kept = Object.entries(recall("games") ?? fromFirstRelease());
  const done = (/** @type {Game} */ { over, kind, at, name }) =>
    over && !name && kind !== "unit" && Date.now() - at > REMATCH_WITHIN;
  return Object.fromEntries(kept.filter(([, game]) => !done(game)));
}

/** It kept only the last table, and the last unit of each game. */
function fromFirstRelease() {
  /** @type {Record<string, Game>} */
  const games = {};
  const last = recall("table");
  const kind = !last?.label ? "table" : last.label.endsWith("unit") ? "unit" : "passed";
  if (last) games[last.code] = { code: last.code, at: last.at, kind, players: [] };
  for (const [edition, unit] of Object.entries(recall("units") ?? {}))
    if (unit) games[unit.code] = { ...unit, kind: "unit", edition: edition, players: [] };
  return games;
}

const newestFirst = () => Object.entries(known()).sort(([, one], [, other]) => other.at - one.at);

/** The unfinished ones, the kept ones, and a table of friends who may be having a rematch. */
export const yourGames = () =>
  newestFirst().filter(
    ([, { over, kind, name, removed }]) => !removed && (!over || name || kind === "table"),
  );

/** @param {string} place */
export const isAnotherEvening = (place) => Date.now() - (known()[place]?.at ?? Date.now()) > EVENING;

export const knownCodes = () => Object.values(known()).map(({ code }) => code);

/** @param {Edition} edition */
export const lastUnit = (edition) =>
  newestFirst().find(([, game]) => game.kind === "unit" && game.edition === edition)?.[1];

/** @param {string} place */
export function forgetGame(place) {
  const { [place]: _, ...others } = known();
  remember("games", others);
}

/** Puts a table that its host has deleted among the recently removed, until it is seen again. @param {string} place */
export function setAside(place) {
  const game = known()[place] ?? { code: place.split(".")[0], at: Date.now(), kind: "table", players: [] };
  if (!game.deleted)
    remember("games", { ...known(), [place]: { ...game, removed: Date.now(), deleted: true } });
}

/** @type {(place: string, game: Omit<Game, "at">) => void} */
const note = (place, game) => remember("games", { ...known(), [place]: { ...game, at: Date.now() } });

/** @type {(place: string, view: View) => void} */
export function noteTable(place, view) {
  const { room, scene, isScreen } = view;
  if (room.lesson) return;
  const { seats, sheet, passed } = room;
  const alone = localHost || (room.stage !== "lobby" && isAlone(view));
  const totals = sheet?.score.totals ?? scene.play?.scores;
  note(place, {
    code: room.code,
    kind: isScreen ? "screen" : passed ? "passed" : alone ? "alone" : "table",
    edition: room.settings.rules.edition,
    players: (sheet?.summary ? sheet.players.slice(0, totals?.length) : seats).map(
      ({ id, name, unnamed, look, level }, seat) => ({
        look: room.season?.name && !level ? look : undefined,
        ...(!unnamed ? { name } : passed ? { number: seat + 1 } : {}),
        you: id === scene.you && !passed,
        score: totals && (totals[seat] ?? sheet?.newcomersTotal),
      }),
    ),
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
