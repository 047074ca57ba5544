// After a game alone: a new best reaction, and a harder game for a winner.

import { setup } from "../../connection/setup.js";
import { icon } from "../../parts/art/glyphs.js";
import { button, h } from "../../parts/common/dom.js";
import { panel } from "../../parts/common/widgets.js";
import { chosenBots } from "../../state/alone.js";
import { ownPlace } from "../../state/lineup.js";
import { remember } from "../../state/memory.js";
import { bestReaction } from "../../state/record.js";
import { presetIn, withValues } from "../../state/settings.js";
import { inSeconds, t } from "../../text/text.js";

/** @import { Message } from "../../connection/wire.js" */
/** @import { Session } from "../../state/session.js" */
/** @import { View } from "../../state/views.js" */

/** @param {View} view */
export function personalBest(view) {
  const best = bestReaction(view);
  const words = best?.isNew && t("best.beaten", { time: inSeconds(best.time) });
  return words && h("p", { class: "personal-best" }, icon("bolt"), words);
}

/** @type {(session: Session, view: View) => HTMLElement | false} */
export function harderGames(session, view) {
  const { settings, seats, sheet } = view.room;
  const bots = seats.filter(({ level }) => level);
  if (bots.length !== seats.length - 1 || !sheet?.score.winners.includes(ownPlace(view, sheet))) return false;

  /** The rematch is at this same table, so that a TV stays with it. @type {(label: string, changes: Message[], note?: () => void) => HTMLElement} */
  const offer = (label, changes, note) =>
    button(
      { class: "button light" },
      () => changes.every((each) => session.send(each)) && session.send({ type: "start" }) && note?.(),
      label,
    );
  const { paces } = setup.forms[settings.rules.edition];
  const seconds = (/** @type {string | undefined} */ pace) => Number(paces[pace ?? ""]?.turn_seconds);
  const faster = Object.keys(paces).find(
    (pace) => seconds(pace) > 0 && seconds(pace) < seconds(presetIn(paces, settings)),
  );
  const easiest = Math.min(...bots.map((bot) => setup.levels.indexOf(bot.level ?? "easy")));
  const level = !bots.some(({ program }) => program) && setup.levels[easiest + 1];
  const offers = [
    faster &&
      offer(t("harder.pace", { count: seconds(faster) }), [
        { type: "configure", settings: withValues(settings, paces[faster]) },
      ]),
    level &&
      offer(
        t(`harder.${level}`),
        bots.map(({ id }) => ({ type: "setbot", player: id, level })),
        () => remember("bots", { ...chosenBots(), level }),
      ),
  ];
  return offers.some(Boolean) && panel("", t("harder.title"), h("div", { class: "menu-actions" }, ...offers));
}
