// Words what the table is waiting for. The table works that out, in `table/views/prompt.py`.

import { rulesOf } from "../connection/setup.js";
import { cardName } from "../text/phrases.js";
import { listOf, ownKey, t } from "../text/text.js";
import { lastToPlay } from "./lineup.js";

/** @import { Play, Prompt } from "../connection/wire.js" */
/** @import { View } from "./views.js" */

/**
 * @param {View} view
 * @param {Play} play
 * @returns {{text: string, mine: boolean}} `mine` if it is this player who must act.
 */
export function prompt(view, play) {
  const { key, mine = false, seats = [], card, color, symbol, count } = inThisMode(view, play) ?? play.prompt;
  const names = seats.map((seat) => (key === "prompt.answer" && lastToPlay(view)?.name) || view.names[seat]);
  const text = t(ownKey(key, view.room.settings.rules.edition), {
    seat: names[0],
    name: names[0],
    first: names[0],
    second: names[1],
    names: listOf(names),
    card: card && cardName(card),
    color: color && t(`color.${color}`),
    symbol: symbol && t(`a.${symbol}`),
    count,
  });
  const race = rulesOf(play.timers.race);
  if (!view.isScreen || key !== race?.words.watch) return { text, mine };
  // A TV lags, so those who race must not go by it.
  const people = seats
    .map((seat) => view.room.seats[seat])
    .filter(({ level, presence }) => !level && presence !== "away");
  const who = { names: listOf(people.map(({ name }) => name)), count: people.length };
  if (!people.length) return { text, mine };
  return {
    text: race.everyoneRuns ? `${text} ${t("tv.watch_phone")}` : t("tv.racers_watch", who),
    mine: true,
  };
}

/**
 * What is said instead to someone who is away, has their cue, is in a lesson, or passes a screen round.
 * @type {(view: View, play: Play) => Prompt | undefined}
 */
function inThisMode({ scene, room }, { timers, phase, actor, openSeat, legal, prompt }) {
  if (phase === "over" || timers.pause || timers.countEnds) return;
  if (room.seats[scene.seat ?? -1]?.presence === "away") return { key: "prompt.away", mine: true };
  if (timers.race?.stage === "cued" && timers.race.racers.includes(scene.seat ?? -1))
    return { key: "lesson.now", mine: true };
  if (room.lesson && timers.race?.stage !== "waiting")
    return { key: `lesson.${room.lesson.words}`, mine: true, seats: [room.seats.length - 1] };
  if (!room.passed || timers.waitingFor || timers.race) return;
  if (timers.unoWait) {
    const callsForAnother = openSeat !== null && openSeat !== scene.seat && legal.includes("uno");
    return callsForAnother ? { key: "passing.call", mine: true, seats: [openSeat] } : undefined;
  }
  if (actor === null || actor === scene.seat || timers.delayed || phase === "owing") return;
  // The page can cover a hand before the table knows, and the prompt must then tell nothing of it.
  if (scene.seat === null)
    return prompt.mine && !legal.length ? { key: "prompt.turn_of", seats: [actor] } : undefined;
  if (room.seats.filter(({ level }) => !level).length > 1) return { key: "passing.look" };
}

/** @param {View} view */
export const isOwnTurn = ({ scene: { seat, play } }) =>
  seat !== null && play?.actor === seat && !play.timers.pause && !play.timers.countEnds;
