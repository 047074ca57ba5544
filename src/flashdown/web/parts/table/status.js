// Two lines: what just happened and why, and what is wanted now. Over a menu, only the idle warning shows.

import { setup } from "../../connection/setup.js";
import { tellEvent } from "../../state/lineup.js";
import { whyOffline } from "../../state/notices.js";
import { prompt } from "../../state/prompt.js";
import { statusLines } from "../../state/status-lines.js";
import { cardName } from "../../text/phrases.js";
import { t } from "../../text/text.js";
import { h, set, setText, setVars } from "../common/dom.js";
import { warning } from "../common/warnings.js";
import { secondsUntil } from "./timers.js";

/** @import { GameEvent, Play } from "../../connection/wire.js" */
/** @import { Session } from "../../state/session.js" */
/** @import { View } from "../../state/views.js" */

const REFUSAL_SHOWN = 2500;
const HELP_TOLD = 1000;
// A line about one of these is kept beside the line that follows from it.
const CAUSES = ["played", "challenged", "caught", "unslapped", "raced"];
const RESULTS = ["took", "skipped", "reversed", "out", "stacked", "swapped", "rotated", "redealt", "shed"];

/**
 * @param {Pick<Session, "notices" | "offline" | "stalled">} session
 * @param {import("../../state/racer.js").Racer} racer
 * @param {AbortSignal} until
 */
export function status(session, racer, until) {
  // A screen reader is told the top card with each turn, and is interrupted by a cue.
  const top = h("p", { class: "spoken" });
  const cue = h("p", { class: "spoken", role: "alert" });
  const progress = h("i", { class: "progress" });
  racer.moment.listen(
    (moment) => moment === "go" && racer.race && setText(cue, t(setup.races[racer.race.kind].words.go)),
    until,
  );
  const happened = h("p", { class: "happened" });
  const wanted = h("p", { class: "wanted" });
  const live = h("div", { role: "status" }, happened, wanted, top);
  let warned = false;
  let due = { text: "", mine: false };
  let told = "";
  let passing = { warning: "", hint: "" };
  let timer = 0;
  let turn = 0;
  /** @type {number | null} */
  let idle = null;

  function draw() {
    // A screen reader is told of the idle time once, and not at every second.
    set(live, { "aria-live": warned && idle !== null ? "off" : "polite" });
    warned = idle !== null;
    const warning = passing.warning || (idle === null ? "" : t("idle.warning", { count: idle }));
    const { above, below, tone } = statusLines({ happened: told, due, warning, hint: passing.hint });
    setText(happened, above);
    setText(wanted, below);
    set(wanted, { "data-tone": tone });
  }

  /** @type {(warning: string, hint?: string) => void} */
  function pass(warning, hint = "") {
    passing = { warning, hint };
    clearTimeout(timer);
    if (warning || hint) timer = window.setTimeout(() => pass(""), REFUSAL_SHOWN);
    draw();
  }

  const countIdle = secondsUntil((seconds) => {
    idle = seconds;
    draw();
  }, until);
  session.notices.told.listen(pass, until);
  session.notices.hinted.listen((hint) => pass("", hint), until);
  // It is told beside the bot's move, since that move changes what is wanted at once.
  let helped = { words: "", until: 0 };
  session.notices.helped.listen((words) => {
    helped = { words, until: performance.now() + HELP_TOLD };
  }, until);

  return {
    el: h("div", { class: "status" }, live, progress, cue),
    /** @type {(view: View, play: Play) => void} */
    update(view, play) {
      const before = due;
      due = prompt(view, play);
      if (session.offline) due = { text: whyOffline(session), mine: false };
      else if (racer.counted) due = { text: t("prompt.counted"), mine: false };
      else if (racer.missedCue) due = { text: t("prompt.missed_cue"), mine: false };
      const { lesson } = view.room;
      const choosing = play.actor === view.scene.seat && play.phase === "turn";
      told = performance.now() < helped.until ? `${helped.words} ${latest(view)}` : latest(view);
      setText(
        top,
        choosing
          ? `${t("pile.top", { card: cardName(play.top) })}. ${t("pile.color")} ${t(`color.${play.color}`)}.`
          : "",
      );
      if (!play.timers.race) setText(cue, "");
      progress.hidden = !lesson;
      if (lesson) setVars(progress, { share: lesson.step / lesson.steps });
      countIdle(view.scene.idleEnds === null ? null : view.local(view.scene.idleEnds));
      // In a lesson, "try again" comes just as its race ends, and has to outlast that.
      const retrying = lesson !== null && !play.timers.race && play.phase === "racing";
      if (due.text !== before.text && (due.mine || before.mine || play.turn !== turn) && !retrying) pass("");
      turn = play.turn;
      draw();
    },
  };
}

/** @param {View} view */
function latest(view) {
  const first = Math.max(view.history.length - 8, 0);
  const lines = view.history
    .slice(first)
    .map((event, place) => ({ event, at: first + place, line: tellEvent(view, first + place) }))
    .filter(({ event: { type } }) => type !== "picked" && type !== "reshuffled")
    .filter(({ line }) => line);
  const [last, ...earlier] = lines.reverse();
  // One player's owed presses are told as one, so that their cause stays on show.
  const isPress = (/** @type {typeof last | undefined} */ each) =>
    each?.event.cause === "hit" && each.event.seat === last.event.seat;
  while (isPress(last) && isPress(earlier[0])) {
    last.event = { ...last.event, count: (last.event.count ?? 0) + (earlier.shift()?.event.count ?? 0) };
    last.line = tellEvent(view, last.at, last.event);
  }
  const [before] = earlier;
  return [before && last && follows(last.event, before.event) && before.line, last?.line]
    .filter(Boolean)
    .join(" ");
}

/** @type {(result: GameEvent, cause: GameEvent) => boolean} */
const follows = (result, cause) =>
  cause.type === "jumped" ||
  (cause.cause === "hit" && result.cause === "hit") ||
  (RESULTS.includes(result.type) &&
    CAUSES.includes(cause.type) &&
    result.cause !== "choice" &&
    result.cause !== "launch" &&
    (result.cause !== "timeout" || cause.type === "unslapped"));

/**
 * Tells someone who is in the menu, or watching a round again, that the table is about to go on without them.
 * @type {(key: string, until: AbortSignal) => {update(view: View): void}}
 */
export function idleWarning(key, until) {
  const warn = warning("idle", until, { whenCovered: true, ticking: true });
  const follow = secondsUntil((count) => warn(count === null ? "" : t(key, { count })), until);
  return { update: ({ scene: { idleEnds }, local }) => follow(idleEnds === null ? null : local(idleEnds)) };
}
