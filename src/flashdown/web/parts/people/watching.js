import { t } from "../../text/text.js";
import { button, h, setText } from "../common/dom.js";
import { claimButtons } from "./claims.js";
import { seatsOnOffer, whenSeated } from "./offers.js";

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
