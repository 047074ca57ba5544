// The buttons under the thumb: one big button that says what it does now, with UNO! on one side
// and whatever else matters just now on the other. Each has its place, so none moves under a finger.

import { rulesOf, setup } from "../../connection/setup.js";
import { ownKey, t } from "../../text/text.js";
import { glyphIcon, icon } from "../art/glyphs.js";
import { h, onPressDown, set, slot } from "../common/dom.js";
import { changedMeaning } from "../input/double-tap.js";
import { avatarOf } from "../people/avatar.js";
import { drain } from "./timers.js";

/** @import { Edition, Play } from "../../connection/wire.js" */
/** @import { Racer } from "../../state/racer.js" */
/** @import { TableSession } from "../../state/session.js" */
/** @import { View } from "../../state/views.js" */
/** @typedef {"rest" | "press" | "pass" | "slap" | "timer" | "wait" | "counted"} Job What the big button does. `control.JOB` has its words. */

/** @type {Record<string, () => Node>} */
const PICTURES = {
  catch: () => icon("eye"),
  draw: () => icon("cards"),
  uno: () => glyphIcon("1"),
  no_race: () => icon("forward"),
  press: () => icon("check"),
  pass: () => icon("down"),
  slap: () => icon("play"),
  timer: () => icon("play"),
  counted: () => icon("check"),
  wait: () => h("span", { class: "stop-sign" }),
};

/** @type {(play: Play, verb: string) => boolean} */
const may = ({ legal }, verb) => legal.some((action) => action.split(" ")[0] === verb);

/** @type {(play: Play, racer: Racer) => Job} */
function jobOf(play, { race, counted }) {
  if (counted) return "counted";
  if (race) return race.stage === "staked" ? "timer" : race.stage === "lot" ? "rest" : "wait";
  if (may(play, "slap")) return "slap";
  if (!may(play, "press") && !may(play, "pass")) return "rest";
  return play.phase === "drawn" ? "pass" : "press";
}

/** A button's words, with a picture that small buttons show only in the easy view. @type {(picture: Node, words: string, style?: string) => HTMLElement} */
export const face = (picture, words, style = "") =>
  h("span", { class: `control-face ${style}` }, h("i", { class: "control-picture" }, picture), words);

/** @type {(name: string, key: string | null, taps: string, label?: string) => HTMLButtonElement} */
const control = (name, key, taps, label = t(`control.${name}`)) =>
  h(
    "button",
    {
      type: "button",
      class: `control control-${name}`,
      "aria-label": label,
      "aria-keyshortcuts": key,
      "data-taps": taps,
    },
    face(PICTURES[name](), label),
  );

/**
 * The big button, but for Draw. A race's faces are all made as its wait begins, so the cue sets one attribute.
 * @param {TableSession} session
 * @param {Racer} racer
 * @param {boolean} clocked
 */
export function mainButton(session, racer, clocked) {
  const faces = h("span", { class: "control-faces" });
  const el = h("button", { type: "button" }, faces);
  const show = slot(faces);

  /** Against a clock it presses even at rest, since the answer to a card may be on its way. @param {number} at */
  function press(at) {
    const play = session.view?.scene.play;
    if (racer.race?.stage === "staked") racer.startTimer();
    else if (racer.race) racer.press(at);
    else if (play && may(play, "pass")) session.act("pass");
    else if (clocked && !play?.timers.race) session.act("due");
  }
  onPressDown(el, press);

  return {
    el,
    press,
    /** @type {(view: View, play: Play, job: Job) => void} */
    update({ room, scene }, play, job) {
      const rules = job === "wait" ? rulesOf(racer.race) : undefined;
      const cued = racer.race?.stage === "cued" && !racer.missedCue;
      const look = room.seats[scene.seat ?? -1]?.look;
      const words = t(`control.${job}`);
      const idle = job === "rest" || job === "counted";
      show(`${job} ${JSON.stringify(look)}`, () => [
        job === "rest" ? look && avatarOf({ look }) : face(PICTURES[job](), words),
        rules && face(glyphIcon(rules.glyph), t(rules.words.go), "control-cue"),
        rules && face(icon("close"), t("race.false_start"), "control-locked"),
      ]);
      set(el, {
        class: `control control-main control-${job}`,
        "aria-label": rules && cued ? t(rules.words.go) : words,
        "aria-disabled": idle && "true",
        "aria-keyshortcuts": !idle && (may(play, "pass") ? "K" : "Space"),
        "data-due": !idle && job !== "pass" && !(play.phase === "run" && play.timers.unoWait),
        "data-racing": job === "wait",
        // The second half of a double tap must not be a false start.
        "data-taps": job === "wait" ? "once" : "fixed",
      });
    },
  };
}

/** @type {(edition: Edition, session: TableSession, racer: Racer) => Controls} */
export function controls(edition, session, racer) {
  const { clocked, race: hasRaces } = setup.editions[edition];
  const main = mainButton(session, racer, clocked);
  const draw = control("draw", "D", "repeat", t(ownKey("control.draw", edition)));
  const catcher = control("catch", "C", "fixed");
  const noRace = control("no_race", null, "repeat");
  const uno = control("uno", "U", "fixed");
  // None waits for a click, which would go to whichever button is there when the finger lifts.
  onPressDown(draw, () => session.act("draw"));
  onPressDown(noRace, () => session.act("press"));
  onPressDown(catcher, () => session.act(`catch ${session.view?.scene.play?.openSeat}`));
  onPressDown(uno, () => session.act("uno"));
  const bar = h("i", { class: "time-bar" });
  const runBar = drain(bar, [{ transform: "scaleX(1)" }, { transform: "scaleX(0)" }]);
  const big = h("div", { class: "big-button" }, main.el, draw, bar);
  const isDue = (/** @type {HTMLElement} */ each) => each.hasAttribute("data-due");
  let meaning = "";

  return {
    el: h("div", { class: "controls" }, catcher, noRace, big, uno),
    big,
    main: main.el,
    due() {
      const stage = racer.race?.stage;
      if (!stage) return [catcher, draw, main.el, uno].find(isDue);
      return stage === "staked" || (stage === "cued" && !racer.missedCue && !racer.counted)
        ? main.el
        : undefined;
    },
    pressDue: (at) => (isDue(draw) ? draw.click() : main.press(at)),
    wantsSpace: () => Boolean(hasRaces) || racer.race !== null || isDue(draw) || isDue(main.el),
    update(view, play) {
      const canPlay = play.legal.some(
        (action) => action.startsWith("play ") && !play.bluffs.includes(action.split(" ")[1] ?? ""),
      );
      // A late call is also taken while play is paused, when no move is on offer.
      const isOpen = play.openSeat !== null && play.openSeat === view.scene.seat;
      const calls = may(play, "uno") && (canPlay || (play.legal.length === 1 && !play.timers.delayed));
      set(uno, { "data-due": isOpen || calls });
      set(catcher, { hidden: !may(play, "catch"), "data-due": may(play, "catch") });
      set(noRace, { hidden: !may(play, "slap") || !may(play, "press") });
      set(draw, { hidden: !may(play, "draw"), "data-due": may(play, "draw") && !canPlay });
      const job = jobOf(play, racer);
      main.update(view, play, job);
      // Draw in a new turn is a new Draw.
      const before = meaning;
      meaning = `${play.turn} ${may(play, "draw") ? "draw" : job}`;
      if (meaning !== before) changedMeaning(big);
      runBar(play.actor === view.scene.seat ? play.timers.clock : undefined, view.clockEnds);
    },
  };
}

/**
 * @typedef {object} Controls
 * @property {HTMLElement} el
 * @property {HTMLElement} big
 * @property {HTMLElement} main The big button, when it is not Draw.
 * @property {() => HTMLElement | undefined} due What to tap now. In a race's wait, nothing.
 * @property {(at: number) => void} pressDue What Space does. It draws only when nothing fits.
 * @property {() => boolean} wantsSpace
 * @property {(view: View, play: Play) => void} update
 */
