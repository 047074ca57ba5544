// A table with every hand face up.

import { arrive } from "../../effects/motion.js";
import { cardName } from "../../text/phrases.js";
import { listOf, t } from "../../text/text.js";
import { cardFace } from "../art/card.js";
import { h, set, slot } from "../common/dom.js";
import { avatarOf } from "../people/avatar.js";
import { colorInForce, drawPile } from "../table/piles.js";

/** @import { Face, Replay } from "../../connection/wire.js" */

/**
 * @param {Replay} replay
 * @param {Partial<Face>[]} faces
 * @param {number} own The seat at the bottom.
 */
export function openTable({ frames, moments }, faces, own) {
  const hands = faces.map(openHand);
  const others = [...hands.slice(own + 1), ...hands.slice(0, own)];
  const [top, deck, color] = [
    h("div", { class: "replay-top", role: "img" }),
    drawPile(() => {}),
    colorInForce(),
  ];
  const showTop = slot(top);
  const middle = h("div", { class: "replay-middle" }, deck.el, top, color.el);
  const around = h("div", { class: "open-hands" }, ...others.map((each) => each.el));
  return {
    el: h("div", { class: "open-table" }, around, middle, hands[own].el),
    /** @type {(place: number, stepped: boolean) => void} */
    show(place, stepped) {
      const frame = frames[place];
      const moment = moments.find((each) => each.frame === place);
      hands.forEach((hand, seat) => {
        const about = moment?.seat === seat;
        // A card that has been played is named too, but its twin in the hand is not meant.
        const raised = about && moment.kind !== "stopped" ? moment.card : undefined;
        hand.update(frame.hands[seat], moment ? about : frame.actor === seat, raised);
      });
      if (moment) hands[moment.seat].el.scrollIntoView({ block: "nearest" });
      for (const part of [deck, color]) part.update(frame);
      set(middle, { "data-color": frame.color ?? "wild" });
      set(top, { "aria-label": t("pile.top", { card: cardName(frame.top) }) });
      showTop(frame.top, () => [cardFace(frame.top)]);
      const player = frame.events.find(({ type }) => type === "played")?.seat;
      if (stepped && player !== undefined) arrive(top, hands[player].cards.getBoundingClientRect());
    },
  };
}

/** @param {Partial<Face>} face */
function openHand(face) {
  const who = h("div", { class: "open-name" }, avatarOf(face), h("b", { class: "seat-name" }, face.name));
  const cards = h("div", { class: "open-cards", role: "img" });
  const show = slot(cards);
  const el = h("div", { class: "open-hand" }, who, cards);
  return {
    el,
    cards,
    /** @type {(hand: string[], lit: boolean, meant?: string) => void} */
    update(hand, lit, meant = "") {
      const raised = hand.indexOf(meant);
      set(el, { "data-lit": lit });
      set(cards, { "aria-label": listOf(hand.map(cardName)) || t("choice.cards", { count: 0 }) });
      show(`${hand} ${raised}`, () =>
        hand.map((card, place) => h("span", { "data-raised": place === raised }, cardFace(card))),
      );
    },
  };
}
