// What the Flash unit and each of its buttons should say.

import { nameOf } from "../../state/lineup.js";
import { listOf, t } from "../../text/text.js";

/** @import { UnitScene } from "../../connection/wire.js" */
/** @typedef {{landed: boolean, racing: boolean, pressed: Set<number>}} Moment What this page knows before the server does. */

/**
 * @typedef {object} Look
 * @property {"empty" | "joined" | "lit" | "blinking" | "pressed" | "unused"} state
 * @property {string} name
 * @property {import("../../connection/wire.js").Look} face
 * @property {string} words
 * @property {boolean} mayLeave
 */

/** @type {(number: number, scene: UnitScene, now: Moment) => Look} */
export function lookOf(number, { pad, playing, asleep, lit, why, outcome, timers }, now) {
  const seat = pad.players.indexOf(number);
  /** @type {(state: ReturnType<typeof lookOf>["state"], words?: string) => ReturnType<typeof lookOf>} */
  const look = (state, words = "") => ({
    state,
    words: asleep ? "" : words,
    name: seat < 0 ? "" : (pad.names[number] ?? ""),
    face: pad.looks[number],
    mayLeave: !playing && !asleep && seat >= 0,
  });
  if (seat < 0) return playing ? look("unused") : look("empty", t("unit.join"));
  if (asleep) return look("joined");
  if (!playing)
    return look(
      "lit",
      pad.rows.length ? t("seats.points", { count: pad.totals[number] }) : t("roster.ready"),
    );
  if (now.racing) return now.pressed.has(seat) ? look("pressed", "✓") : look("joined", t("unit.hit"));
  if (seat === lit && why !== "picked") return look("blinking", t("unit.draw_two"));
  if (seat === lit && now.landed) return look("lit", timers.pause ? "" : t("title.turn"));
  const time = outcome?.times[seat] ?? null;
  return look("joined", time === null ? "" : t("race.time", { count: time }));
}

/** @type {(scene: UnitScene, now: Moment) => string} */
export function wordsOf({ pad, playing, asleep, lit, why, outcome, timers }, now) {
  const name = nameOf(pad, pad.players[lit ?? 0]);
  if (asleep) return t("unit.asleep");
  if (!playing && pad.winners.length) {
    const names = listOf(pad.winners.map((number) => nameOf(pad, number)));
    return t("sheet.wins", { names, count: pad.winners.length });
  }
  if (!playing) return t(pad.players.length < 2 ? "unit.joining" : "unit.start");
  if (timers.pause) return t("pause.title");
  if (timers.countEnds) return t("prompt.count");
  if (now.racing) return t("race.slap");
  if (why === "timeout") return t("unit.timeout", { name });
  if (why === "slap") return t(outcome?.cause === "lot" ? "unit.unlucky" : "unit.slowest", { name });
  return now.landed ? t("prompt.turn_of", { seat: name }) : "";
}
