// The buttons under the thumb. They never move, and the one that is due stands out.

import { rulesOf } from "../../connection/setup.js";
import { ownKey, t } from "../../text/text.js";
import { glyphIcon, icon } from "../art/glyphs.js";
import { h, onPressDown, set, setText, slot } from "../common/dom.js";
import { KEY_MARKS } from "../input/keys.js";
import { avatarOf } from "../people/avatar.js";

/** @import { Edition, Play } from "../../connection/wire.js" */
/** @import { Racer } from "../../state/racer.js" */
/** @import { TableSession } from "../../state/session.js" */
/** @import { View } from "../../state/views.js" */

/**
 * The buttons that an edition adds to Draw, UNO! and Catch.
 * @typedef {object} OwnControls
 * @property {HTMLElement} [main] Without one, Draw takes its place.
 * @property {HTMLElement} [second]
 * @property {(at: number) => void} [pressDue] What Space does. Without it, Space is Draw when that is due.
 * @property {(play: Play) => HTMLElement} [turnEnder] Where a turn ends with a press.
 * @property {(view: View, play: Play, moves: {may(verb: string): boolean, canPlay: boolean}) => void} [update]
 */

/** For the easy view. @type {Record<string, (() => Node) | undefined>} */
const PICTURES = {
  catch: () => icon("eye"),
  draw: () => icon("cards"),
  uno: () => glyphIcon("1"),
  pass: () => icon("forward"),
  slap: () => glyphIcon("slap"),
};

/** @type {(name: string, key: string | null, label?: string) => HTMLButtonElement} */
const control = (name, key, label = t(`control.${name}`)) =>
  h(
    "button",
    {
      type: "button",
      class: `control control-${name}`,
      "aria-label": label,
      "aria-keyshortcuts": key,
      "data-taps": "fixed",
      [KEY_MARKS.move]: true,
    },
    h("i", { class: "control-picture" }, PICTURES[name]?.()),
    h("span", {}, label),
  );

/** It answers as the finger lands. @type {(name: string, key: string | null, onPress: (at: number) => void) => HTMLButtonElement} */
export function urgentControl(name, key, onPress) {
  const el = control(name, key);
  onPressDown(el, onPress);
  return el;
}

/** It makes the move that it is named for. @type {(session: TableSession, name: string, key: string, label?: string) => HTMLButtonElement} */
function moveControl(session, name, key, label) {
  const el = control(name, key, label);
  el.addEventListener("click", () => session.act(name));
  return el;
}

/** It keeps a drawn card, or stops a run. @param {TableSession} session */
export function passControl(session, usually = "control.pass") {
  const el = moveControl(session, "pass", "K");
  return {
    el,
    /** @param {Play} play */
    update({ legal, phase, timers }) {
      const stops = phase === "run" && legal.includes("pass");
      const label = t(stops ? "control.stop" : usually);
      setText(el.children[1], label);
      set(el, {
        "aria-label": label,
        "aria-disabled": !legal.includes("pass") && "true",
        "data-due": stops && !timers.unoWait,
      });
    },
  };
}

/**
 * The big button, which is the one to hit in a race.
 * @param {string} name
 * @param {Racer} racer
 * @param {(at: number) => void} onPress
 */
export function mainControl(name, racer, onPress) {
  const el = urgentControl(name, "Space", onPress);
  el.classList.add("control-main");
  const [picture, words] = el.children;
  const showPicture = slot(picture);
  return {
    el,
    /** @type {(view: View, state: {due: boolean, hasSpace: boolean}) => void} */
    update({ room, scene }, { due, hasSpace }) {
      const stage = racer.race?.stage;
      const racing = stage !== undefined && !["staked", "lot"].includes(stage);
      const rules = racing ? rulesOf(racer.race) : undefined;
      const cueGlyph = rules?.words.button && rules.glyph; // A button with the cue's word has its picture too.
      const label = t(rules?.words.button ?? `control.${name}`);
      const look = room.seats[scene.seat ?? -1]?.look;
      setText(words, label);
      showPicture(cueGlyph || JSON.stringify(look), () => [
        cueGlyph ? glyphIcon(cueGlyph) : avatarOf({ look }),
      ]);
      set(el, {
        "aria-label": label,
        "data-tint": look?.tint,
        "data-due": racing || due,
        "data-racing": racing,
        "aria-keyshortcuts": hasSpace && stage !== "staked" && "Space",
      });
    },
  };
}

/**
 * @param {Edition} edition
 * @param {TableSession} session
 * @param {Racer} racer
 * @param {OwnControls} own
 */
export function controls(edition, session, racer, own) {
  function catchSomeone() {
    const seat = session.view?.scene.play?.openSeat ?? null;
    if (seat === null) session.notices.told.emit(t("refused.nobody_to_catch"));
    else session.act(`catch ${seat}`);
  }

  const uno = urgentControl("uno", "U", () => session.act("uno"));
  const catcher = urgentControl("catch", "C", catchSomeone);
  const draw = moveControl(session, "draw", "D", t(ownKey("control.draw", edition)));
  const all = [catcher, draw, own.main, uno, own.second];

  return {
    el: h("div", { class: "controls" }, ...all),
    turnEnder: (/** @type {Play} */ play) => own.turnEnder?.(play),
    /** In a race, nothing is due before the cue. */
    due() {
      if (racer.race) return racer.race.stage === "cued" && !racer.missedCue ? own.main : undefined;
      return all.find((each) => each?.hasAttribute("data-due"));
    },
    /** Space: whichever button is due. @param {number} at */
    pressDue(at) {
      if (racer.race?.stage === "staked") racer.startTimer();
      else if (own.pressDue) own.pressDue(at);
      else draw.click();
    },
    wantsSpace: () => own.pressDue !== undefined || draw.hasAttribute("data-due"),
    /** @type {(view: View, play: Play) => void} */
    update(view, play) {
      const may = (/** @type {string} */ verb) => play.legal.some((action) => action.split(" ")[0] === verb);
      const canPlay = play.legal.some(
        (action) => action.startsWith("play ") && !play.bluffs.includes(action.split(" ")[1] ?? ""),
      );
      // A late call is also taken while play is paused, when no move is on offer.
      const isOpen = play.openSeat !== null && play.openSeat === view.scene.seat;
      set(uno, {
        "data-due": isOpen || (may("uno") && (canPlay || (play.legal.length === 1 && !play.timers.delayed))),
      });
      set(catcher, { "data-due": may("catch"), "aria-disabled": !may("catch") && "true" });
      set(draw, { "data-due": may("draw") && !canPlay, "aria-disabled": !may("draw") && "true" });
      own.update?.(view, play, { may, canPlay });
    },
  };
}
