// The Paddle and Pass.

import { set } from "../../parts/common/dom.js";
import { mainControl, moveControl } from "../../parts/table/controls.js";
import { t } from "../../text/text.js";

/** @type {import("../index.js").EditionModule["controls"]} */
export function controls(session, racer) {
  /** @param {number} at */
  function hit(at) {
    if (racer.race) racer.press(at);
    else if (paddle.el.offsetParent) session.notices.told.emit(t("prompt.paddle_idle"));
  }
  const paddle = mainControl("paddle", racer, hit);
  const pass = moveControl(session, "pass", "K");
  return {
    main: paddle.el,
    second: pass,
    pressDue: hit,
    update(view, _play, { may }) {
      paddle.update(view, { due: false, hasSpace: true });
      set(pass, { "aria-disabled": !may("pass") && "true" });
    },
  };
}
