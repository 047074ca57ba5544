// A table's season: its standings and past matches, above the host's tools.

import { absentHost, isAlone, runsTable } from "../../state/lineup.js";
import { seasonOrder } from "../../state/ranking.js";
import { isolate } from "../../text/direction.js";
import { t } from "../../text/text.js";
import { confirmAt } from "../common/confirm.js";
import { button, h, setText, setVars, slot } from "../common/dom.js";
import { crossButton } from "../common/widgets.js";
import { saveCsv } from "../files/csv.js";
import { datedFileName } from "../files/files.js";
import { avatarOf, winCount } from "../people/avatar.js";
import { pastMatches } from "./past-matches.js";
import { seasonTools } from "./season-tools.js";

/** @import { Face, SeasonStanding } from "../../connection/wire.js" */
/** @import { Sender, Session } from "../../state/session.js" */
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

/**
 * @param {Session} session
 * @param {import("./past-matches.js").Watch} [watch]
 */
function seasonResults(session, watch) {
  const [title, table] = [h("h2"), h("ol", { class: "season-standings" })];
  const showTable = slot(table);
  const past = pastMatches(session, watch);
  /** @type {SeasonStanding[]} */
  let rows = [];
  const download = () =>
    saveCsv(datedFileName(session.view?.room.season?.name ?? session.code, "csv"), [
      [t("name.unnamed"), t("season.wins"), t("season.csv.played")],
      ...rows.map(({ who, wins, played }) => [who.name, wins, played]),
    ]);
  const downloader = button({ class: "button small quiet" }, download, t("season.csv"));
  const below = h("div", { class: "menu-actions" }, past.more, downloader);
  const earlier = h("details", {}, h("summary", {}, t("season.past")), past.list, below);
  return {
    el: h("div", { class: "season-results" }, title, table, !session.isScreen && earlier),
    /** @param {View} view */
    update(view) {
      const {
        name,
        number = 1,
        matches = 0,
        standings = [],
        recent = [],
        resting = [],
      } = view.room.season ?? {};
      earlier.hidden = !recent.length;
      const count = t("season.matches", { count: matches });
      const heading = name ? [isolate(name), t("season.number", { count: number })] : [t("season.wins")];
      setText(title, [...heading, count].join(" · "));
      rows = seasonOrder(standings, resting);
      const most = standings[0]?.wins ?? 0;
      const rests = (/** @type {Face} */ { id }) => resting.some((each) => each.id === id);
      const [mayRemove, host] = [runsTable(view), absentHost(view.room)];
      showTable(JSON.stringify([rows, resting, mayRemove, host]), () =>
        rows.map((row) =>
          standingRow(row, most, rests(row.who), mayRemove && row.who.id !== host ? session : null),
        ),
      );
      if (!session.isScreen) past.update(view);
    },
  };
}

/** @type {(standing: SeasonStanding, most: number, resting: boolean, host: Sender | null) => HTMLElement} */
function standingRow({ who, wins, played }, most, resting, host) {
  const bar = setVars(h("i", { class: "progress" }), { share: wins / (most || 1) });
  const note = [t("season.played", { count: played }), resting && t("season.resting")]
    .filter(Boolean)
    .join(" · ");
  const remove = () => host?.send({ type: "remove", player: who.id });
  const ask = () =>
    confirmAt(cross, t("roster.remove_sure", { name: who.name }), t("roster.remove_yes"), remove);
  const cross = crossButton(t("roster.remove", { name: who.name }), ask);
  return h(
    "li",
    { "data-tint": who.look?.tint, "data-wins": wins, "data-leads": wins > 0 && wins === most },
    avatarOf(who),
    h("p", {}, h("b", { class: "seat-name" }, who.name), h("small", {}, note), bar),
    winCount(String(wins)),
    resting && host && cross,
  );
}
