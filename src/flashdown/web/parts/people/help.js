// The one choice that helps a person: a child's help, an unhurried player's, or none.

import { setup } from "../../connection/setup.js";
import { isAlone } from "../../state/lineup.js";
import { remember } from "../../state/memory.js";
import { raceIn } from "../../state/settings.js";
import { t } from "../../text/text.js";
import { h, set, setText } from "../common/dom.js";
import { segments } from "../options/segments.js";

/** @import { Help, Seat, Settings } from "../../connection/wire.js" */
/** @import { TableSession } from "../../state/session.js" */
/** @import { View } from "../../state/views.js" */

/** @type {Help[]} */
const KINDS = [null, "child", "unhurried"];

/** What that help gives in this game. @type {(help: Help, settings: Settings, realCards: boolean) => string} */
function inWords(help, settings, realCards) {
  const { clocked } = setup.editions[settings.rules.edition];
  const gives = [
    help === "child" && !realCards && "easy",
    clocked && "time",
    raceIn(settings) && "head_start",
    clocked && !realCards && "presses",
  ].filter(Boolean);
  return (gives.length ? gives : ["nothing"]).map((each) => t(`help.gives.${each}`)).join(" · ");
}

/**
 * The three choices, and what the chosen one does.
 * @param {(help: Help) => void} onChoose
 * @param {boolean} [realCards] A unit can give only time.
 */
export function helpField(onChoose, realCards = false) {
  const choices = KINDS.map((kind) => ({ value: kind ?? "", label: t(`help.${kind ?? "none"}`) }));
  const field = segments("", choices, (value) => onChoose(/** @type {Help} */ (value || null)));
  const note = h("small", { class: "note" });
  field.el.classList.add("help-choice");
  field.el.append(note);
  return {
    el: field.el,
    /** @type {(help: Help | undefined, settings: Settings, name?: string) => void} Without a name, it is the reader's own. */
    show(help, settings, name) {
      field.update(help ?? "");
      set(field.el, { "aria-label": name ? t("help.for", { name }) : t("help.own") });
      setText(note, help ? inWords(help, settings, realCards) : "");
    },
  };
}

/**
 * For a player's tile. Only the host sees it, and only on a person.
 * @param {TableSession} session
 * @param {number} player Their id.
 */
export function helpChoice(session, player) {
  const { el, show } = helpField((help) => {
    const { view } = session;
    const solo = view && isAlone(view) && !view.room.passed && view.room.stage !== "lobby";
    if (session.send({ type: "choosehelp", player, help }) && solo) remember("help", help);
  });
  return {
    el,
    /** @type {(seat: Seat, view: View) => void} */
    update({ help, name, level }, { isHost, room }) {
      el.hidden = !isHost || Boolean(level) || room.lesson !== null;
      show(help, room.settings, name);
    },
  };
}
