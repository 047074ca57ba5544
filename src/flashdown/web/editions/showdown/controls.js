// The Paddle and Pass.

import { mainControl, passControl } from "../../parts/table/controls.js";
import { t } from "../../text/text.js";

/** @type {import("../index.js").EditionModule["controls"]} */
export function controls(session, racer) {
  /** @param {number} at */
  function hit(at) {
    if (racer.race) racer.press(at);
    else if (paddle.el.offsetParent) session.notices.told.emit(t("prompt.paddle_idle"));
  }
  const paddle = mainControl("paddle", racer, hit);
  const pass = passControl(session);
  return {
    main: paddle.el,
    second: pass.el,
    pressDue: hit,
    update(view, play) {
      paddle.update(view, { due: false, hasSpace: true });
      pass.update(play);
    },
  };
}
