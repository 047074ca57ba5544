// What each player is called on this page, and who played what when seats have changed hands.

import { tell } from "../text/phrases.js";
import { t } from "../text/text.js";

/** @import { Change, Face, Pad, Room, Sheet } from "../connection/wire.js" */
/** @import { View } from "./views.js" */

/**
 * Those who gave no name get one in this page's language.
 * @type {(room: Room, you: number | null) => void}
 */
export function nameEveryone({ seats, sheet, changes = [], passed }, you) {
  const changed = changes.flatMap(({ who, before }) => [who, before ?? who]);
  for (const face of [...seats, ...(sheet?.players ?? []), ...changed].filter(({ unnamed }) => unnamed)) {
    const number = seats.findIndex(({ id }) => id === face.id) + 1;
    face.given ??= face.name;
    face.name = t(passed ? "unit.player" : face.id === you ? "seats.you" : "name.unnamed", { number });
    face.initials = passed ? String(number) : "";
  }
  for (const faces of [seats, sheet?.players ?? []]) addInitials(faces);
}

/** This player's place among those of the sheet, or -1. @type {(view: View, sheet: Sheet) => number} */
export const ownPlace = ({ room, scene }, { players }) =>
  room.passed ? -1 : players.findIndex(({ id }) => id === scene.you);

/** An event of the round, told of whoever sat there at the time. @type {(view: View, place: number) => string | null} */
export function tellEvent({ room, scene, history }, place) {
  /** @type {Face[]} */
  const holders = [...room.seats];
  for (const { events, seat = 0, before } of [...(room.changes ?? [])].reverse())
    if (before && events > place) holders[seat] = before;
  const own = holders.findIndex(({ id }) => id === scene.you);
  const names = holders.map(({ name }) => name);
  return tell(history[place], names, room.passed ? scene.seat : own < 0 ? null : own);
}

/** @type {(view: View, change: Change) => string} */
export function tellChange({ scene }, { kind, who, before }) {
  const key = `log.${kind}${who.id === scene.you && kind !== "left" ? ".you" : ""}`;
  return t(who.level ? "log.bot_took_over" : key, { name: who.name, before: before?.name });
}

/** Whether this screen is the only one that the game waits for. @param {View} view */
export const isAlone = ({ room, scene }) =>
  scene.you !== null && (room.passed || room.seats.every(({ id, level }) => level || id === scene.you));

/** On a unit's score pad. @type {(pad: Pad, number: number) => string} */
export const nameOf = (pad, number) => pad.names[number] ?? t("unit.player", { number });

/** @param {string} name */
export const letters = (name) =>
  "Segmenter" in Intl ? [...new Intl.Segmenter().segment(name)].map(({ segment }) => segment) : [...name];

/**
 * Marks each seat with its first letter, and with a second where two people share one.
 * @param {Face[]} seats
 */
function addInitials(seats) {
  const people = seats.filter(({ level, unnamed }) => !level && !unnamed);
  const names = people.map(({ name }) => letters(name.toLowerCase().replaceAll(" ", "")));
  names.forEach((own, place) => {
    const alike = names.filter((other) => other !== own && other[0] === own[0]);
    const second = own.find((letter, at) => alike.length && alike.every((other) => other[at] !== letter));
    people[place].initials = own[0].toUpperCase() + (second ?? "");
  });
}
