// Your partner's hand, small, above your own.

import { partnerOf } from "../../state/pairs.js";
import { cardName } from "../../text/phrases.js";
import { listOf, t } from "../../text/text.js";
import { cardFace } from "../art/card.js";
import { h, set, slot } from "../common/dom.js";
import { avatarOf } from "../people/avatar.js";

export function partnerHand() {
  const el = h("div", { class: "partner-hand", role: "img", hidden: true });
  const show = slot(el);
  return {
    el,
    /** @type {(view: import("../../state/views.js").View, play: import("../../connection/wire.js").Play) => void} */
    update({ room, scene }, { partnerHand: cards = [], counts }) {
      const partner = room.seats[partnerOf(room.settings.rules, scene.seat, counts.length) ?? -1];
      el.hidden = !partner || !cards.length;
      show(!el.hidden && JSON.stringify([cards, partner.name, partner.look]), () => {
        const label =
          !el.hidden && t("hand.of_partner", { name: partner.name, cards: listOf(cards.map(cardName)) });
        set(el, { "aria-label": label, "data-tint": partner?.look?.tint });
        return label ? [avatarOf(partner), ...cards.map((card) => h("span", {}, cardFace(card)))] : [];
      });
    },
  };
}
