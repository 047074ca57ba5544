// Which cards of an ordinary deck stand for each game's own.

import { t } from "../../text/text.js";
import { cardFace } from "../common/card.js";
import { h } from "../common/dom.js";
import { icon } from "../common/glyphs.js";

/** @import { Edition } from "../../connection/wire.js" */

/** The catalogue's entry, the card in the deck, and the card that it stands for. */
const STAND_INS = {
  flash: [["slap", "g-reverse", "g-slap"]],
  showdown: [
    ["icons", "r7", "r7x2"],
    ["wild", "wild", "wild-showdown"],
  ],
};

/** @param {Edition[]} editions */
export const deckGuide = (editions) =>
  h(
    "div",
    { class: "deck-guide" },
    ...editions.flatMap((edition) => [
      editions.length > 1 && h("h2", {}, t(`edition.${edition}`)),
      ...STAND_INS[/** @type {keyof typeof STAND_INS} */ (edition)].map(([entry, held, meant]) =>
        h(
          "div",
          {},
          h("span", {}, cardFace(held), icon("down"), cardFace(meant)),
          h("p", {}, t(`guide.${entry}`)),
        ),
      ),
      h("p", { class: "note" }, t(`guide.packs_${edition}`)),
    ]),
  );
