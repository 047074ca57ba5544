// Each edition's line: how its button looks, and where the rest is. That is fetched on first use.

/** @import { OwnSounds } from "../effects/soundtrack.js" */
/** @import { StandIn } from "../parts/real-cards/deck-guide.js" */
/** @import { Centrepiece } from "../parts/table/arena.js" */
/** @import { OwnControls } from "../parts/table/controls.js" */
/** @import { Play, UnitScene } from "../connection/wire.js" */
/** @import { Racer } from "../state/racer.js" */
/** @import { Session } from "../state/session.js" */
/** @import { UnitView, View } from "../state/views.js" */

/** @type {Record<string, {emblem: string, colors: [string, string], load(): Promise<EditionModule>}>} */
export const EDITIONS = {
  flash: { emblem: "slap", colors: ["#ffd23f", "#c98f00"], load: () => import("./flash/index.js") },
  showdown: { emblem: "bolt", colors: ["#5fe3ee", "#1a95ad"], load: () => import("./showdown/index.js") },
  classic: { emblem: "reverse", colors: ["#ff8fb8", "#b83a6e"], load: () => import("./classic/index.js") },
  attack: { emblem: "launch", colors: ["#ffa04d", "#c2560f"], load: () => import("./attack/index.js") },
};

/**
 * What an edition's `index.js` exports. It adds its own cards' faces with `addDrawings`, and `index.css` comes with it.
 * @typedef {object} EditionModule
 * @property {(session: Session, until: AbortSignal) => Centrepiece} centrepiece
 * @property {(session: Session, racer: Racer, pauseButton: HTMLElement, until: AbortSignal) => OwnControls} controls
 * @property {OwnSounds} [sounds]
 * @property {StandIn[]} [standIns] For an edition with a unit.
 * @property {() => Promise<OneScreenModule>} [loadOneScreen]
 */

/**
 * What its `one-screen.js` exports. Its `one-screen.css` comes with it.
 * @typedef {object} OneScreenModule
 * @property {(session: Session, until: AbortSignal, onRoundOver: () => void) => Unit} [unit]
 * @property {(session: Session, until: AbortSignal) => {el: HTMLElement, update(view: View, play: Play): void}} [passedLayer] It lies over a table that is passed round.
 *
 * @typedef {object} Unit
 * @property {HTMLElement} el
 * @property {(view: UnitView) => void} update
 * @property {(scene: UnitScene) => boolean} isBusy While hands are flying, a stray finger must find nothing else to press.
 */
