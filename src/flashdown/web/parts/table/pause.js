// The Pause button, the cover over a paused table, and the 3-2-1 count.

import { roleAt } from "../../connection/api.js";
import { play as sound } from "../../effects/sound.js";
import { isAlone, shownName } from "../../state/lineup.js";
import { listOf, ownKey, t } from "../../text/text.js";
import { glyphIcon, icon } from "../art/glyphs.js";
import { button, h, set, setText } from "../common/dom.js";
import { iconButton } from "../common/widgets.js";
import { KEY_MARKS } from "../input/keys.js";
import { houseRules } from "../options/house-rules.js";
import { homeButton } from "../people/leave-buttons.js";
import { secondsUntil } from "./timers.js";

/** @import { Play } from "../../connection/wire.js" */
/** @import { Session } from "../../state/session.js" */
/** @import { View } from "../../state/views.js" */

/** @param {Pick<Session, "send" | "view" | "pause" | "steppedOut">} session */
export function pauseButton(session) {
  const toggle = () =>
    session.view?.scene.play?.timers.pause ? session.send({ type: "resume" }) : session.pause();
  const el = iconButton("pause", t("control.pause"), toggle, { style: "pause-button", key: "P" });
  return {
    el,
    /** @type {(view: View, play: Play) => void} */
    update({ scene, room }, { timers }) {
      set(el, {
        hidden: scene.seat === null && !room.passed,
        "aria-pressed": String(Boolean(timers.pause || timers.pauseWanted)),
      });
    },
  };
}

/** @param {Pick<Session, "send" | "view" | "pause" | "steppedOut">} session */
export function pauseCover(session) {
  const [why, inForce] = [h("p"), houseRules()];
  const resume = button(
    { class: "button primary big" },
    () => session.send({ type: "resume" }),
    icon("play"),
    t("control.resume"),
  );
  const home = homeButton(session, "button small");
  const el = h(
    "div",
    { class: "cover", [KEY_MARKS.keepsSpace]: true },
    h("h2", {}, t("pause.title")),
    why,
    resume,
    home,
    inForce.el,
  );
  return {
    el,
    /** @type {(view: View, play: Play) => void} */
    update(view, { timers: { pause, unattended, waitingFor } }) {
      const { scene, isHost, room } = view;
      el.hidden = !pause;
      if (!pause) return;
      inForce.update(room.settings);
      const may = (scene.seat !== null || room.passed) && (pause.anyoneResumes || isHost);
      resume.hidden = !may;
      home.hidden = !isAlone(view);
      const me = room.seats.find(({ id }) => id === scene.you);
      setText(
        why,
        [
          pause.by !== (me?.given ?? me?.name) &&
            t(ownKey(`pause.${unattended ? "unattended" : pause.reason}`, roleAt(room.code)), {
              name: shownName(room, pause.by),
            }),
          waitingFor &&
            t("lobby.waiting_for", { names: listOf(waitingFor.map((seat) => room.seats[seat].name)) }),
          !may && scene.seat !== null && t("pause.host_resumes"),
          !may && scene.seat === null && !view.isScreen && t("pause.players_resume"),
        ]
          .filter(Boolean)
          .join(" "),
      );
    },
  };
}

/** @param {AbortSignal} until */
export function countIn(until) {
  const el = h("div", { class: "count", "aria-hidden": "true" });
  const follow = secondsUntil((seconds) => {
    el.replaceChildren(seconds ? glyphIcon(String(Math.min(seconds, 3))) : "");
    if (seconds) sound("count");
  }, until);
  return {
    el,
    /** @type {(view: Pick<View, "local">, play: Pick<Play, "timers">) => void} */
    update(view, { timers: { countEnds } }) {
      el.hidden = !countEnds;
      follow(countEnds ? view.local(countEnds) : null);
    },
  };
}
