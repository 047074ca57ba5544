// The discard pile with the colour in force, the draw pile, and a stack of draw cards.

import { cardName } from "../../text/phrases.js";
import { t } from "../../text/text.js";
import { cardBack, cardFace } from "../art/card.js";
import { shapeIcon } from "../art/glyphs.js";
import { h, keyedList, set, setText, setVars, slot } from "../common/dom.js";
import { avatarOf } from "../people/avatar.js";

/** @import { Play } from "../../connection/wire.js" */
/** @import { View } from "../../state/views.js" */

const CARDS_IN_VIEW = 3;
const TILTS = [-4, 9, -11, 3, -7, 12, 6];

export function discardPile() {
  const el = h("div", { class: "discards", role: "img" });
  const show = keyedList(
    el,
    (/** @type {{card: string, place: number}} */ { card, place }) => `${place} ${card}`,
    ({ card, place }) => ({ el: setVars(cardFace(card), { tilt: `${TILTS[place % TILTS.length]}deg` }) }),
  );
  return {
    el,
    top: () => el.lastElementChild ?? undefined,
    /** @type {(view: View, play: Play) => void} */
    update({ history }, play) {
      const laid = history.flatMap(({ card }) => card ?? []);
      show((laid.length ? laid : [play.top]).map((card, place) => ({ card, place })).slice(-CARDS_IN_VIEW));
      set(el, { "aria-label": t("pile.top", { card: cardName(play.top) }), "data-top": play.top });
    },
  };
}

export function colorInForce() {
  const el = h("div", { class: "in-force" });
  const show = slot(el);
  return {
    el,
    /** @param {Pick<Play, "color">} play */
    update({ color }) {
      show(color, () =>
        color
          ? [
              shapeIcon(color),
              h("span", { class: "spoken" }, t("pile.color")),
              h("b", {}, t(`color.${color}`)),
            ]
          : [],
      );
    },
  };
}

/** @param {() => void} onTap People tap the pile to draw, though the Draw button is the named control. */
export function drawPile(onTap) {
  const count = h("span");
  const el = h(
    "div",
    { class: "deck", role: "img", "data-taps": "repeat" },
    cardBack(),
    cardBack(),
    cardBack(),
    count,
  );
  el.addEventListener("click", onTap);
  return {
    el,
    /** @param {Pick<Play, "drawCount">} play */
    update({ drawCount }) {
      setText(count, drawCount);
      set(el, { "aria-label": t("pile.draw", { count: drawCount }), "data-empty": drawCount === 0 });
    },
  };
}

/** The draw cards that have piled up, and who faces them. */
export function stackBadge() {
  const el = h("div", { class: "stack-badge", role: "img", hidden: true });
  const show = slot(el);
  return {
    el,
    /** @type {(view: View, play: Play) => void} */
    update({ room }, { stack: count = 0, attack, actor }) {
      const victim = attack && actor !== null ? room.seats[actor] : null;
      const label = t(victim ? "stack.faced" : "stack.coming", { count, seat: victim?.name });
      set(el, { hidden: !count, "aria-label": label });
      setVars(el, { count });
      show(label, () => [h("b", { "data-drawn": `+${count}` }), victim && avatarOf(victim)]);
    },
  };
}
