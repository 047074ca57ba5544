// What the host is asked during a match, one thing at a time.

import { t } from "../text/text.js";
import { button, h, slot } from "./dom.js";

/** @import { Message } from "../connection/wire.js" */
/** @import { Session, View } from "../state/session.js" */
/** @typedef {{question: string, answers: [string, ...Message[]][]}} Offer */

/** @param {Session} session */
export function offers(session) {
  const el = h("div", { class: "offer", role: "status" });
  const show = slot(el);
  return {
    el,
    /** @param {View} view */
    update(view) {
      const offer = view.isHost ? (seatRequest(view) ?? slowerClock(view) ?? evenItUp(view)) : null;
      const answer = (
        /** @type {[string, ...Message[]]} */ [label, ...messages],
        /** @type {number} */ place,
      ) =>
        button(
          { class: `button small ${place ? "" : "primary"}` },
          () => messages.every((message) => session.send(message)),
          label,
        );
      show(JSON.stringify(offer), () =>
        offer ? [h("p", {}, offer.question), ...offer.answers.map(answer)] : [],
      );
    },
  };
}

/** @type {(view: View) => Offer | null} */
function seatRequest({ room }) {
  const watcher = room.watchers.find(({ wish }) => wish === "ask");
  if (!watcher) return null;
  const bot = room.seats.find(({ level }) => level);
  const player = watcher.id;
  /** @type {Offer["answers"]} */
  const answers = [
    [t("offer.next_round"), { type: "admit", player }],
    [t("offer.no"), { type: "decline", player }],
  ];
  if (bot) answers.unshift([t("offer.bot_seat", { name: bot.name }), { type: "admit", player, bot: bot.id }]);
  return { question: t("offer.seat", { name: watcher.name }), answers };
}

/** @type {(view: View) => Offer | null} */
function slowerClock({ room: { slower, settings } }) {
  if (slower === null) return null;
  const decline = { type: "slower", accept: false };
  /** @type {Offer["answers"]} */
  const answers = [
    [t("offer.slower", { count: slower }), { type: "slower", accept: true }],
    [t("offer.no"), decline],
  ];
  // Often it is not the clock: a beginner plays in time, and forgets to press.
  if (!settings.auto_press)
    answers.splice(1, 0, [
      t("option.auto_press"),
      { type: "configure", settings: { ...settings, auto_press: true } },
      decline,
    ]);
  return { question: t("offer.too_fast"), answers };
}

/** @type {(view: View) => Offer | null} */
function evenItUp({ room }) {
  const loser = room.seats.find(({ id }) => id === room.struggling);
  if (!loser) return null;
  return {
    question: t("offer.struggling", { name: loser.name }),
    answers: [
      [t("offer.even_up"), { type: "evenup", accept: true }],
      [t("offer.no"), { type: "evenup", accept: false }],
    ],
  };
}
