// What each player is called on this page, and who played what when seats have changed hands.

import { tell } from "../text/phrases.js";
import { t } from "../text/text.js";
import { animalOf, usualLook } from "./look.js";
import { shareColors } from "./pairs.js";

/** @import { Change, Face, GameEvent, Pad, PastMatch, Room, Sheet } from "../connection/wire.js" */
/** @import { View } from "./views.js" */

/**
 * Those who gave no name get one in this page's language: usually their animal's.
 * It is never "You", since a name goes into sentences that are in the third person.
 * @type {(room: Room, older?: PastMatch[]) => void}
 */
export function nameEveryone(room, older = []) {
  const { seats, watchers = [], sheet, season, settings, changes = [], passed } = room;
  const { standings = [], recent = [], resting = [] } = season ?? {};
  const lists = [
    sheet?.players ?? [],
    standings.map(({ who }) => who),
    resting,
    ...[...recent, ...older].map(({ players }) => players),
  ];
  // Someone who is still here is shown as they are now.
  for (const faces of lists)
    faces.forEach((face, place) => {
      const {
        name,
        unnamed,
        ownLook,
        look = usualLook(place),
      } = seats.find(({ id }) => id === face.id) ?? face;
      Object.assign(face, { name, unnamed, look: ownLook ?? look });
    });
  for (const faces of [seats, sheet?.players.slice(0, sheet.score.totals.length) ?? []])
    shareColors(settings.rules, faces);
  const changed = changes.flatMap(({ who, before }) => [who, before ?? who]);
  const typed = seats.filter(({ unnamed }) => !unnamed).map(({ name }) => name);
  /** @type {Face[]} */
  const everyone = [...seats, ...watchers, ...lists.flat(), ...changed];
  for (const face of everyone.filter(({ unnamed }) => unnamed)) {
    const number = seats.findIndex(({ id }) => id === face.id) + 1;
    face.given ??= face.name;
    if (passed) face.name = t("unit.player", { number });
    else face.name = typed.includes(animalOf(face.look)) ? `${animalOf(face.look)} 2` : animalOf(face.look);
  }
}

/** What this page calls the player whom the table knows by that name. @type {(room: Room, name: string | null) => string | null} */
export const shownName = ({ seats }, name) => seats.find(({ given }) => given === name)?.name ?? name;

/** Whom "you" means. Nobody, on a screen that everyone reads in turn. @param {View} view */
export const readerOf = ({ room, scene }) => (room.passed ? null : scene.you);

/** This player's place among those of the sheet, or -1. @type {(view: View, sheet: Sheet) => number} */
export const ownPlace = (view, { players }) => players.findIndex(({ id }) => id === readerOf(view));

/** Who held each seat at an event of the round. @type {(room: Room, place: number) => Face[]} */
function holdersAt(room, place) {
  /** @type {Face[]} */
  const holders = [...room.seats];
  for (const { events, seat = 0, before } of [...(room.changes ?? [])].reverse())
    if (before && events > place) holders[seat] = before;
  return holders;
}

/** Who played the last card before an event, or so far. They may have left since. @type {(view: View, place?: number) => Face | undefined} */
export function lastToPlay({ room, history }, place = history.length) {
  const played = history.slice(0, place).findLastIndex(({ type }) => type === "played");
  return holdersAt(room, played)[history[played]?.seat ?? -1];
}

/**
 * An event of the round, told of whoever sat there at the time. A bluff is told of whoever made it.
 * @type {(view: View, place: number, event?: GameEvent) => string | null}
 */
export function tellEvent(view, place, event = view.history[place]) {
  const holders = holdersAt(view.room, place);
  const accused = (event.type === "challenged" || event.cause === "bluff") && lastToPlay(view, place);
  // Someone who has no seat now is named from one past the last.
  const gone =
    accused && !holders.some(({ id }) => id === accused.id) ? holders.push(accused) - 1 : undefined;
  const told = gone ? { ...event, [event.type === "took" ? "by" : "target"]: gone } : event;
  const own = holders.findIndex(({ id }) => id === readerOf(view));
  const names = holders.map(({ name }) => name);
  return tell(told, names, own < 0 ? null : own);
}

/** @type {(view: View, change: Change) => string} */
export function tellChange(view, { kind, who, before }) {
  const key = `log.${kind}${who.id === readerOf(view) && kind !== "left" ? ".you" : ""}`;
  return t(who.level ? "log.bot_took_over" : key, { name: who.name, before: before?.name });
}

/** Whether this screen is the only one that the game waits for. @param {View} view */
export const isAlone = ({ room, scene }) =>
  scene.you !== null && (room.passed || room.seats.every(({ id, level }) => level || id === scene.you));

/** The host in person, or someone who has taken the role: more than a stand-in. @param {View} view */
export const runsTable = ({ isHost, room }) => isHost && room.actingFor === undefined;

/** The table's own host, while another does their job. @param {Room} room */
export const absentHost = ({ actingFor, awayHost }) => actingFor ?? awayHost;

/** On a unit's score pad. @type {(pad: Pad, number: number) => string} */
export const nameOf = (pad, number) => pad.names[number] ?? t("unit.player", { number });

/** The people who are not ready, the host aside. A kept table waits for nobody who is absent. @param {View} view */
export const unready = ({ room: { seats, host, season } }) =>
  seats
    .filter(({ id, level, ready, offline }) => !level && !ready && id !== host && !(offline && season?.name))
    .map(({ name }) => name);
