// Each edition's line: how its button looks, and its own parts.

import { SCENES } from "../parts/teaching/picture-guide.js";
import * as attack from "./attack/index.js";
import * as classic from "./classic/index.js";
import * as flash from "./flash/index.js";
import * as showdown from "./showdown/index.js";

/** @import { OwnSounds } from "../effects/soundtrack.js" */
/** @import { Substitute } from "../parts/real-cards/deck-guide.js" */
/** @import { Centrepiece } from "../parts/table/arena.js" */
/** @import { Play, UnitScene } from "../connection/wire.js" */
/** @import { Session } from "../state/session.js" */
/** @import { UnitView, View } from "../state/views.js" */

/** @type {Record<string, {emblem: string, colors: [string, string]} & EditionModule>} */
export const EDITIONS = {
  flash: { emblem: "slap", colors: ["#ffd23f", "#c98f00"], ...flash },
  showdown: { emblem: "bolt", colors: ["#5fe3ee", "#1a95ad"], ...showdown },
  classic: { emblem: "reverse", colors: ["#ff8fb8", "#b83a6e"], ...classic },
  attack: { emblem: "launch", colors: ["#ffa04d", "#c2560f"], ...attack },
};
for (const [name, { scenes }] of Object.entries(EDITIONS)) SCENES[name] = scenes;

/**
 * What an edition's `index.js` exports. It adds its own cards' faces with `addDrawings`.
 * @typedef {object} EditionModule
 * @property {(session: Session, until: AbortSignal) => Centrepiece} centrepiece
 * @property {(typeof SCENES)[string]} scenes How to play it, in three pictures.
 * @property {(buttons: HTMLElement[], session: Session, until: AbortSignal) => void} [holdWithPause] Gives a meaning to holding Pause and the big button.
 * @property {OwnSounds} [sounds]
 * @property {Substitute[]} [substitutes] For an edition with a unit.
 * @property {(session: Session, until: AbortSignal, scores: ScorePad) => Unit} [unit]
 * @property {(session: Session, until: AbortSignal) => {el: HTMLElement, update(view: View, play: Play): void}} [passedLayer] It lies over a table that is passed round.
 *
 * @typedef {{enterRound(): void, editPlayers(): void}} ScorePad
 *
 * @typedef {object} Unit
 * @property {HTMLElement} el
 * @property {HTMLElement} [dialog] It lies over the unit when it is open.
 * @property {(view: UnitView) => void} update
 * @property {(scene: UnitScene) => boolean} isBusy While hands are flying, a stray finger must find nothing else to press.
 */
