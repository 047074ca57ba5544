// The picture and colour of the person at this browser.

import { setup } from "../connection/setup.js";
import { t } from "../text/text.js";
import { recall, remember } from "./memory.js";

/** @import { Look } from "../connection/wire.js" */

/** @type {(kind: keyof Look, choices: string[], wanted: Look | undefined, taken: Look[]) => string} */
function choose(kind, choices, wanted, taken) {
  const free = choices.filter((each) => !taken.some((look) => look[kind] === each));
  const own = free.find((each) => each === wanted?.[kind]);
  return own ?? free[Math.floor(Math.random() * free.length)] ?? choices[0];
}

/** As near to the one that is wanted as the others allow. @type {(wanted: Look | undefined, taken: Look[]) => Look} */
export const freeLook = (wanted, taken) => ({
  picture: choose("picture", setup.pictures, wanted, taken),
  tint: choose("tint", setup.tints, wanted, taken),
});

/** Until they choose one, it is picked at random and remembered. */
export function ownLook() {
  const kept = recall("look");
  const look = freeLook(kept, []);
  if (!kept || !isSameLook(look, kept)) remember("look", look);
  return look;
}

/** @type {(one: Look, other: Look) => boolean} */
export const isSameLook = (one, other) => one.picture === other.picture && one.tint === other.tint;

/** @type {Map<string, Look>} By table, what its join form showed, until the person has it or has been told why not. */
export const expectedLooks = new Map();

/** The name of someone who has given none. @param {Partial<Look>} [look] */
export const animalOf = (look) => t(look?.picture ? `picture.${look.picture}` : "name.unnamed");

/** For someone whom `nameEveryone` does not reach. @param {{name: string, unnamed?: boolean, look?: Look}} person */
export const nameOrAnimal = ({ name, unnamed, look }) => (unnamed ? animalOf(look) : name);

/** The default look for a seat. @type {(place: number) => Look} */
export const usualLook = (place) => ({
  picture: setup.pictures[place % setup.pictures.length],
  tint: setup.tints[place % setup.tints.length],
});
