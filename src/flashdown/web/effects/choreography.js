// Turns what happens at the table into motion. The page is already up to date when it starts.

import { rulesOf } from "../connection/setup.js";
import { tell } from "../text/phrases.js";
import { t } from "../text/text.js";
import { arrive, clearAway, fly, shout, showTaken, wantsMotion, whirl } from "./motion.js";
import { startsOf } from "./soundtrack.js";

/** @import { GameEvent, Play } from "../connection/wire.js" */
/** @import { View } from "../state/views.js" */

/** @type {Partial<Record<GameEvent["type"], string>>} */
const SHOUTS = {
  called: "control.uno",
  caught: "shout.caught",
  skipped: "shout.skipped",
  challenged: "shout.challenged",
  jumped: "shout.jumped",
};
const MOST_CARDS_IN_FLIGHT = 10;

/**
 * The elements that things fly between, as the table's parts hand them over.
 * @typedef {object} Places
 * @property {(seat: number) => Element | undefined} chipOf
 * @property {Element} deck
 * @property {Element} middle
 * @property {Element} hub
 * @property {Element} discards
 * @property {() => Element | undefined} topCard
 * @property {{el: Element, fan: Element, find(card?: string): Element | undefined, sent(): Element | undefined} | null} hand A shared screen has none.
 */

const box = (/** @type {Element | null | undefined} */ element) => element?.getBoundingClientRect();

/**
 * @param {Places} places
 * @param {{cardBack(): Node, cardFace(name: string): Node}} art
 * @param {import("./soundtrack.js").OwnSounds | undefined} sounds They set the pace.
 * @param {AbortSignal} until
 * @param {(event: GameEvent, view: View, places: Places) => boolean | void} [showOwn] The edition's motion. True replaces ours.
 */
export function choreography(places, art, sounds, until, showOwn) {
  const { chipOf, deck, hub, discards, topCard, hand } = places;
  /** @type {DOMRect | undefined} Where the card that this player has just played was. */
  let playedFrom;
  let deal = -1;
  until.addEventListener("abort", clearAway);

  const seatBox = (seat = -1) => box(chipOf(seat));

  /** @type {(event: GameEvent, view: View) => void} */
  function take({ seat, count = 0, cause, cards }, view) {
    const flung = rulesOf({ kind: cause })?.staked; // A lost race is the cause of its loser's cards.
    const from = box(flung ? topCard() : deck);
    const chip = seatBox(seat);
    for (let place = 0; from && place < Math.min(count, MOST_CARDS_IN_FLIGHT); place++) {
      const card = cards?.[place];
      const held = card && hand?.find(card);
      const to = held ? held.getBoundingClientRect() : seat === view.scene.seat ? box(hand?.el) : chip;
      const how = flung
        ? { delay: place * 70, spin: 540 + place * 75, duration: 620 }
        : { delay: place * 80, duration: 300 };
      if (to) fly(card && !flung ? art.cardFace(card) : art.cardBack(), from, to, how);
    }
    if (chip && count && cause !== "choice") showTaken(count, chip);
  }

  /** A card's room in the middle of a seat's hand, or of its chip. @type {(seat: number, view: View) => DOMRect | undefined} */
  function handBox(seat, { scene }) {
    const at = seat === scene.seat ? box(hand?.el) : seatBox(seat);
    return at && cardAt(at);
  }

  /** @param {DOMRect} at */
  function cardAt({ x, y, width, height }) {
    const card = deck.getBoundingClientRect();
    return new DOMRect(x + (width - card.width) / 2, y + (height - card.height) / 2, card.width, card.height);
  }

  /** The new hand is there already, and is dimmed until its cards have flown in. @param {number} duration */
  function dimHand(duration) {
    if (wantsMotion()) hand?.fan.animate([{ opacity: 0.15 }, { opacity: 0.15, offset: 0.7 }, {}], duration);
  }

  /** All hands fly to the middle, whirl there, and are dealt out again. @param {View} view */
  function redeal(view) {
    const counts = view.scene.play?.counts ?? [];
    const middle = cardAt(places.middle.getBoundingClientRect());
    const each = counts.length > 5 ? 2 : 4;
    counts.forEach((count, seat) => {
      const home = handBox(seat, view);
      for (let card = 0; home && card < each; card++) {
        const delay = (300 * (card * counts.length + seat)) / (each * counts.length);
        fly(art.cardBack(), home, middle, { delay: delay / 2, spin: 90, duration: 350 });
        if (card < count) fly(art.cardBack(), middle, home, { delay: 900 + delay, spin: 180, duration: 350 });
      }
    });
    whirl(art.cardBack, middle, { delay: 300, duration: 750 });
    dimHand(1500);
  }

  /** Each hand that has changed owner slides across as a fan, by way of the middle. @type {(event: GameEvent, view: View) => void} */
  function slideHands({ type, seat = 0, target = 0, direction = 0 }, view) {
    const counts = view.scene.play?.counts ?? [];
    const slides =
      type === "swapped"
        ? [
            [seat, target],
            [target, seat],
          ]
        : counts.map((_, each) => [each, (each + direction + counts.length) % counts.length]);
    for (const [giver, taker] of slides) {
      const [from, to] = [handBox(giver, view), handBox(taker, view)];
      const fan = Math.min(counts[taker], counts.length > 5 ? 3 : 6);
      for (let card = 0; from && to && card < fan; card++)
        fly(art.cardBack(), from, to, {
          delay: card * 45,
          spin: (card - fan / 2) * 14,
          duration: 900,
          via: box(hub),
        });
    }
    if (slides.some(([, taker]) => taker === view.scene.seat)) dimHand(900);
  }

  /** @type {(view: View, play: Play) => void} */
  function dealOut({ scene }, { counts }) {
    const from = box(deck);
    const rounds = counts.length > 5 ? 3 : 5;
    const targets = counts.map((_, seat) => (seat === scene.seat ? box(hand?.find()) : seatBox(seat)));
    for (let card = 0; from && card < rounds * counts.length; card++) {
      const to = targets[card % counts.length];
      if (to) fly(art.cardBack(), from, to, { delay: (card * 1100) / rounds / counts.length, spin: 180 });
    }
  }

  /** A shout hangs from the bottom of a box. Below the near seats are the words and the hand. @param {DOMRect} seat */
  const innerEdge = (seat) =>
    seat.top > hub.getBoundingClientRect().bottom
      ? new DOMRect(seat.x, seat.y, seat.width, 0.3 * seat.height)
      : seat;

  /** @type {(event: GameEvent, view: View) => void} */
  function show(event, view) {
    const { type, seat } = event;
    const word = SHOUTS[type];
    const chip = word || type === "played" ? seatBox(seat) : undefined;
    const over = type === "jumped" ? box(discards) : chip && innerEdge(chip);
    if (word && over) shout(t(word), type, over);
    if (type === "out")
      shout(tell(event, view.names, view.scene.seat) ?? "", "out", hub.getBoundingClientRect(), 1700);
    if (type === "redealt") redeal(view);
    if (type === "took") take(event, view);
    if (type === "swapped" || type === "rotated") slideHands(event, view);
    const from = seat === view.scene.seat ? playedFrom : chip;
    const top = type === "played" && topCard();
    if (top && from) arrive(top, from);
  }

  return {
    /** Looks at the page before a view changes it. @param {View} view */
    prepare({ news, scene }) {
      const mine = news.find(({ type, seat }) => type === "played" && seat === scene.seat);
      playedFrom = mine && box(hand?.sent() ?? hand?.find(mine.card));
    },
    /** @type {(view: View, play: Play) => void} */
    update(view, play) {
      const { news } = view;
      const dealt = play.deal !== deal && play.phase === "opening";
      deal = play.deal;
      if (document.hidden || (!dealt && !news.length)) return;
      // Measured at the start of the next frame, when the page has to be laid out anyway.
      requestAnimationFrame(() => {
        if (dealt) dealOut(view, play);
        const starts = startsOf(news, sounds);
        news.forEach((event, place) => {
          const start = () => until.aborted || showOwn?.(event, view, places) || show(event, view);
          if (starts[place]) setTimeout(start, starts[place]);
          else start();
        });
      });
    },
  };
}
