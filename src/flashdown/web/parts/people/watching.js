// What someone without a seat can do: ask for one, or claim their own back.

import { nameOrAnimal } from "../../state/look.js";
import { t } from "../../text/text.js";
import { button, h, keyedList, setText } from "../common/dom.js";
import { avatarOf } from "./avatar.js";
import { seatsOnOffer, whenSeated } from "./offers.js";

/** @import { Face } from "../../connection/wire.js" */
/** @import { Session } from "../../state/session.js" */
/** @import { View } from "../../state/views.js" */

/**
 * What a watcher has in place of a hand.
 * @param {Pick<Session, "send" | "claim">} session
 */
export function watching(session) {
  const words = h("p");
  const ask = button(
    { class: "button primary" },
    () => session.send({ type: "askseat" }),
    t("watch.request"),
  );
  const claims = claimButtons(session, "button small light");
  const el = h("div", { class: "watching" }, words, ask, claims.el);
  return {
    el,
    /** @param {View} view */
    update({ room, scene }) {
      const seatRequest = room.watchers.find(({ id }) => id === scene.you)?.seatRequest;
      el.hidden = !seatRequest;
      if (!seatRequest) return;
      const full = seatRequest !== "promised" && !seatsOnOffer(room).length;
      const key = full ? "watch.full" : `watch.${seatRequest}`;
      setText(words, seatRequest === "promised" ? whenSeated(key, room) : t(key));
      ask.hidden = full || seatRequest !== "watch";
      const people = room.seats.filter(({ level }) => !level);
      claims.update(people.length > 1 ? people.filter(({ offline }) => offline) : []);
    },
  };
}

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
        t("claim.i_am", { name: nameOrAnimal({ name, unnamed, look }) }),
      ),
    }),
  );
  return { el, update };
}
