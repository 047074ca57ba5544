// Puts the server's codes into words.

import { readCard } from "../connection/notation.js";
import { hasText, listOf, ownKey, t } from "./text.js";

/** @import { GameEvent, Refusal } from "../connection/wire.js" */

/** @param {string} card */
export function cardName(card) {
  const { color, symbol, stake } = readCard(card);
  const plain = /\d/.test(symbol[0] ?? "") ? symbol : t(`symbol.${symbol}`);
  const name = color ? t("card.colored", { color: t(`color.${color}`), symbol: plain }) : plain;
  return stake ? t("card.staked", { card: name, count: stake }) : name;
}

/**
 * @param {GameEvent | Refusal} facts
 * @param {string[]} names By seat.
 */
function valuesOf(facts, names) {
  /** @type {Partial<GameEvent & Refusal>} */
  const { seat, by, target, card, cards, color, symbol, count, detail } = facts;
  const nameOf = (/** @type {number | undefined} */ each) => (each === undefined ? "" : names[each]);
  return {
    seat: nameOf(seat),
    by: nameOf(by),
    target: nameOf(target),
    card: card && cardName(card),
    cards: cards && listOf(cards.map(cardName)),
    color: color && t(`color.${color}`),
    symbol: symbol && t(`a.${symbol}`),
    count,
    detail,
  };
}

/** The suffix of a more exact catalogue key for a race's result, if there is one. @param {GameEvent} event */
function raceDetail({ times = [], seat, cause, kind }) {
  const own = times.find(([racer]) => racer === seat)?.[1] ?? null;
  if (cause === "slowest") return "gently";
  if (cause === "no_press") return kind;
  if (cause === "false_start") return own !== null && own >= 0 && "guess";
  return cause === "lot" && own === null && times.some(([, time]) => time !== null) && "unpressed";
}

/**
 * The most exact entry for an event, such as `event.took.timeout`, told to the reader as "you".
 * @param {GameEvent} event
 * @param {string[]} names
 * @param {number | null} reader
 * @returns {string | null} Some events have no line of their own.
 */
export function tell(event, names, reader) {
  const details = [
    event.cause,
    raceDetail(event),
    event.bluff && "bluff",
    event.cause === "bluff" && "by" in event && "inherited", // The bluffer has given up the seat.
    event.color && "color",
    "target" in event && !/^.\d/.test(event.card ?? "") && "target", // A 7's swap has a line of its own.
  ];
  const parts = ["event", event.type, ...details.filter(Boolean)];
  while (parts.length > 1 && !hasText(parts.join("."))) parts.pop();
  if (parts.length === 1) return null;
  const key = parts.join(".");
  const role = event.seat === reader ? "you" : (event.by ?? event.target) === reader ? "other" : "";
  return t(hasText(`${key}.${role}`) ? `${key}.${role}` : key, valuesOf(event, names));
}

/** @type {(refusal: Refusal, names?: string[], edition?: string) => string} */
export const explain = (refusal, names = [], edition = "") =>
  t(ownKey(`refused.${refusal.code}`, edition), valuesOf(refusal, names));
