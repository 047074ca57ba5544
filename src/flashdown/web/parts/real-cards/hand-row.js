// One player's points on the score pad's form, and the cards that can be tapped into it.

import { pointsSoFar, readPoints, withPlus } from "../../state/points.js";
import { t } from "../../text/text.js";
import { cardFace } from "../art/card.js";
import { button, h, set, setText, slot } from "../common/dom.js";
import { iconButton } from "../common/widgets.js";

/** @import { Hand } from "../../state/pad-drafts.js" */
/** @typedef {{points: [string, number][], deck: number}} Worth The points of each symbol, and of the whole deck. */

const SUITS = "rygb";

/** @type {(symbol: string) => string} */
const symbolName = (symbol) => (/^\d$/.test(symbol) ? symbol : t(`symbol.${symbol}`));

/** @type {(symbol: string, worth: Worth) => SVGElement} */
function faceOf(symbol, { points }) {
  const suit = SUITS[points.findIndex(([each]) => each === symbol) % SUITS.length];
  return cardFace(/^wild/.test(symbol) ? symbol : `${suit}${symbol.length > 1 ? "-" : ""}${symbol}`);
}

/** @type {(worth: Worth, onTap: (symbol: string) => void) => HTMLElement} */
export function cardKeypad(worth, onTap) {
  const keys = worth.points.map(([symbol]) =>
    button(
      { "aria-label": symbolName(symbol), "data-taps": "repeat" },
      () => onTap(symbol),
      faceOf(symbol, worth),
    ),
  );
  return h("div", { class: "keypad", role: "group" }, ...keys);
}

/**
 * Its field holds the points: what was typed, and the cards tapped since, each of which can be taken back.
 * Typing takes over the field as it stands, with the cards counted in.
 * @param {number} number
 * @param {string} name
 * @param {Node} face
 * @param {Worth} worth
 * @param {Hand} hand
 * @param {(hand: Hand) => void} onChange
 */
export function handRow(number, name, face, worth, hand, onChange) {
  const values = Object.fromEntries(worth.points);
  const input = h("input", {
    inputmode: "numeric",
    autocomplete: "off",
    "aria-label": t("pad.points_of", { name }),
  });
  const [tapped, sum] = [h("span", { class: "tapped" }), h("output")];
  const showCards = slot(tapped);
  const soFar = () => pointsSoFar(hand.typed, name, worth.deck);

  /** @type {(symbol: string, place: number) => HTMLElement} */
  const tappedCard = (symbol, place) =>
    button(
      { "aria-label": t("pad.take_back", { card: symbolName(symbol) }) },
      () => change({ ...hand, cards: hand.cards.filter((_, each) => each !== place) }),
      faceOf(symbol, worth),
    );

  function draw() {
    const { typed, cards } = hand;
    const points = soFar();
    const text = cards.length
      ? String(cards.reduce((all, card) => all + values[card], Number(points)))
      : typed;
    if (input.value !== text) input.value = text;
    setText(sum, typeof points === "number" && /\+\s*\d/.test(text) ? `= ${points}` : "");
    if (showCards(cards.join(), () => cards.map(tappedCard))) tapped.scrollLeft = tapped.scrollWidth;
  }

  /** @param {Hand} next */
  function change(next) {
    hand = next;
    set(input, { "aria-invalid": null });
    draw();
    onChange(hand);
  }
  input.addEventListener("input", () => change({ typed: input.value, cards: [] }));

  // An iPhone's number keys have no plus. It goes at the end, where it can split or replace no number.
  function addPlus() {
    change({ typed: withPlus(input.value), cards: [] });
    input.focus();
    input.setSelectionRange(input.value.length, input.value.length);
    input.scrollLeft = input.scrollWidth;
  }
  const plus = iconButton("plus", t("pad.plus"), addPlus, { style: "plus-key", taps: "repeat" });
  plus.addEventListener("mousedown", (event) => event.preventDefault()); // Or the phone's keys would close.

  /** @param {number | string} read */
  function marked(read) {
    set(input, { "aria-invalid": typeof read === "string" && "true" });
    return read;
  }

  draw();
  const who = h("button", { type: "button", class: "whose" }, face, h("b", {}, name));
  return {
    el: h("li", {}, who, input, h("div", { class: "workings" }, tapped, sum, plus)),
    number,
    name,
    input,
    /** Returns what is wrong, if the field holds nothing that a card can be added to. @param {string} symbol */
    add(symbol) {
      const points = marked(soFar());
      if (typeof points === "string") return points;
      change({ ...hand, cards: [...hand.cards, symbol] });
      return "";
    },
    read: () => marked(readPoints(input.value, name, worth.deck)),
  };
}
