// The buttons under the thumb. They never move, and the one that is due stands out.

import { t } from "../../text/text.js";
import { button, h, onPressDown, set } from "../common/dom.js";
import { KEY_MARKS } from "../common/keys.js";
import { drain } from "./timers.js";

/** @import { Edition, Play } from "../../connection/wire.js" */
/** @import { Racer } from "../../state/racer.js" */
/** @import { TableSession } from "../../state/session.js" */
/** @import { View } from "../../state/views.js" */

/**
 * @param {string} name
 * @param {string | null} key
 */
const labelled = (name, key) => ({
  type: "button",
  class: `control control-${name}`,
  "aria-label": t(`control.${name}`),
  "aria-keyshortcuts": key,
  "data-taps": "fixed",
  [KEY_MARKS.move]: true,
});

/**
 * @param {Edition} edition
 * @param {TableSession} session
 * @param {Racer} racer
 */
export function controls(edition, session, racer) {
  const flash = edition === "flash";
  /** @type {(name: string, key: string | null, onPress: (at: number) => void) => HTMLButtonElement} */
  const urgent = (name, key, onPress) => {
    const made = h("button", labelled(name, key), h("span", {}, t(`control.${name}`)));
    onPressDown(made, onPress);
    return made;
  };
  /** @type {(name: string, key: string) => HTMLButtonElement} */
  const plain = (name, key) =>
    button(labelled(name, key), () => session.act(name), h("span", {}, t(`control.${name}`)));

  /** In a race SLAP does as well as the Player Button, since that is what the cue says.
   * @type {(at: number, action: string) => void} */
  function pressMain(at, action) {
    if (racer.race) racer.press(at);
    else if (flash) session.act(action);
    else if (main.offsetParent) session.notices.told.emit(t("prompt.paddle_idle"));
  }

  function catchSomeone() {
    const seat = session.view?.scene.play?.openSeat ?? null;
    if (seat === null) session.notices.told.emit(t("refused.nobody_to_catch"));
    else session.act(`catch ${seat}`);
  }

  const main = urgent(flash ? "press" : "paddle", "Space", (at) => pressMain(at, "press"));
  const uno = urgent("uno", "U", () => session.act("uno"));
  const catcher = urgent("catch", "C", catchSomeone);
  const draw = plain("draw", "D");
  const second = flash ? urgent("slap", null, (at) => pressMain(at, "slap")) : plain("pass", "K");
  const bar = h("i", { class: "time-bar" });
  const runBar = drain(bar, [{ transform: "scaleX(1)" }, { transform: "scaleX(0)" }]);
  main.classList.add("control-main");
  main.append(bar, h("b", { class: "wait-sign" }, t("race.locked")));

  const all = [catcher, draw, main, uno, second];

  return {
    el: h("div", { class: "controls" }, ...all),
    slap: flash ? second : null,
    pressFor: (/** @type {Play} */ { legal }) => (legal.includes("slap") ? second : main),
    /** In a race, nothing is due before the cue. */
    due() {
      if (racer.race) return racer.race.stage === "cued" && !racer.missedCue ? main : undefined;
      return all.find((each) => each.hasAttribute("data-due"));
    },
    /** Space: whichever of the unit's buttons is due. @param {number} at */
    pressDue(at) {
      if (racer.race?.stage === "staked") racer.startTimer();
      else pressMain(at, "due");
    },
    /** @type {(view: View, play: Play) => void} */
    update(view, play) {
      const may = (/** @type {string} */ verb) => play.legal.some((action) => action.split(" ")[0] === verb);
      const canPlay = play.legal.some(
        (action) => action.startsWith("play ") && !play.bluffs.includes(action.split(" ")[1] ?? ""),
      );
      const racing = racer.race !== null && !["staked", "lot"].includes(racer.race.stage);
      set(main, { "data-due": racing || (may("press") && !may("slap") && !canPlay), "data-racing": racing });
      set(uno, {
        "data-due": may("uno") && (canPlay || play.openSeat === view.scene.seat || play.legal.length === 1),
      });
      set(catcher, { "data-due": may("catch"), "aria-disabled": !may("catch") && "true" });
      set(draw, { "data-due": may("draw") && !canPlay, "aria-disabled": !may("draw") && "true" });
      if (flash) set(second, { "data-due": may("slap"), "aria-keyshortcuts": may("slap") && "Space" });
      else set(second, { "aria-disabled": !may("pass") && "true" });
      set(main, { "aria-keyshortcuts": !may("slap") && racer.race?.stage !== "staked" && "Space" });
      runBar(play.actor === view.scene.seat ? play.timers.clock : undefined, view.clockEnds);
    },
  };
}
