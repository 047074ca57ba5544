// The Player Button, with the time that is left on it, and SLAP.

import { h, set } from "../../parts/common/dom.js";
import { mainControl, urgentControl } from "../../parts/table/controls.js";
import { drain } from "../../parts/table/timers.js";
import { t } from "../../text/text.js";
import { resetByHolding } from "./reset-hold.js";

/** @type {import("../index.js").EditionModule["controls"]} */
export function controls(session, racer, pauseButton, until) {
  /** In a race SLAP does as well as the Player Button, since that is what the cue says. */
  const press = (/** @type {string} */ action) => (/** @type {number} */ at) =>
    racer.race ? racer.press(at) : session.act(action);

  const main = mainControl("press", racer, press("press"));
  const slap = urgentControl("slap", null, press("slap"));
  const bar = h("i", { class: "time-bar" });
  const runBar = drain(bar, [{ transform: "scaleX(1)" }, { transform: "scaleX(0)" }]);
  main.el.append(bar, h("b", { class: "wait-sign" }, t("race.locked")));
  resetByHolding([pauseButton, slap], session, until);
  return {
    main: main.el,
    second: slap,
    pressDue: press("due"),
    turnEnder: ({ legal }) => (legal.includes("slap") ? slap : main.el),
    update(view, play, { may, canPlay }) {
      main.update(view, {
        due: may("press") && !may("slap") && (play.phase === "run" ? !play.timers.unoWait : !canPlay),
        hasSpace: !may("slap"),
      });
      set(slap, { "data-due": may("slap"), "aria-keyshortcuts": may("slap") && "Space" });
      runBar(play.actor === view.scene.seat ? play.timers.clock : undefined, view.clockEnds);
    },
  };
}
