// The launcher at a table: the draw pile in its mouth, the discards on its tray, and its one big button.

import { readPlays } from "../../connection/notation.js";
import { fly, shout, showTaken } from "../../effects/motion.js";
import { cardBack, cardFace } from "../../parts/art/card.js";
import { glyphIcon } from "../../parts/art/glyphs.js";
import { h, onPressDown, set, setVars, slot } from "../../parts/common/dom.js";
import { avatarOf } from "../../parts/people/avatar.js";
import { directionDial } from "../../parts/table/direction.js";
import { secondsUntil } from "../../parts/table/timers.js";
import { t } from "../../text/text.js";
import { launcher } from "./launcher.js";
import { NEXT_CARD } from "./sounds.js";

/** @import { GameEvent } from "../../connection/wire.js" */
/** @import { Places } from "../../effects/choreography.js" */
/** @import { View } from "../../state/views.js" */

/** @param {GameEvent} event */
const isPress = ({ type, cause }) => type === "took" && (cause === "launch" || cause === "hit");

/** @type {import("../index.js").EditionModule["centrepiece"]} */
export function centrepiece(session, until) {
  const [who, countdown] = ["launcher-who", "launcher-countdown"].map((style) =>
    h("span", { class: style, "aria-hidden": "true" }),
  );
  const showWho = slot(who);
  const countDown = secondsUntil(
    (left) => set(countdown, { "data-drawn": left ? t("time.seconds", { count: left }) : null }),
    until,
  );
  const button = h(
    "button",
    {
      type: "button",
      class: "launcher-button",
      "aria-label": t("launcher.press"),
      "data-taps": "repeat",
    },
    glyphIcon("launch"),
    who,
    countdown,
  );
  onPressDown(button, () => session.act("draw"));
  const deckHolder = h("div", { class: "launcher-deck" });
  const bulbs = [0, 1, 2, 3].map((place) => setVars(h("i"), { place }));
  const lamps = h("div", { class: "launcher-lamps" }, ...bulbs);
  const body = h(
    "div",
    { class: "launcher" },
    deckHolder,
    h("div", { class: "launcher-mouth" }, lamps),
    h("div", { class: "launcher-body" }),
    button,
  );
  const machine = launcher(body);
  const dial = directionDial();
  let due = false;

  /** @type {(event: GameEvent, view: View, places: Places) => void} */
  function shoot({ seat = 0, count = 0, cards }, { scene }, { deck, chipOf, hand }) {
    const [from, chip] = [deck.getBoundingClientRect(), chipOf(seat)?.getBoundingClientRect()];
    machine.recoil(count);
    if (!count) return shout(t("launcher.click"), "click", lamps.getBoundingClientRect(), 1000);
    if (chip) showTaken(count, chip);
    for (let place = 0; place < count; place++) {
      const card = cards?.[place];
      const to = (card && seat === scene.seat && hand?.find(card)?.getBoundingClientRect()) || chip;
      // They fan out over the table, left and right in turn, before they come down on their victim.
      const side = (place % 2 ? -1 : 1) * (0.4 + 0.3 * place + 0.5 * Math.random());
      const via = new DOMRect(
        from.x + side * from.width,
        Math.max(from.y - from.height * (0.9 - 0.3 * Math.abs(side)), 0.2 * from.height),
        from.width,
        from.height,
      );
      const how = { via, delay: 1000 * NEXT_CARD * place, spin: Math.sign(side) * 360, duration: 850 };
      if (to) fly(card ? cardFace(card) : cardBack(), from, to, how);
    }
  }

  return {
    el: h("div", { class: "attack-centrepiece" }, body, h("div", { class: "launcher-tray" }, dial.el)),
    deckHolder,
    due: () => (due ? button : undefined),
    update({ room, scene, local }, play) {
      const { delayed: launch, owedAt } = play.timers;
      const may = play.legal.includes("draw");
      const presser = launch?.seat ?? (play.phase === "owing" ? play.actor : null);
      due = may && !readPlays(play.legal).length;
      set(button, {
        inert: scene.seat === null && !room.passed,
        "aria-disabled": !may && "true",
        "data-due": due,
        "aria-keyshortcuts": due && "Space",
      });
      showWho(presser, () => [presser !== null && avatarOf(room.seats[presser])]);
      countDown(owedAt === undefined ? null : local(owedAt));
      machine.wind(session.offline ? undefined : launch, local, presser === scene.seat);
      dial.update(play);
    },
    show(event, view, places) {
      if (event.type === "shed") shed(event, view, places);
      if (isPress(event)) shoot(event, view, places);
      return isPress(event);
    },
  };
}

/** @type {(event: GameEvent, view: View, places: Places) => void} */
function shed({ seat = 0, cards = [] }, { scene }, { deck, chipOf, hand, topCard }) {
  const at = (seat === scene.seat ? hand?.el : chipOf(seat))?.getBoundingClientRect();
  const [{ width, height }, to] = [deck.getBoundingClientRect(), topCard()?.getBoundingClientRect()];
  if (!at || !to) return;
  cards.forEach((card, place) => {
    const x = at.x + ((place + 0.5) / cards.length) * at.width - width / 2;
    const how = { delay: 150 + 1000 * NEXT_CARD * place, spin: 20 - 40 * (place % 2), duration: 520 };
    fly(cardFace(card), new DOMRect(x, at.y, width, height), to, how);
  });
}
