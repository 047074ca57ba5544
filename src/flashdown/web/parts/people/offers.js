// What a player is asked, one thing at a time. Most of it is for the host.

import { setup } from "../../connection/setup.js";
import { readerOf } from "../../state/lineup.js";
import { expectedLooks, isSameLook, nameOrAnimal } from "../../state/look.js";
import { recall, remember } from "../../state/memory.js";
import { withValues } from "../../state/settings.js";
import { t } from "../../text/text.js";
import { button, h, slot } from "../common/dom.js";
import { KEY_MARKS } from "../input/keys.js";
import { avatarOf } from "./avatar.js";

/** @import { Look, Message, Room } from "../../connection/wire.js" */
/** @import { Sender } from "../../state/session.js" */
/** @import { View } from "../../state/views.js" */
/** @typedef {{question: string, look?: Look, answers: [string, ...Message[]][], answered?: () => void}} Offer */

const CROWD = 6; // From so many players, even picks are offered.

/**
 * @param {Sender} session
 * @param {{inPlay?: boolean}} [where] Over the cards, it asks only about people who are waiting.
 */
export function offers(session, { inPlay = false } = {}) {
  const el = h("div", { class: "offer", [KEY_MARKS.keepsSpace]: true, role: "status" });
  const show = slot(el);
  /** @param {View} view */
  function update(view) {
    const inMatch = view.isHost && view.room.stage !== "lobby";
    const advice = () => (inMatch ? (slowerClock(view) ?? evenItUp(view)) : null) ?? evenPicks(view);
    const offer =
      joinRequest(view) ??
      swappedLook(view) ??
      (inMatch ? seatRequest(view) : null) ??
      (inPlay || view.room.stage === "round" ? null : advice());
    /** @param {Message[]} messages */
    function send(messages) {
      if (!messages.every((message) => session.send(message)) || !offer?.answered) return;
      offer.answered();
      update(view);
    }
    const answer = (
      /** @type {[string, ...Message[]]} */ [label, ...messages],
      /** @type {number} */ place,
    ) => button({ class: `button small ${place ? "" : "primary"}` }, () => send(messages), label);
    show(JSON.stringify(offer), () =>
      offer
        ? [
            h("p", { class: offer.look && "with-face" }, offer.look && avatarOf(offer), offer.question),
            ...offer.answers.map(answer),
          ]
        : [],
    );
  }
  return { el, update };
}

/** In pairs, a new seat has to wait for the next match. @type {(key: string, room: Room) => string} */
export const whenSeated = (key, { settings }) => t(settings.rules.partners ? `${key}.pairs` : key);

/** @type {(view: View) => Offer | null} */
function joinRequest({ room, scene }) {
  const first = room.joinRequests?.find(({ asks }) => asks !== null && asks === scene.you);
  if (!first) return null;
  const { id, wants, look } = first;
  const name = nameOrAnimal(first);
  return {
    question: t(`offer.knock_${wants}`, { name }),
    look,
    answers: [
      [t(`offer.let_${wants}`, { name }), { type: "letin", request: id, accept: true }],
      [t("offer.no"), { type: "letin", request: id, accept: false }],
    ],
  };
}

/** Tells a player that someone else took their picture or colour first. @type {(view: View) => Offer | null} */
function swappedLook({ room, scene }) {
  const expected = expectedLooks.get(room.code);
  const own = room.seats.find(({ id }) => id === scene.you);
  const look = own?.ownLook ?? own?.look;
  if (!expected || !look || isSameLook(look, expected)) return null;
  const answered = () => expectedLooks.delete(room.code);
  return { question: t("look.swapped"), look, answers: [[t("offer.ok")]], answered };
}

/**
 * The seats that a watcher could be given: each bot's, and a new one while there is room.
 * @param {Room} room
 * @returns {{label: string, bot?: number}[]}
 */
export function seatsOnOffer(room) {
  const { seats, watchers } = room;
  const taken =
    seats.filter(({ filler }) => !filler).length +
    watchers.filter(({ seatRequest }) => seatRequest === "promised").length;
  const bots = seats.filter(({ level }) => level);
  return [
    ...bots.map(({ id, name }) => ({ label: t("offer.bot_seat", { name }), bot: id })),
    ...(taken < setup.mostPlayers ? [{ label: whenSeated("offer.next_round", room) }] : []),
  ];
}

/** @type {(view: View) => Offer | null} */
function seatRequest({ room }) {
  const watcher = room.watchers.find(({ seatRequest }) => seatRequest === "ask");
  const seats = watcher ? seatsOnOffer(room).filter(({ bot }, place) => !bot || !place) : [];
  if (!watcher || !seats.length) return null;
  const player = watcher.id;
  /** @type {Offer["answers"]} */
  const answers = seats.map(({ label, bot }) => [label, { type: "admit", player, bot }]);
  answers.push([t("offer.no"), { type: "declineseat", player }]);
  return { question: t("offer.seat", { name: watcher.name }), answers };
}

/** @type {(view: View) => Offer | null} */
function slowerClock({ room: { slower } }) {
  if (slower === null) return null;
  return {
    question: t("offer.too_fast"),
    answers: [
      [t("offer.slower", { count: slower }), { type: "slower", accept: true }],
      [t("offer.no"), { type: "slower", accept: false }],
    ],
  };
}

/** @type {(view: View) => Offer | null} */
function evenItUp(view) {
  const { room } = view;
  const loser = room.seats.find(({ id }) => id === room.struggling);
  if (!loser) return null;
  return {
    question: t(loser.id === readerOf(view) ? "offer.struggling.you" : "offer.struggling", {
      name: loser.name,
    }),
    answers: [
      [t("offer.even_up"), { type: "evenup", accept: true }],
      [t("offer.no"), { type: "evenup", accept: false }],
    ],
  };
}

/** @type {(view: View) => Offer | null} */
function evenPicks({ room: { settings, seats, code }, isHost }) {
  const applies = "even_picks" in setup.forms[settings.rules.edition].standard && !settings.rules.even_picks;
  if (!isHost || !applies || seats.length < CROWD || recall("evenPicks") === code) return null;
  return {
    question: t("offer.even_picks", { count: seats.length }),
    answers: [
      [t("option.even_picks"), { type: "configure", settings: withValues(settings, { even_picks: true }) }],
      [t("offer.no")],
    ],
    answered: () => remember("evenPicks", code),
  };
}
