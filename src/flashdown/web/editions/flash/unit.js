// The Flash unit on a screen of its own: six Player Buttons round SLAP, the clock and Play/Pause.

import { setup } from "../../connection/setup.js";
import { play } from "../../effects/sound.js";
import { repeater, tickAfter } from "../../effects/soundtrack.js";
import { glyphIcon, icon } from "../../parts/art/glyphs.js";
import { button, h, set, setText, setVars } from "../../parts/common/dom.js";
import { segments } from "../../parts/options/segments.js";
import { unitButton } from "../../parts/real-cards/unit-button.js";
import { countIn } from "../../parts/table/pause.js";
import { secondsUntil } from "../../parts/table/timers.js";
import { ScreenRacer } from "../../state/screen-racer.js";
import { slapperSitsOut } from "../../state/slap.js";
import { t } from "../../text/text.js";
import { clockRing } from "./centrepiece.js";
import { lookOf, playerButton, wordsOf } from "./player-button.js";
import { holdingBoth } from "./reset-hold.js";
import { lightShow, playTone, travellingLight } from "./unit-lights.js";

/** @import { RaceSession, UnitSession } from "../../state/session.js" */
/** @import { UnitView } from "../../state/views.js" */

const HURRY = 2; // Seconds.

/** A race is on as SLAP goes down, before the server says who is in it. @param {UnitView["scene"]} scene */
function racersIn({ timers, pad, settings, lit }) {
  const seats = [...pad.players.keys()];
  const sitsOut = slapperSitsOut(settings, seats.length);
  return timers.race?.racers ?? seats.filter((seat) => !(sitsOut && seat === lit));
}

/**
 * @param {UnitSession & RaceSession} session
 * @param {AbortSignal} until
 * @param {import("../index.js").ScorePad} scores
 * @returns {import("../index.js").Unit}
 */
export function unit(session, until, scores) {
  const racer = new ScreenRacer(session, () => session.unit?.scene, until);
  /** The turn on show, and from when its lit button takes a press. */
  let lit = { turn: -1, from: 0, landed: true };
  let complaint = "";
  let wasAsleep = false;
  const tick = repeater("tick", until);
  const redraw = () => session.unit && update(session.unit);

  /** @type {(number: number, at: number) => void} */
  function pressPlayer(number, at) {
    const scene = session.unit?.scene;
    if (!scene || scene.asleep) return;
    const seat = scene.pad.players.indexOf(number);
    if (!scene.playing) {
      playTone(number);
      if (seat < 0) session.send({ type: "sit", number });
    } else if (racer.racing) {
      if (racersIn(scene).includes(seat)) racer.press(seat, at);
    } else if (seat === scene.lit && scene.why === "slap" && at < lit.from) {
      lit.from = at + setup.lateSlap; // The loser's hand is still coming down from the slap.
    } else if (seat === scene.lit && lit.landed && at >= lit.from && isRunning()) {
      session.send({ type: "act", action: "press", turn: scene.turn, seat });
    }
  }

  const isRunning = () => !session.unit?.scene.timers.pause && !session.unit?.scene.timers.countEnds;

  const numbers = Array.from({ length: setup.editions.flash.unit?.players ?? 0 }, (_, place) => place + 1);
  const players = numbers.map((number) =>
    playerButton(
      number,
      (at) => pressPlayer(number, at),
      () => session.send({ type: "stand", number }),
      until,
    ),
  );
  const places = players.map((player) => player.el);

  const reset = holdingBoth(
    () => session.send({ type: "reset" }) && lightShow(places),
    until,
    (holding) => set(el, { "data-resetting": holding }),
  );
  /** @param {number} at */
  function pressSlap(at) {
    reset.down("slap");
    if (!reset.overlapped && session.unit?.scene.why === "picked" && lit.landed && isRunning())
      racer.slap(at);
  }
  const slap = unitButton(
    "slap-button",
    t("unit.slap"),
    { keys: ["Space"], down: pressSlap, up: () => reset.up("slap") },
    until,
    glyphIcon("slap"),
    h("b", {}, t("unit.slap")),
  );
  /** It acts as it is let go, since until then it may be half of a reset. @param {boolean} cancelled */
  function releasePlay(cancelled) {
    if (!cancelled && !reset.overlapped) session.send({ type: "playpause" });
    reset.up("play");
  }
  const playPause = unitButton(
    "play-button",
    t("unit.play_pause"),
    { keys: ["P"], down: () => reset.down("play"), up: releasePlay },
    until,
    icon("play"),
    icon("pause"),
  );

  set(playPause, { "data-taps": null }); // A second tap would undo the first.

  const speeds = setup.unitSpeeds.map((count) => ({
    value: String(count),
    label: count ? t("time.seconds", { count }) : "∞",
  }));
  const speed = segments(t("unit.speed"), speeds, (value) => {
    if (!session.unit) return;
    const rules = { ...session.unit.scene.settings.rules, turn_seconds: Number(value) };
    session.send({ type: "configure", settings: { ...session.unit.scene.settings, rules } });
  });
  speed.el.querySelector('[value="0"]')?.setAttribute("aria-label", t("pace.unclocked")); // Too long to show.
  const paused = h(
    "div",
    { class: "paused-offers" },
    button({ class: "button primary" }, scores.enterRound, t("unit.round_over")),
    button({ class: "button small" }, () => session.send({ type: "tolobby" }), t("unit.change_players")),
  );
  const naming = button({ class: "button small naming" }, scores.editPlayers, t("unit.names"));

  const [ring, count] = [clockRing(), countIn(until)];
  const seconds = h("div", { class: "seconds", "aria-hidden": "true" });
  const countSeconds = secondsUntil((left) => {
    setText(seconds, left ?? "");
    setVars(el, { seconds: left === null ? "none" : `"${left}"` });
    set(el, { "data-hurry": left !== null && left <= HURRY });
  }, until);
  const words = h("p", { class: "unit-words", role: "status" });
  const farWords = h("p", { class: "unit-words far", "aria-hidden": "true" });
  const beam = h("div", { class: "beam" });
  const dome = h("div", { class: "dome" }, ring.el, slap, seconds, count.el);
  const light = travellingLight(beam, dome, until);
  const el = h(
    "div",
    { class: "unit-face flash-unit" },
    beam,
    ...places,
    h(
      "div",
      { class: "unit-middle" },
      h("div", { class: "wing" }, farWords, speed.el, paused, naming),
      dome,
      h("div", { class: "wing" }, playPause, words),
    ),
  );

  racer.moment.listen((moment) => {
    play(moment === "go" ? "slap" : "press");
    redraw();
  }, until);
  session.notices.told.listen((text) => {
    complaint = text;
    redraw();
  }, until);
  session.changed.listen(
    () => {
      complaint = "";
    },
    until,
    { first: true },
  );

  /** @param {UnitView} view */
  function followLight({ scene }) {
    const number = scene.pad.players[scene.lit ?? -1];
    if (!number) return light.leave();
    if (scene.turn === lit.turn) return lit.landed && light.restOn(places[number - 1]);
    const now = performance.now();
    const seen = { turn: scene.turn, from: now + (scene.why === "slap" ? setup.lateSlap : 0), landed: true };
    lit = seen;
    if (scene.why !== "picked" || scene.timers.pause) {
      if (!scene.timers.pause) {
        play("buzzer", { felt: true });
        playTone(number, 0.6); // Whose buzzer it was.
      }
      return light.restOn(places[number - 1]);
    }
    seen.landed = false;
    const joined = scene.pad.players.map((each) => places[each - 1]);
    light.race(joined, places[number - 1], () => {
      seen.landed = true;
      if (lit === seen) playTone(number);
      redraw();
    });
  }

  /** @param {UnitView} view */
  function update(view) {
    const { scene } = view;
    const { timers, playing, asleep } = scene;
    followLight(view);
    const now = { landed: lit.landed, racing: racer.racing, racers: racersIn(scene), pressed: racer.pressed };
    for (const number of numbers) players[number - 1].update(lookOf(number, scene, now));
    const stopped = !playing || timers.pause !== undefined;
    set(el, { "data-asleep": asleep, "data-stopped": stopped, "data-race": now.racing && "cued" });
    set(playPause, { "data-due": asleep || (stopped && scene.pad.players.length >= setup.fewestPlayers) });
    speed.update(String(scene.settings.rules.turn_seconds));
    speed.el.hidden = !stopped || asleep;
    naming.hidden = playing || asleep;
    naming.disabled = !scene.pad.players.length;
    paused.hidden = !playing || !stopped || asleep;
    for (const each of [words, farWords]) setText(each, complaint || wordsOf(scene, now));
    farWords.hidden = stopped && !asleep;
    const ends = now.racing || session.offline ? null : view.clockEnds;
    ring.update(now.racing ? undefined : timers.clock, ends);
    countSeconds(ends);
    count.update(view, scene);
    tick(ends === null ? null : () => tickAfter(ends - performance.now()));
    if (asleep && !wasAsleep) play("round_over");
    wasAsleep = asleep;
  }

  return { el, update, isBusy: ({ playing, timers }) => playing && !timers.pause };
}
