// What a page knows of a table or of a unit. Each view is made from the one before, and the server's update.

import { nameEveryone } from "./lineup.js";
import { PAIR_TINTS } from "./pairs.js";

/** @import { GameEvent, Room, Scene, Timers, UnitScene } from "../connection/wire.js" */
/** @import { WholeState } from "./merging.js" */

/**
 * @typedef {object} View
 * @property {Room} room
 * @property {Scene} scene
 * @property {string[]} names By seat.
 * @property {boolean} isHost
 * @property {boolean} isScreen
 * @property {GameEvent[]} history
 * @property {GameEvent[]} news The events that came with this view. None after a reload.
 * @property {(time: number) => number} local A server's time on this page's `performance.now()`.
 * @property {number | null} clockEnds When the running Flash clock ends, on this page.
 */

/** @typedef {{scene: UnitScene} & Pick<View, "local" | "clockEnds">} UnitView */

/** @type {(before: View | null, state: WholeState, isScreen: boolean) => View} */
export function nextView(before, { now, scene, firstEvent, events, room }, isScreen) {
  const offset = performance.now() - now;
  const history = [...(before?.history.slice(0, firstEvent) ?? []), ...events];
  // A screen that is passed round is told the whole round afresh for each seat.
  const handedOn = room.passed && before?.scene.play?.deal === scene.play?.deal;
  const sameSeat = before?.scene.seat === scene.seat;
  const view = {
    room,
    scene,
    names: before?.names ?? [],
    isHost: scene.you !== null && scene.you === room.host,
    isScreen,
    history,
    news: handedOn ? history.slice(before?.history.length) : sameSeat ? events : [],
    local: (/** @type {number} */ time) => time + offset,
    clockEnds: clockEnds(scene.play, offset, before?.scene.play, before?.clockEnds),
  };
  if (room !== before?.room) nameSeats(view);
  return view;
}

/** @type {(before: UnitView | null, state: {now: number, scene: UnitScene}) => UnitView} */
export function nextUnitView(before, { now, scene }) {
  const offset = performance.now() - now;
  const ends = clockEnds(scene, offset, before?.scene, before?.clockEnds);
  const { looks, sides } = scene.pad;
  scene.pad.ownLooks = { ...looks };
  for (const [place, pair] of sides.filter((side) => side[1]).entries())
    for (const number of pair) looks[number] = { ...looks[number], tint: PAIR_TINTS[place] };
  return { scene, local: (time) => time + offset, clockEnds: ends };
}

/** In this page's language. @param {View} view */
export function nameSeats(view) {
  nameEveryone(view.room);
  view.names = view.room.seats.map((seat) => seat.name);
}

/** Takes the hand off a screen that is passed round, and says whether this is one. @param {View | null} view */
export function coverHand(view) {
  if (!view?.room.passed || !view.scene.play) return false;
  const play = { ...view.scene.play, hand: [], partnerHand: [], bluffs: [], legal: [] };
  view.scene = { ...view.scene, seat: null, cover: undefined, play };
  return true;
}

/** As the table does for someone who has dropped. @type {(view: View | UnitView, timers?: Timers) => void} */
export function holdClock(view, timers) {
  if (!timers?.clock || !view.clockEnds) return;
  timers.clock = { length: timers.clock.length, left: view.clockEnds - performance.now() };
  view.clockEnds = null;
}

/**
 * A view that was slow on its way must not put time back on a clock that is already running.
 * @param {{turn: number, timers: Timers} | null} play
 * @param {number} offset
 * @param {{turn: number, timers: Timers} | null} [earlier]
 * @param {number | null} [endedHere] When the earlier one's clock ended on this page.
 */
function clockEnds(play, offset, earlier, endedHere) {
  const ends = play?.timers.clock?.ends;
  if (ends === undefined) return null;
  const endedBefore = earlier?.turn === play?.turn ? earlier?.timers.clock?.ends : undefined;
  if (endedBefore === undefined || !endedHere) return ends + offset;
  return Math.min(ends + offset, endedHere + ends - endedBefore);
}
