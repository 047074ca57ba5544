// After a game alone: the best reaction so far, and a harder game for a winner.

import { setup } from "../connection/setup.js";
import { button, h } from "../parts/dom.js";
import { icon } from "../parts/glyphs.js";
import { bestReaction } from "../state/best-reaction.js";
import { remember } from "../state/memory.js";
import { presetIn, withValues } from "../state/settings.js";
import { t } from "../text/text.js";
import { playAlone } from "./opening.js";

/** @import { Level, Settings } from "../connection/wire.js" */
/** @import { View } from "../state/session.js" */
/** @import { App } from "./app.js" */

/** @param {View} view */
export function personalBest(view) {
  const best = bestReaction(view);
  return (
    best &&
    h(
      "p",
      { class: "personal-best" },
      icon("bolt"),
      t(best.isNew ? "best.new" : "best.so_far", { count: best.time }),
    )
  );
}

/** @type {(app: App, view: View, complain: (problem: string) => void) => HTMLElement | false} */
export function harderGames(app, { room, scene }, complain) {
  const { settings, seats, sheet } = room;
  const bots = seats.flatMap(({ level }) => level ?? []);
  if (bots.length !== seats.length - 1 || !sheet?.score.winners.includes(scene.seat ?? -1)) return false;

  /** @type {(label: string, next: Settings, levels: Level[], pace?: string) => HTMLElement} */
  const offer = (label, next, levels, pace) =>
    button(
      { class: "button light" },
      async () => {
        if (pace) remember("pace", "normal");
        complain(await playAlone(app, next, levels));
      },
      label,
    );
  const { paces } = setup.forms[settings.rules.edition];
  const seconds = (/** @type {string | undefined} */ pace) => Number(paces[pace ?? ""]?.turn_seconds);
  const faster = Object.keys(paces).find(
    (pace) => seconds(pace) > 0 && seconds(pace) < seconds(presetIn(paces, settings)),
  );
  const harder = setup.levels[Math.min(...bots.map((level) => setup.levels.indexOf(level))) + 1];
  const offers = [
    faster &&
      offer(t("harder.pace", { count: seconds(faster) }), withValues(settings, paces[faster]), bots, faster),
    harder &&
      offer(
        t(`harder.${harder}`),
        settings,
        bots.map(() => harder),
      ),
  ];
  return (
    offers.some(Boolean) &&
    h(
      "section",
      { class: "panel" },
      h("h2", {}, t("harder.title")),
      h("div", { class: "menu-actions" }, ...offers),
    )
  );
}
