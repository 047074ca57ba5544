import { readPlays } from "../../connection/notation.js";
import { isOn } from "../../state/preferences.js";
import { cardName } from "../../text/phrases.js";
import { t } from "../../text/text.js";
import { cardFace } from "../art/card.js";
import { icon } from "../art/glyphs.js";
import { button, h, keyedList, set, setVars } from "../common/dom.js";
import { layOutApart, layOutHand } from "./hand-layout.js";

/** @import { Play } from "../../connection/wire.js" */
/** @typedef {{key: string, card: string, playable: boolean, bluff: boolean, jumps: boolean, follows: boolean, chosen: boolean, digit: number}} Held */

/** How many digits the cards have. Challenge and Accept get the next ones. @param {Play} play */
export function digitsOfCards({ hand: held, legal }) {
  const playable = new Set(readPlays(legal).map((option) => option.card));
  const answers = legal.filter((action) => action === "challenge" || action === "accept");
  return Math.min(held.filter((card) => playable.has(card)).length, 9 - answers.length);
}

/** @param {import("../../state/choice.js").Choice} choice */
export function hand(choice) {
  const fan = h("div", { class: "fan" });
  // The ruler keeps the hand's usual size while a very big hand stretches it.
  const ruler = h("div", { class: "hand-ruler" }, h("div"));
  // Keys and screen readers scroll the hand by moving through it, so these arrows are for the eye and finger.
  const arrows = [-1, 1].map((way) => {
    const arrow = h("span", { class: "more-cards", "data-taps": "repeat", hidden: true }, icon("down"));
    arrow.addEventListener("click", () => fan.scrollBy(0, (way * room.height) / 2));
    return arrow;
  });
  const el = h(
    "div",
    { class: "hand", role: "group", "aria-label": t("hand.label"), tabindex: -1 },
    ruler,
    fan,
    ...arrows,
  );
  // A tapped card takes no focus, since removing a focused one lays the whole page out early.
  fan.addEventListener("mousedown", (event) => event.preventDefault());
  const show = keyedList(
    fan,
    (/** @type {Held} */ held) => held.key,
    (held) => heldCard(held.card, (card) => choice.begin(card)),
  );
  /** @type {Held[]} */
  let cards = [];
  /** @type {ReturnType<typeof heldCard>[]} In step with `cards`. */
  let parts = [];
  /** @type {number[]} */
  let tops = [];
  let cardWidth = 0;
  let scrolledIn = -1;
  let room = { width: 0, height: 0, widestCard: 0 };

  function draw() {
    const hadFocus = el.contains(document.activeElement);
    parts = show(cards);
    if (hadFocus && !el.contains(document.activeElement)) el.focus();
    if (!room.width) return;
    const playable = cards.map((held) => held.playable);
    const layout = isOn("easy") ? layOutApart(cards.length, room) : layOutHand(playable, room);
    setVars(el, { card: `${layout.width}px`, lift: `${layout.lift}px`, needs: `${layout.height}px` });
    set(el, { "data-tall": !isOn("easy") && layout.height > room.height + 20 });
    [tops, cardWidth] = [layout.spots.map(({ y }) => y), layout.width];
    parts.forEach((part, place) => {
      part.el.style.translate = `${layout.spots[place].x}px ${layout.spots[place].y}px`;
    });
    pointToMore();
  }

  /** An arrow shows where cards are out of sight, and is gold if one of them can be played. */
  function pointToMore() {
    const easy = isOn("easy");
    const from = easy ? fan.scrollTop : 0; // Reading it lays the page out.
    const beyond = [
      cards.filter((_, place) => tops[place] < from - cardWidth / 4),
      cards.filter((_, place) => tops[place] + cardWidth > from + room.height),
    ];
    beyond.forEach((unseen, end) => {
      set(arrows[end], { hidden: !easy || !unseen.length, "data-due": unseen.some((held) => held.playable) });
    });
  }
  fan.addEventListener("scroll", pointToMore);

  new ResizeObserver(() => {
    room = {
      width: ruler.clientWidth,
      height: ruler.clientHeight,
      widestCard: ruler.firstElementChild?.clientWidth ?? 0,
    };
    draw();
  }).observe(ruler);

  const elementsOf = (/** @type {(held: Held) => boolean} */ wanted) =>
    parts.filter((_, place) => wanted(cards[place])).map((part) => part.el);

  return {
    el,
    fan,
    /** With no name, the first card. @param {string} [card] */
    find: (card) => elementsOf((held) => !card || held.card === card).at(0),
    sent: () => parts.find((part) => part.isSent())?.el,
    due: () => elementsOf(({ playable, bluff }) => playable && !bluff).at(0),
    playable: () => elementsOf(({ playable }) => playable),
    /** The cards that the arrow keys step through. */
    steps: () => elementsOf(({ playable }) => playable || !cards.some((each) => each.playable)),
    /** @type {(view: import("../../state/views.js").View, play: Play) => void} */
    update({ scene }, play) {
      const chosen = choice.question?.card;
      const asking = chosen !== undefined;
      const playable = new Set(readPlays(play.legal).map((option) => option.card));
      const lastDigit = digitsOfCards(play);
      let digit = 0;
      cards = play.hand.map((card, place) => {
        const copy = place - play.hand.indexOf(card);
        return {
          key: `${card} ${copy}`,
          card,
          playable: playable.has(card),
          bluff: playable.has(card) && play.bluffs.includes(card),
          jumps: playable.has(card) && play.actor !== scene.seat,
          follows: playable.has(card) && play.phase === "run",
          chosen: card === chosen && copy === 0,
          digit: playable.has(card) && !asking && digit < lastDigit ? ++digit : 0,
        };
      });
      set(el, {
        "data-choosing": play.legal.includes("draw") || play.legal.includes("accept") || playable.size > 0,
      });
      draw();
      // In the easy view a big hand scrolls, so each turn begins at a card that can be played.
      const first = cards.findIndex((held) => held.playable);
      if (first >= 0 && play.turn !== scrolledIn && isOn("easy"))
        fan.scrollTop = tops[first] - room.height / 4;
      if (first >= 0) scrolledIn = play.turn;
    },
  };
}

/**
 * @param {string} card
 * @param {(card: string) => boolean} onTap Returns whether a play was sent.
 */
function heldCard(card, onTap) {
  const tag = h("span", { class: "bluff-tag" }, t("hand.bluff"));
  const el = button(
    { class: "held", "data-card": card, "data-taps": "repeat", "aria-label": cardName(card) },
    () => {
      const sent = onTap(card);
      // If the card has a twin, this very button stays in the hand.
      set(el, { "data-sent": sent, "data-taps": sent ? "once" : "repeat" });
    },
    cardFace(card),
    tag,
  );
  // It answers as the finger lands, which on a touch screen is well before `:active` would.
  el.addEventListener("pointerdown", () => set(el, { "data-touched": true }));
  for (const lift of ["pointerleave", "pointercancel", "pointerup"])
    el.addEventListener(lift, () => set(el, { "data-touched": false }));
  return {
    el,
    isSent: () => el.hasAttribute("data-sent"),
    /** @param {Held} held */
    update({ playable, bluff, jumps, follows, chosen, digit }) {
      const note = bluff ? t("hand.bluff") : jumps && t("option.jump_in");
      tag.hidden = !bluff;
      set(el, {
        "aria-disabled": !playable && "true",
        "aria-label": note ? `${cardName(card)}: ${note}` : cardName(card),
        "aria-keyshortcuts": digit || null,
        "data-raised": playable && !bluff,
        "data-jumps": jumps,
        "data-chosen": chosen,
        "data-sent": false,
        "data-taps": follows ? "follows" : el.dataset.taps === "follows" ? "repeat" : el.dataset.taps,
      });
    },
  };
}
