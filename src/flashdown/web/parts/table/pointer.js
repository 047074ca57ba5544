// An arrow at the thing to tap: all through a guided round, and for someone who forgets to press.

import { t } from "../../text/text.js";
import { icon } from "../art/glyphs.js";
import { h } from "../common/dom.js";

/** @import { Play } from "../../connection/wire.js" */
/** @import { Session } from "../../state/session.js" */
/** @import { View } from "../../state/views.js" */

const FORGOTTEN_AFTER = 1800;

/**
 * @param {{due(): Element | undefined}[]} parts Each says which of its elements to tap. The first that has one is pointed at.
 * @param {Element} turnEnder
 * @param {Pick<Session, "notices">} session
 * @param {AbortSignal} until
 */
export function pointer(parts, turnEnder, session, until) {
  const el = h("span", { class: "pointer" }, icon("down"));
  let timer = 0;
  let pressing = -1; // The turn in which nothing is left but to press.
  until.addEventListener("abort", () => clearTimeout(timer));

  const due = () => parts.map((part) => part.due()).find(Boolean);
  /** @param {Element | null | undefined} target */
  const pointAt = (target) => (target ? el.parentElement === target || target.append(el) : el.remove());

  return {
    /** @type {(view: View, play: Play) => void} */
    update({ room, scene, news }, play) {
      if (room.lesson) return void pointAt(due());
      const turn = play.phase === "pressing" && play.legal.includes("press") ? play.turn : -1;
      if (turn === pressing) return;
      const ranOut = news.some(({ cause, seat }) => cause === "timeout" && seat === scene.seat);
      const forgot = ranOut && pressing >= 0;
      pressing = turn;
      if (forgot) session.notices.hinted.emit(t("hint.forgot"));
      pointAt(null);
      clearTimeout(timer);
      if (turn < 0) return;
      timer = window.setTimeout(() => {
        pointAt(turnEnder);
        session.notices.hinted.emit(t(play.legal.includes("slap") ? "hint.slap" : "hint.press"));
      }, FORGOTTEN_AFTER);
    },
  };
}
