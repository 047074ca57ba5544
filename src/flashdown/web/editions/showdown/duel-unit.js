// The Showdown unit on a screen of its own: a paddle at each end, and the timer between them.

import { fling } from "../../effects/motion.js";
import { play } from "../../effects/sound.js";
import { repeater, WAITING_BEEP } from "../../effects/soundtrack.js";
import { cardBack } from "../../parts/art/card.js";
import { glyphIcon } from "../../parts/art/glyphs.js";
import { h, set, setText, slot } from "../../parts/common/dom.js";
import { avatarOf } from "../../parts/people/avatar.js";
import { unitButton } from "../../parts/real-cards/unit-button.js";
import { ScreenRacer } from "../../state/screen-racer.js";
import { inSeconds, t } from "../../text/text.js";
import { paddleTakers } from "./paddle-takers.js";

/** @import { Outcome, Race } from "../../connection/wire.js" */

/**
 * @typedef {object} Duel
 * @property {Race} [race]
 * @property {{seat: number, name?: string, bot?: boolean, tint?: string, who?: import("../../parts/people/avatar.js").Someone}[]} paddles
 * @property {Outcome | null} outcome
 * @property {number} [stake] The unit does not know it, when the cards are real.
 */

const KEYS = ["A", "L"];
const CARDS_FOR_SHOW = 3;
const RESULT_KEPT = 8000;

/** The catalogue's keys for its parts. Only with real cards does it go by the toy's names. */
const TOY_WORDS = { paddle: "unit.paddle", timer: "unit.timer", ready: "unit.press_timer" };

/** @type {(racer: ScreenRacer, until: AbortSignal, called?: typeof TOY_WORDS) => {el: HTMLElement, ends: HTMLElement[], update(duel: Duel): void, stop(): void}} */
export function duelUnit(racer, until, called = TOY_WORDS) {
  /** @type {Duel | null} */
  let shown = null;
  let staleAt = 0; // A result is not left up for the next two who duel.
  const beep = repeater("wait", until);
  let heardStage = "";
  const ends = KEYS.map((key, side) => {
    const [name, words, time] = [h("small"), h("b"), h("small")];
    const down = (/** @type {number} */ at) =>
      shown && !shown.paddles[side].bot && racer.press(shown.paddles[side].seat, at);
    const mark = h("span", { class: "unit-mark" });
    const face = h("span", { class: "facing" }, mark, h("span", {}, name, words, time));
    const label = `${t(called.paddle)} ${side + 1}`;
    const paddle = unitButton("big-paddle", label, { keys: [key, String(side + 1)], down }, until, face);
    const el = h("div", { class: "end", "data-side": side + 1 }, paddle, h("i", { class: "red-light" }));
    return { el, showMark: slot(mark), paddle, name, words, time, label };
  });
  const label = h("b");
  const timer = unitButton(
    "timer-button",
    t(called.timer),
    { keys: ["Space"], down: () => racer.startTimer() },
    until,
    glyphIcon("bolt"),
    label,
  );
  const stake = h("div", { class: "unit-stake" });
  const showStake = slot(stake);
  const status = h("p", { class: "spoken", role: "status" });
  const el = h(
    "div",
    { class: "unit-face duel-unit" },
    ends[0].el,
    h("div", { class: "duel-middle" }, stake, h("div", { class: "dome" }, timer)),
    ends[1].el,
    status,
  );

  racer.moment.listen((moment) => {
    play(moment === "go" ? "green" : "press");
    if (shown) update(shown);
  }, until);

  /** @param {string} stage */
  function soundStage(stage) {
    if (stage !== heardStage && stage === "waiting") play("wait");
    if (stage !== heardStage && stage === "stopped") play("false_start", { felt: true });
    beep(stage === "waiting" ? () => WAITING_BEEP : null);
    heardStage = stage;
  }

  /** @param {Duel} duel */
  function update(duel) {
    const { race, paddles, stake: count } = duel;
    const live = race !== undefined && race.stage !== "staked";
    if (duel.outcome && shown?.race && !race) {
      staleAt = performance.now() + RESULT_KEPT;
      setTimeout(() => until.aborted || !shown || update(shown), RESULT_KEPT + 50);
    }
    if (live) staleAt = Number.POSITIVE_INFINITY;
    const outcome = live || performance.now() >= staleAt ? null : duel.outcome;
    const stage = racer.racing && race?.stage === "waiting" ? "cued" : (race?.stage ?? "over");
    const loser = ends[paddles.findIndex(({ seat }) => seat === outcome?.loser)];
    if (loser && shown?.race && !race) {
      fling(
        cardBack,
        count ?? 2 * CARDS_FOR_SHOW,
        timer.getBoundingClientRect(),
        loser.paddle.getBoundingClientRect(),
      );
      for (const card of [0, 1, 2, 3]) play("draw", { after: card * 0.07 });
      play("penalty", { after: 0.35, felt: true });
    }
    shown = duel;
    set(el, { "data-race": stage });
    soundStage(stage);
    showStake(count ?? CARDS_FOR_SHOW, () => Array.from({ length: count ?? CARDS_FOR_SHOW }, cardBack));
    set(label, { "data-drawn": t(TIMER_SAYS[stage] ?? called.timer) });
    ends.forEach((end, side) => {
      const { seat, name = "", bot = false, tint, who } = paddles[side];
      end.showMark(JSON.stringify([who?.look, who?.level && who.name]), () => [
        glyphIcon(String(side + 1)),
        who && avatarOf(who),
      ]);
      const time = outcome?.times[seat] ?? null;
      const lost = end === loser;
      const early = race?.early.includes(seat) || (lost && outcome?.cause === "false_start");
      set(end.el, {
        "data-state": early ? "early" : lost ? "lost" : outcome ? "won" : null,
        "data-pressed": live && (racer.pressed.has(seat) || race.pressed.includes(seat)),
        "data-bot": bot,
        "data-tint": tint,
      });
      set(end.name, { "data-drawn": name });
      set(end.words, {
        "data-drawn": early ? t("race.false_start") : paddleSays(stage, outcome, lost, count),
      });
      set(end.time, {
        "data-drawn":
          time !== null && time >= 0
            ? timeInWords(time, outcome?.headStarts[seat])
            : outcome?.cause === "lot"
              ? t("race.by_lot")
              : "",
      });
    });
    const cause = outcome?.cause === "false_start" ? "unit.went_early" : "unit.lost";
    const name = paddles[ends.indexOf(loser)]?.name ?? loser?.label;
    setText(status, loser ? t(cause, { name }) : t(TIMER_SAYS[stage] ?? called.ready));
  }

  return { el, ends: ends.map((end) => end.el), update, stop: () => soundStage("over") };
}

/** A head start is shown, or the longer time would seem to have won. @type {(time: number, headStart?: number) => string} */
const timeInWords = (time, headStart) =>
  (headStart ? [time, headStart] : [time]).map((each) => inSeconds(each)).join(" − ");

/** @type {Record<string, string>} */
const TIMER_SAYS = { waiting: "race.wait_duel", cued: "race.go_duel", stopped: "race.false_start" };

/** @type {(stage: string, outcome: Outcome | null, lost: boolean, stake?: number) => string} */
function paddleSays(stage, outcome, lost, stake) {
  if (outcome && !lost) return t(outcome.cause === "lot" ? "unit.lucky" : "unit.safe");
  if (outcome) return stake === undefined ? t("unit.take") : t("unit.take_count", { count: stake });
  if (stage === "staked")
    return stake === undefined ? t("unit.press_timer") : t("race.for", { count: stake });
  return stage === "waiting" || stage === "cued" ? t(TIMER_SAYS[stage]) : "";
}

/** For real cards. @type {NonNullable<import("../index.js").EditionModule["unit"]>} */
export function unit(session, until, scores) {
  const racer = new ScreenRacer(session, () => session.unit?.scene, until);
  const duel = duelUnit(racer, until);
  const takers = paddleTakers(session, scores.editPlayers);
  for (const [seat, end] of duel.ends.entries()) end.append(takers.opener(seat));
  return {
    el: duel.el,
    dialog: takers.el,
    update({ scene: { pad, timers, outcome } }) {
      const others = pad.players.filter((each) => !pad.paddles.includes(each)); // They lend their colours.
      const paddles = pad.paddles.map((number, seat) => ({
        seat,
        name: number ? pad.names[number] : undefined,
        tint: pad.looks[number ?? others.shift() ?? 1].tint,
        who: number ? { look: pad.looks[number] } : undefined,
      }));
      duel.update({ race: timers.race, paddles, outcome });
    },
    isBusy: ({ timers: { race } }) => race !== undefined && race.stage !== "staked",
  };
}
