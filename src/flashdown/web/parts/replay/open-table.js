// A table with every hand face up, and what the hard bot would have played in one seat's place.

import { readPlays } from "../../connection/notation.js";
import { arrive } from "../../effects/motion.js";
import { cardName, tell } from "../../text/phrases.js";
import { listOf, ownKey, t } from "../../text/text.js";
import { cardFace } from "../art/card.js";
import { button, h, set, setText, slot } from "../common/dom.js";
import { switchField } from "../common/widgets.js";
import { avatarOf } from "../people/avatar.js";
import { colorInForce, drawPile } from "../table/piles.js";

/** @import { Face, Frame, Replay } from "../../connection/wire.js" */

/**
 * @param {Replay} replay
 * @param {Partial<Face>[]} faces
 * @param {number} own The seat at the bottom. A tap on another asks for advice there.
 * @param {() => void} redraw
 */
export function openTable({ frames, rules, cutShort }, faces, own, redraw) {
  const names = faces.map(({ name = "" }) => name);
  let advised = own;
  const hands = faces.map((face, seat) =>
    openHand(face, () => {
      advised = seat;
      redraw();
    }),
  );
  const others = [...hands.slice(own + 1), ...hands.slice(0, own)];
  const [top, deck, color] = [
    h("div", { class: "replay-top", role: "img" }),
    drawPile(() => {}),
    colorInForce(),
  ];
  const showTop = slot(top);
  const [happened, advice] = [h("p", { class: "replay-happened" }), h("p", { class: "replay-advice" })];
  const words = h("div", { class: "replay-words", role: "status" }, happened, advice);
  const advising = switchField(t("playback.advice"), redraw, true);
  const middle = h("div", { class: "replay-middle" }, deck.el, top, color.el);
  const el = h(
    "div",
    { class: "open-table" },
    h(
      "div",
      { class: "felt" },
      h("div", { class: "open-hands" }, ...others.map((each) => each.el)),
      middle,
      hands[own].el,
    ),
    words,
    advising.el,
  );

  /** @type {(action: string, frame: Frame) => string} */
  function inWords(action, { phase }) {
    const [verb, named] = action.split(" ");
    if (phase === "run" && verb !== "play") return t("control.stop");
    const [play] = readPlays([action]);
    if (!play) return verb === "name" ? t(`color.${named}`) : t(ownKey(`control.${verb}`, rules.edition));
    const details = [
      play.color && t(`color.${play.color}`),
      play.target && names[Number(play.target)],
      play.stake && t("choice.cards", { count: Number(play.stake) }),
    ].filter((each) => typeof each === "string");
    return cardName(play.card) + (details.length ? ` (${listOf(details)})` : "");
  }

  return {
    el,
    /** @type {Parameters<typeof import("./playback.js").playback>[1]} */
    show(place, { stepped, playing }) {
      const frame = frames[place];
      const advisee = advising.input.checked ? advised : -1;
      const next = frame.next?.seat === advisee ? frame.next : null;
      const suggested = next ? readPlays([next.advice])[0]?.card : undefined;
      hands.forEach((hand, seat) => {
        hand.update(frame.hands[seat], frame.actor === seat, seat === advisee, suggested);
      });
      for (const part of [deck, color]) part.update(frame);
      set(middle, { "data-color": frame.color ?? "wild" });
      set(top, { "aria-label": t("pile.top", { card: cardName(frame.top) }) });
      showTop(frame.top, () => [cardFace(frame.top)]);
      const player = frame.events.find(({ type }) => type === "played")?.seat;
      if (stepped && player !== undefined) arrive(top, hands[player].cards.getBoundingClientRect());
      set(words, { "aria-live": playing ? "off" : "polite" });
      const told = frames.slice(0, place + 1).findLast((each) => linesOf(each, names));
      const stops = cutShort && place === frames.length - 1;
      setText(happened, stops ? t("playback.cut_short") : told ? linesOf(told, names) : "");
      const agrees = next?.advice === next?.action;
      const moves = next && { did: inWords(next.action, frame), move: inWords(next.advice, frame) };
      const key = agrees ? "playback.agrees" : "playback.would";
      setText(advice, moves ? t(key, { name: names[advised], ...moves }) : "");
      set(advice, { "data-agrees": agrees });
      return !agrees;
    },
  };
}

/** @type {(frame: Frame, names: string[]) => string} */
const linesOf = ({ events }, names) =>
  events
    .slice(-3)
    .flatMap((event) => tell(event, names, null) ?? [])
    .join(" ");

/** @type {(face: Partial<Face>, onChoose: () => void) => {el: HTMLElement, cards: HTMLElement, update(cards: string[], inTurn: boolean, advised: boolean, suggested?: string): void}} */
function openHand(face, onChoose) {
  const who = button(
    { "aria-label": t("playback.advise", { name: face.name }) },
    onChoose,
    avatarOf(face),
    h("b", { class: "seat-name" }, face.name),
  );
  const cards = h("div", { class: "open-cards", role: "img" });
  const show = slot(cards);
  const el = h("div", { class: "open-hand" }, who, cards);
  return {
    el,
    cards,
    update(hand, inTurn, advised, suggested) {
      const raised = advised && suggested ? hand.indexOf(suggested) : -1;
      set(el, { "data-turn": inTurn });
      set(who, { "aria-pressed": String(advised) });
      set(cards, { "aria-label": listOf(hand.map(cardName)) || t("choice.cards", { count: 0 }) });
      show(`${hand} ${raised}`, () =>
        hand.map((card, place) => h("span", { "data-raised": place === raised }, cardFace(card))),
      );
    },
  };
}
