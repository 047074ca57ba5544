// Turns what happens at the table into motion. The page is already up to date when it starts.

import { tell } from "../text/phrases.js";
import { t } from "../text/text.js";
import { arrive, fly, shout, wantsMotion } from "./motion.js";

/** @import { GameEvent, Play } from "../connection/wire.js" */
/** @import { View } from "../state/views.js" */

const MOST_CARDS_IN_FLIGHT = 10;
const LIGHT_LANDS = 380;

/**
 * @param {HTMLElement} root The table.
 * @param {{cardBack(): Node, cardFace(name: string): Node}} art
 */
export function choreography(root, art) {
  /** @type {DOMRect | undefined} Where the card that this player has just played was. */
  let playedFrom;
  let deal = -1;
  let lit = 0;

  const box = (/** @type {string} */ selector) => root.querySelector(selector)?.getBoundingClientRect();
  const seatBox = (seat = -1) => box(`.seat[data-seat="${seat}"]`);

  /** @type {(event: GameEvent, view: View) => void} */
  function take({ seat, count = 0, cause, cards }, view) {
    const flung = cause === "duel";
    const from = box(flung ? ".discards .card" : ".deck");
    const chip = seatBox(seat);
    for (let place = 0; from && place < Math.min(count, MOST_CARDS_IN_FLIGHT); place++) {
      const card = cards?.[place];
      const held = card && root.querySelector(`.held[data-card="${card}"]`);
      const to = held ? held.getBoundingClientRect() : seat === view.scene.seat ? box(".hand") : chip;
      const how = flung
        ? { delay: place * 70, spin: 540 + place * 75, duration: 620 }
        : { delay: place * 80, duration: 300 };
      if (to) fly(card && !flung ? art.cardFace(card) : art.cardBack(), from, to, how);
    }
    if (chip && count && cause !== "choice") shout(`+${count}`, "ouch", chip);
  }

  /** Each hand that has changed owner slides across as a fan, by way of the middle. @type {(event: GameEvent, view: View) => void} */
  function slideHands({ type, seat = 0, target = 0, direction = 0 }, { scene }) {
    const counts = scene.play?.counts ?? [];
    const size = box(".deck");
    const place = (/** @type {number} */ each) => {
      const at = each === scene.seat ? box(".hand") : seatBox(each);
      return (
        at &&
        size &&
        new DOMRect(
          at.x + (at.width - size.width) / 2,
          at.y + (at.height - size.height) / 2,
          size.width,
          size.height,
        )
      );
    };
    const slides =
      type === "swapped"
        ? [
            [seat, target],
            [target, seat],
          ]
        : counts.map((_, each) => [each, (each + direction + counts.length) % counts.length]);
    for (const [giver, taker] of slides) {
      const [from, to] = [place(giver), place(taker)];
      const fan = Math.min(counts[taker], counts.length > 5 ? 3 : 6);
      for (let card = 0; from && to && card < fan; card++)
        fly(art.cardBack(), from, to, {
          delay: card * 45,
          spin: (card - fan / 2) * 14,
          duration: 900,
          via: box(".hub"),
        });
    }
    const mine = slides.some(([, taker]) => taker === scene.seat) && wantsMotion();
    if (mine)
      root.querySelector(".fan")?.animate([{ opacity: 0.15 }, { opacity: 0.15, offset: 0.7 }, {}], 900);
  }

  /**
   * The light runs round the centrepiece and lands. A player's own button is lit at once, since their clock runs.
   * @param {number | undefined} seat
   * @param {boolean} mine
   */
  function raceLight(seat, mine) {
    const lamps = [...root.querySelectorAll(".lamp")];
    const place = lamps.findIndex((lamp) => lamp.matches(`[data-seat="${seat}"]`));
    const [from, to] = [lit, place / lamps.length];
    lit = to;
    if (place < 0 || !wantsMotion()) return;
    const laps = to > from ? 1 : 2;
    const keyframes = [
      { rotate: `${from}turn`, opacity: 1 },
      { opacity: 1, offset: 0.85 },
      { rotate: `${to + laps}turn`, opacity: 0 },
    ];
    root
      .querySelector(".comet")
      ?.animate(keyframes, { duration: LIGHT_LANDS + 120, easing: "cubic-bezier(0.3, 0.3, 0.3, 1)" });
    const unlit = { opacity: 0.62, scale: 1, boxShadow: "none" };
    if (!mine) lamps[place].firstElementChild?.animate([unlit, unlit], LIGHT_LANDS);
  }

  /** @type {(view: View, play: Play) => void} */
  function dealOut({ scene }, { counts }) {
    const from = box(".deck");
    const rounds = counts.length > 5 ? 3 : 5;
    const places = counts.map((_, seat) => (seat === scene.seat ? box(".held") : seatBox(seat)));
    for (let card = 0; from && card < rounds * counts.length; card++) {
      const to = places[card % counts.length];
      if (to) fly(art.cardBack(), from, to, { delay: (card * 1100) / rounds / counts.length, spin: 180 });
    }
  }

  /** @type {(event: GameEvent, view: View) => void} */
  function show(event, view) {
    const { type, seat } = event;
    const word = {
      called: "control.uno",
      caught: "shout.caught",
      skipped: "shout.skipped",
      challenged: "shout.challenged",
      jumped: "shout.jumped",
    }[type];
    const chip = word || type === "played" ? seatBox(seat) : undefined;
    const over = type === "jumped" ? box(".discards") : chip;
    if (word && over) shout(t(word), type, over);
    const hub = type === "out" && box(".hub");
    if (hub) shout(tell(event, view.names, view.scene.seat) ?? "", "out", hub, 1700);
    if (type === "took") take(event, view);
    if (type === "swapped" || type === "rotated") slideHands(event, view);
    if (type === "picked") raceLight(seat, seat === view.scene.seat);
    const from = seat === view.scene.seat ? playedFrom : chip;
    const top = type === "played" && root.querySelector(".discards .card:last-child");
    if (top && from) arrive(top, from);
  }

  return {
    /** Looks at the page before a view changes it. @param {View} view */
    prepare({ news, scene }) {
      const mine = news.find(({ type, seat }) => type === "played" && seat === scene.seat);
      playedFrom = mine && (box(".held[data-sent]") ?? box(`.held[data-card="${mine.card}"]`));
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
        for (const event of news) show(event, view);
      });
    },
  };
}
