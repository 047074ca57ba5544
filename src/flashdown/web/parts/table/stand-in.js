// Tells a player what a bot did for them while they were away.

import { cardName } from "../../text/phrases.js";
import { listOf, ownKey, t } from "../../text/text.js";
import { button, h, slot } from "../common/dom.js";
import { KEY_MARKS } from "../input/keys.js";

/** @import { View } from "../../state/views.js" */

const MOVES_TOLD = ["draw", "accept", "race", "catch", "uno"];
const CARDS_IN_NOTE = 3; // It has to leave room for the game. The log has them all.

/**
 * @param {View} view
 * @param {boolean} [briefly] It leaves most of a long absence to the log.
 */
export function standInReport({ room, scene: { stoodIn } }, briefly) {
  if (!stoodIn) return "";
  const { cards, moves } = stoodIn;
  const named = cards.slice(briefly ? -CARDS_IN_NOTE : 0).map(cardName);
  const key = named.length < cards.length ? "stand_in.played_many" : "stand_in.played";
  const played = named.length ? t(key, { cards: listOf(named), count: cards.length }) : t("idle.moved.you");
  const others = MOVES_TOLD.filter((verb) => moves[verb]).map((verb) =>
    t(ownKey(`stand_in.${verb}`, room.settings.rules.edition), { count: moves[verb] }),
  );
  return [played, ...(briefly && others.length > 1 ? [t("stand_in.more")] : others)].join(" ");
}

/** @type {string | undefined} It outlasts a screen, so that the sheet does not say it again. */
let dismissed;

/** It stays until it is dismissed, or the player plays a card. */
export function standInNote() {
  const el = h("div", { class: "offer stand-in", [KEY_MARKS.keepsSpace]: true, role: "status" });
  const show = slot(el);
  /** @param {View} view */
  function update(view) {
    const { stoodIn } = view.scene;
    const report = JSON.stringify(stoodIn);
    if (stoodIn?.back !== false) dismissed = report;
    const words = report === dismissed ? "" : standInReport(view, true);
    function dismiss() {
      dismissed = report;
      update(view);
    }
    show(words && report, () =>
      words ? [h("p", {}, words), button({ class: "button small" }, dismiss, t("stand_in.ok"))] : [],
    );
  }
  return { el, update };
}
