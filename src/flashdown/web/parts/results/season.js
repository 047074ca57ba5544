// A table's season: its results, and what the host can do with it. A first game needs neither, so each is fetched.

import { failToLoad } from "../../connection/api.js";
import { isAlone } from "../../state/lineup.js";
import { t } from "../../text/text.js";
import { h, set, setText } from "../common/dom.js";

/** @import { Session } from "../../state/session.js" */
/** @import { View } from "../../state/views.js" */
/** @typedef {{el: HTMLElement, update(view: View): void}} Part */

const loadResults = () => import("./season-results.js");
const loadTools = () => import("./season-tools.js");

/**
 * @param {Session} session
 * @param {import("./past-matches.js").Watch} [watch]
 */
export function seasonPanel(session, watch) {
  const results = fetchedPart(session, async () => (await loadResults()).seasonResults(session, watch));
  const tools = fetchedPart(session, async () => (await loadTools()).seasonTools(session));
  const summary = h("summary");
  const forHost = h("details", {}, summary, tools.el);
  forHost.addEventListener("toggle", async () => {
    if (!forHost.open) return;
    await tools.fetch();
    forHost.scrollIntoView({ block: "center" }); // Clear of the buttons.
  });
  const el = h("section", { class: "panel season" }, results.el, forHost);
  return {
    el,
    /** @param {View} view */
    update(view) {
      const { season, lesson, stage, sheet, passed } = view.room;
      // After one match the sheet has said it all.
      const worthShowing = Boolean(season?.name) || (season?.matches ?? 0) > (stage === "lobby" ? 0 : 1);
      const mayKeep = view.isHost && (stage === "lobby" || !isAlone(view) || passed === true);
      el.hidden = lesson !== null || (stage === "sheet" && !sheet?.summary) || !(worthShowing || mayKeep);
      if (el.hidden) return;
      [results.el.hidden, forHost.hidden] = [!worthShowing, !view.isHost];
      setText(summary, t(season?.name ? "season.manage" : "season.keep"));
      if (worthShowing) results.fetch();
      for (const part of [results, tools]) part.update(view);
    },
  };
}

/** @type {(session: Session, make: () => Promise<Part>) => Part & {fetch(): Promise<void>}} */
function fetchedPart(session, make) {
  const el = h("div");
  /** @type {Part | undefined} */
  let part;
  /** @type {Promise<void> | undefined} */
  let fetching;
  async function show() {
    set(el, { "aria-busy": "true" });
    part = await make().catch(failToLoad);
    if (session.view) part.update(session.view);
    el.append(part.el);
    set(el, { "aria-busy": null });
  }
  return {
    el,
    fetch() {
      fetching ??= show();
      return fetching;
    },
    update: (view) => part?.update(view),
  };
}
