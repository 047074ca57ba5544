/** @import { Face } from "../connection/wire.js" */

/** @param {string} name */
export const letters = (name) =>
  "Segmenter" in Intl ? [...new Intl.Segmenter().segment(name)].map(({ segment }) => segment) : [...name];

/**
 * Marks each seat with its first letter, and with a second where two people share one.
 * @param {Face[]} seats
 */
export function addInitials(seats) {
  const people = seats.filter(({ level, unnamed }) => !level && !unnamed);
  const names = people.map(({ name }) => letters(name.toLowerCase().replaceAll(" ", "")));
  names.forEach((own, place) => {
    const alike = names.filter((other) => other !== own && other[0] === own[0]);
    const second = own.find((letter, at) => alike.length && alike.every((other) => other[at] !== letter));
    people[place].initials = own[0].toUpperCase() + (second ?? "");
  });
}
