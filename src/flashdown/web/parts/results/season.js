// A table's season: its results, and what the host can do with it.

import { isAlone } from "../../state/lineup.js";
import { t } from "../../text/text.js";
import { h, setText } from "../common/dom.js";
import { seasonResults } from "./season-results.js";
import { seasonTools } from "./season-tools.js";

/** @import { Session } from "../../state/session.js" */
/** @import { View } from "../../state/views.js" */

/**
 * @param {Session} session
 * @param {import("./past-matches.js").Watch} [watch]
 */
export function seasonPanel(session, watch) {
  const results = seasonResults(session, watch);
  const tools = seasonTools(session);
  const summary = h("summary");
  const forHost = h("details", {}, summary, tools.el);
  forHost.addEventListener("toggle", () => {
    if (!forHost.open || !session.view) return;
    tools.update(session.view);
    forHost.scrollIntoView({ block: "center" }); // Clear of the buttons.
  });
  const el = h("section", { class: "panel season" }, results.el, forHost);
  return {
    el,
    /** @param {View} view */
    update(view) {
      const { season, lesson, stage, sheet, passed } = view.room;
      // After only one match, the standings would repeat the score sheet.
      const worthShowing = Boolean(season?.name) || (season?.matches ?? 0) > (stage === "lobby" ? 0 : 1);
      const mayKeep = view.isHost && (stage === "lobby" || !isAlone(view) || passed === true);
      el.hidden = lesson !== null || (stage === "sheet" && !sheet?.summary) || !(worthShowing || mayKeep);
      if (el.hidden) return;
      [results.el.hidden, forHost.hidden] = [!worthShowing, !view.isHost];
      setText(summary, t(season?.name ? "season.manage" : "season.keep"));
      if (worthShowing) results.update(view);
      if (forHost.open) tools.update(view);
    },
  };
}
