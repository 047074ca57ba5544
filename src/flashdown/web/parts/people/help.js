// The one choice that helps a person: a child's help, an unhurried player's, or none.

import { t } from "../../text/text.js";
import { h, set, setText } from "../common/dom.js";
import { segments } from "../options/segments.js";

/** @import { Seat } from "../../connection/wire.js" */
/** @import { Sender } from "../../state/session.js" */
/** @import { View } from "../../state/views.js" */
/** @typedef {NonNullable<Seat["help"]> | null} Help */

/** @type {Help[]} */
const KINDS = [null, "child", "unhurried"];

/**
 * The three choices, and what the chosen one does.
 * @param {(help: Help) => void} onChoose
 */
export function helpField(onChoose) {
  const choices = KINDS.map((kind) => ({ value: kind ?? "", label: t(`help.${kind ?? "none"}`) }));
  const field = segments("", choices, (value) => onChoose(/** @type {Help} */ (value || null)));
  const note = h("small", { class: "note" });
  field.el.classList.add("help-choice");
  field.el.append(note);
  return {
    el: field.el,
    /** @type {(help: Help | undefined, name: string) => void} */
    show(help, name) {
      field.update(help ?? "");
      set(field.el, { "aria-label": t("help.for", { name }) });
      setText(note, help ? t(`help.${help}.note`) : "");
    },
  };
}

/**
 * For a player's tile. Only the host sees it, and only on a person.
 * @param {Sender} session
 * @param {number} player Their id.
 */
export function helpChoice(session, player) {
  const { el, show } = helpField((help) => session.send({ type: "choosehelp", player, help }));
  return {
    el,
    /** @type {(seat: Seat, view: View) => void} */
    update({ help, name, level }, { isHost, room }) {
      el.hidden = !isHost || Boolean(level) || room.lesson !== null;
      show(help, name);
    },
  };
}
