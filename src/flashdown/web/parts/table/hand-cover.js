// The cover over the hand, and the name over an open one, at a table whose one screen is passed round.

import { play as sound } from "../../effects/sound.js";
import { t } from "../../text/text.js";
import { cardBack } from "../art/card.js";
import { button, h, set, slot } from "../common/dom.js";
import { avatarOf } from "../people/avatar.js";

/** @import { Sender } from "../../state/session.js" */
/** @import { View } from "../../state/views.js" */

/** Says whose hand is open. */
export function handOwner() {
  const el = h("p", { class: "hand-owner" });
  const show = slot(el);
  return {
    el,
    /** @param {View} view */
    update({ room, scene }) {
      const player = room.seats[scene.seat ?? -1];
      set(el, { hidden: !player, "data-tint": player?.look?.tint });
      show(JSON.stringify([player?.name, player?.look]), () =>
        player ? [avatarOf(player), h("b", {}, t("passing.whose", { name: player.name }))] : [],
      );
    },
  };
}

/** @param {Sender} session */
export function handCover(session) {
  const el = h("div", { class: "hand-cover" });
  const show = slot(el);
  /** @type {(view: View, seat: number) => HTMLElement} */
  function lifter({ room, names }, seat) {
    const people = room.seats.filter(({ level }) => !level);
    const whose = t(people.length > 1 ? "passing.pass_to" : "title.turn", { name: names[seat] });
    const words = [h("b", {}, whose), " ", h("span", {}, t("passing.lift"))];
    const lift = () => session.send({ type: "lift", seat });
    return button({ "aria-keyshortcuts": "L" }, lift, avatarOf(room.seats[seat]), ...words);
  }
  return {
    el,
    /** @param {View} view */
    update(view) {
      const { seat, cover = null } = view.scene;
      el.hidden = seat !== null;
      const changed = show(cover, () =>
        cover === null ? Array.from({ length: 3 }, cardBack) : [lifter(view, cover)],
      );
      if (changed && cover !== null) sound("turn");
    },
  };
}
