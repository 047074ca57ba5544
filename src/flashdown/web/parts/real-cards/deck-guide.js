// Which cards of an ordinary deck stand for each game's own.

import { t } from "../../text/text.js";
import { cardFace } from "../art/card.js";
import { icon } from "../art/glyphs.js";
import { h } from "../common/dom.js";

/** @typedef {{words: string, held: string, meant: string}} Substitute The catalogue's entry, the card in the deck, and the card that it stands for. */

/** @param {Substitute} substitute */
const row = ({ words, held, meant }) =>
  h("div", {}, h("span", {}, cardFace(held), icon("forward"), cardFace(meant)), h("p", {}, t(words)));

/** @param {Record<string, Substitute[]>} byEdition */
export const deckGuide = (byEdition) =>
  h(
    "div",
    { class: "deck-guide" },
    ...Object.entries(byEdition).flatMap(([edition, substitutes], _, all) => [
      all.length > 1 && h("h2", {}, t(`edition.${edition}`)),
      ...substitutes.map(row),
      h("p", { class: "note" }, t(`guide.packs_${edition}`)),
    ]),
  );
