// An arrow at the thing to tap: all through a guided round, and for someone who forgets to press.

import { t } from "../../text/text.js";
import { h } from "../common/dom.js";
import { icon } from "../common/glyphs.js";

/** @import { Play } from "../../connection/wire.js" */
/** @import { Session } from "../../state/session.js" */
/** @import { View } from "../../state/views.js" */

const FORGOTTEN_AFTER = 1800;
const DUE = [
  ".answer-challenge",
  "[data-race=staked] .timer",
  "[data-race=cued] [data-racing]",
  ".control[data-due]:not([data-racing])",
  ".held[data-raised]",
];

/**
 * @param {HTMLElement} root The table.
 * @param {Pick<Session, "notices">} session
 * @param {AbortSignal} until
 */
export function pointer(root, session, until) {
  const el = h("span", { class: "pointer" }, icon("down"));
  let timer = 0;
  let pressing = -1; // The turn in which nothing is left but to press.
  until.addEventListener("abort", () => clearTimeout(timer));

  /** @param {Element | null | undefined} target */
  const pointAt = (target) => (target ? el.parentElement === target || target.append(el) : el.remove());

  return {
    /** @type {(view: View, play: Play) => void} */
    update({ room, scene, news }, play) {
      if (room.lesson) return void pointAt(DUE.map((due) => root.querySelector(due)).find(Boolean));
      const turn = play.phase === "pressing" && play.legal.includes("press") ? play.turn : -1;
      if (turn === pressing) return;
      const ranOut = news.some(({ cause, seat }) => cause === "timeout" && seat === scene.seat);
      const forgot = ranOut && pressing >= 0;
      pressing = turn;
      if (forgot) session.notices.told.emit(t("hint.forgot"));
      pointAt(null);
      clearTimeout(timer);
      if (turn < 0) return;
      timer = window.setTimeout(() => {
        pointAt(root.querySelector(play.legal.includes("slap") ? ".control-slap" : ".control-main"));
        session.notices.told.emit(t(play.legal.includes("slap") ? "hint.slap" : "hint.press"));
      }, FORGOTTEN_AFTER);
    },
  };
}
