// What the table is waiting for, in one sentence.

import { readCard, readPlays } from "../connection/notation.js";
import { cardName } from "../text/phrases.js";
import { listOf, t } from "../text/text.js";

/** @import { Play, Race } from "../connection/wire.js" */
/** @import { View } from "./session.js" */

/**
 * @param {View} view
 * @param {Play} play
 * @returns {{text: string, mine: boolean}} `mine` if it is this player who must act.
 */
export function prompt({ scene, names, room, isScreen }, play) {
  const { timers, actor, openSeat, legal } = play;
  const nameOf = (/** @type {number | null} */ seat) => names[seat ?? -1] ?? "";
  const theirs = (/** @type {string} */ key, values = {}) => ({ text: t(key, values), mine: false });
  const mine = (/** @type {string} */ key, values = {}) => ({ text: t(key, values), mine: true });

  if (play.phase === "over") return theirs("refused.round_over");
  if (timers.pause) return theirs("refused.paused");
  if (timers.countEnds) return theirs("prompt.count");
  if (room.seats[scene.seat ?? -1]?.presence === "away") return mine("prompt.away");
  if (room.lesson && timers.race?.stage === "cued") return mine("lesson.now");
  if (room.lesson && timers.race?.stage !== "waiting")
    return mine(`lesson.${room.lesson.words}`, { seat: names.at(-1) });
  if (timers.waitingFor)
    return theirs("prompt.waiting_for", { names: listOf(timers.waitingFor.map(nameOf)) });
  if (timers.race?.stage === "lot") return theirs("prompt.lot");
  if (timers.race) return racePrompt(timers.race, scene.seat, names, isScreen);
  if (timers.unoWait) {
    if (openSeat === scene.seat) return mine("prompt.call");
    if (room.passed && legal.includes("uno")) return mine("passing.call", { name: nameOf(openSeat) });
    if (legal.includes(`catch ${openSeat}`)) return mine("prompt.catch", { seat: nameOf(openSeat) });
    return theirs("prompt.one_card", { seat: nameOf(openSeat) });
  }
  if (actor === null) return theirs("prompt.race_coming");
  const handsOn = room.passed && scene.seat !== null && room.seats.filter(({ level }) => !level).length > 1;
  if (actor !== scene.seat && handsOn) return theirs("passing.look");
  if (actor !== scene.seat && readPlays(legal).length) return mine("prompt.jump_in");
  if (actor !== scene.seat && play.stack && play.attack)
    return theirs("stack.faced", { seat: nameOf(actor), count: play.stack });
  if (actor !== scene.seat)
    return theirs(play.phase === "answering" ? "prompt.answering" : "prompt.turn_of", {
      seat: nameOf(actor),
    });
  return { text: ownTurn(play, nameOf(play.attack?.seat ?? null)), mine: true };
}

/**
 * @param {Race} race
 * @param {number | null} seat
 * @param {string[]} names
 * @param {boolean} isScreen
 */
function racePrompt(race, seat, names, isScreen) {
  const [first, second] = race.racers.map((racer) => names[racer]);
  if (isScreen)
    return {
      text: `${t(`prompt.watch_${race.kind}`, { first, second })} ${t("tv.watch_phone")}`,
      mine: true,
    };
  if (!race.racers.includes(seat ?? -1))
    return { text: t(`prompt.watch_${race.kind}`, { first, second }), mine: false };
  return { text: t(race.stage === "staked" ? "prompt.timer" : `prompt.${race.kind}`), mine: true };
}

/**
 * @param {Play} play
 * @param {string} attacker
 */
function ownTurn({ phase, legal, top, color, bluffs, stack }, attacker) {
  const plays = readPlays(legal);
  if (phase === "naming") return t("prompt.name");
  if (phase === "answering" && stack)
    return t(plays.length ? "prompt.stack" : "prompt.no_stack", {
      count: stack,
      card: cardName(plays[0]?.card ?? top),
    });
  if (phase === "answering")
    return t(legal.includes("challenge") ? "prompt.answer" : "prompt.own_card", { seat: attacker });
  if (phase === "pressing") return t(legal.includes("slap") ? "refused.slap_now" : "refused.press_now");
  if (phase === "drawn")
    return t(legal.includes("pass") ? "prompt.drawn_pass" : "prompt.drawn_press", {
      card: cardName(plays[0]?.card ?? top),
    });
  if (plays.every(({ card }) => bluffs.includes(card))) return t("prompt.draw");
  const onTop = readCard(top);
  const values = { color: t(`color.${color}`), symbol: onTop.color && t(`a.${onTop.symbol}`) };
  const fits = plays.some(({ card }) => readCard(card).color);
  return t(!fits ? "prompt.play_wild" : onTop.color ? "prompt.play" : "prompt.play_color", values);
}

/** @param {View} view */
export const isOwnTurn = ({ scene: { seat, play } }) =>
  seat !== null && play?.actor === seat && !play.timers.pause && !play.timers.countEnds;
