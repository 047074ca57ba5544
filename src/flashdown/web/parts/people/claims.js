import { t } from "../../text/text.js";
import { button, h, keyedList } from "../common/dom.js";
import { avatarOf } from "./avatar.js";

/** @import { Face } from "../../connection/wire.js" */
/** @import { Session } from "../../state/session.js" */

/**
 * "I am NAME", for each person whose seat has no connection.
 * @param {Pick<Session, "claim">} session
 * @param {string} style Of the buttons.
 */
export function claimButtons(session, style) {
  const el = h("div", { class: "menu-actions claims" });
  const update = keyedList(
    el,
    (/** @type {Face} */ { id }) => id,
    ({ id, name, unnamed, look }) => ({
      el: button(
        { class: style },
        () => session.claim(id),
        avatarOf({ look }),
        t("claim.i_am", { name: unnamed ? t("name.unnamed") : name }),
      ),
    }),
  );
  return { el, update };
}
