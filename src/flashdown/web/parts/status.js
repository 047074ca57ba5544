// Two lines: what just happened and why, and what is wanted now.

import { prompt } from "../state/prompt.js";
import { tell } from "../text/phrases.js";
import { t } from "../text/text.js";
import { h, set, setText } from "./dom.js";
import { secondsUntil } from "./timers.js";

/** @import { GameEvent, Play } from "../connection/wire.js" */
/** @import { Session, View } from "../state/session.js" */

const REFUSAL_SHOWN = 2500;
// A line about one of these is kept beside the line that follows from it.
const CAUSES = ["played", "challenged", "caught", "unslapped", "raced"];
const RESULTS = ["took", "skipped", "reversed", "out"];

/**
 * @param {Session} session
 * @param {AbortSignal} until
 */
export function status(session, until) {
  const happened = h("p", { class: "happened" });
  const wanted = h("p", { class: "wanted" });
  let due = { text: "", mine: false };
  let passing = "";
  let timer = 0;
  /** @type {number | null} */
  let idle = null;

  function draw() {
    setText(wanted, passing || (idle === null ? due.text : t("idle.warning", { count: idle })));
    set(wanted, { "data-tone": passing || idle !== null ? "warning" : due.mine && "mine" });
  }

  /** @param {string} words */
  function pass(words) {
    passing = words;
    clearTimeout(timer);
    if (words) timer = window.setTimeout(() => pass(""), REFUSAL_SHOWN);
    draw();
  }

  const countIdle = secondsUntil((seconds) => {
    idle = seconds;
    draw();
  }, until);
  session.told.listen(pass, until);

  return {
    el: h("div", { class: "status", role: "status" }, happened, wanted),
    /** @type {(view: View, play: Play) => void} */
    update(view, play) {
      const before = due;
      due = prompt(view, play);
      setText(happened, latest(view));
      countIdle(view.scene.idleEnds === null ? null : view.local(view.scene.idleEnds));
      if (due.text !== before.text && (due.mine || before.mine)) pass("");
      draw();
    },
  };
}

/** @param {View} view */
function latest({ history, names, scene }) {
  const lines = history
    .slice(-8)
    .filter(({ type }) => type !== "picked" && type !== "reshuffled")
    .map((event) => ({ event, line: tell(event, names, scene.seat) }))
    .filter(({ line }) => line);
  const [last, before] = lines.reverse();
  return [before && last && follows(last.event, before.event) && before.line, last?.line]
    .filter(Boolean)
    .join(" ");
}

/** @type {(result: GameEvent, cause: GameEvent) => boolean} */
const follows = (result, cause) =>
  RESULTS.includes(result.type) &&
  CAUSES.includes(cause.type) &&
  result.cause !== "choice" &&
  (result.cause !== "timeout" || cause.type === "unslapped");
