// The host pairs people in the lobby: a tap on one of them, and a tap on the partner.

import { t } from "../../text/text.js";
import { button, set, setText } from "../common/dom.js";

/** @import { Seat } from "../../connection/wire.js" */
/** @import { View } from "../../state/views.js" */

/** @type {(view: View) => boolean} */
export const mayPair = ({ room, isHost }) =>
  isHost && room.stage === "lobby" && room.settings.rules.partners === true;

/**
 * @param {import("../../state/session.js").Sender} session
 * @param {() => void} redraw
 * @returns {(id: number) => {el: HTMLElement, update(player: Seat, view: View): void}} Makes a player's button.
 */
export function pairing(session, redraw) {
  /** @type {number | null} */
  let first = null;
  return (id) => {
    function tap() {
      if (first !== null && first !== id) session.send({ type: "pair", player: first, partner: id });
      first = first === null ? id : null;
      redraw();
    }
    const el = button({ class: "button small pair-button" }, tap);
    return {
      el,
      update({ name }, view) {
        const chosen = mayPair(view) ? view.room.seats.find((each) => each.id === first) : undefined;
        if (!chosen) first = null;
        const words = !chosen
          ? t("pairs.choose")
          : first === id
            ? t("confirm.no")
            : t("pairs.with", { name: chosen.name });
        setText(el, words);
        set(el, {
          hidden: !mayPair(view),
          "aria-label": chosen ? `${name}: ${words}` : t("pairs.choose_for", { name }),
          "data-due": chosen !== undefined && first !== id,
        });
      },
    };
  };
}
