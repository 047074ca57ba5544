// A season's standings, with the table's past matches below them.

import { absentHost, runsTable } from "../../state/lineup.js";
import { t } from "../../text/text.js";
import { icon } from "../art/glyphs.js";
import { confirmAt } from "../common/confirm.js";
import { button, h, setText, setVars, slot } from "../common/dom.js";
import { saveCsv } from "../files/csv.js";
import { datedFileName } from "../files/files.js";
import { avatarOf, winCount } from "../people/avatar.js";
import { pastMatches } from "./past-matches.js";

/** @import { Face, SeasonStanding } from "../../connection/wire.js" */
/** @import { Sender, Session } from "../../state/session.js" */
/** @import { View } from "../../state/views.js" */

/**
 * @param {Session} session
 * @param {import("./past-matches.js").Watch} [watch]
 */
export function seasonResults(session, watch) {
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
  const earlier = session.isScreen
    ? past.list
    : h("details", {}, h("summary", {}, t("season.past")), past.list, below);
  return {
    el: h("div", { class: "season-results" }, title, table, earlier),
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
      const heading = name ? [name, t("season.number", { count: number })] : [t("season.wins")];
      setText(title, [...heading, count].join(" · "));
      const unplayed = resting.filter(({ id }) => !standings.some(({ who }) => who.id === id));
      rows = [...standings, ...unplayed.map((who) => ({ who, wins: 0, played: 0 }))];
      const rests = (/** @type {Face} */ { id }) => resting.some((each) => each.id === id);
      const [mayRemove, host] = [runsTable(view), absentHost(view.room)];
      showTable(JSON.stringify([rows, resting, mayRemove, host]), () =>
        rows.map((row) =>
          standingRow(row, rows[0].wins, rests(row.who), mayRemove && row.who.id !== host ? session : null),
        ),
      );
      past.update(view);
    },
  };
}

/** @type {(standing: SeasonStanding, most: number, resting: boolean, host: Sender | null) => HTMLElement} */
function standingRow({ who, wins, played }, most, resting, host) {
  const bar = h("i", { class: "progress" });
  setVars(bar, { share: wins / (most || 1) });
  const note = [t("season.played", { count: played }), resting && t("season.resting")]
    .filter(Boolean)
    .join(" · ");
  const remove = () => host?.send({ type: "remove", player: who.id });
  const ask = () =>
    confirmAt(cross, t("roster.remove_sure", { name: who.name }), t("roster.remove_yes"), remove);
  const cross = button(
    { class: "round-button quiet", "aria-label": t("roster.remove", { name: who.name }) },
    ask,
    icon("close"),
  );
  return h(
    "li",
    { "data-tint": who.look?.tint, "data-leads": wins > 0 && wins === most },
    avatarOf(who),
    h("p", {}, h("b", { class: "seat-name" }, who.name), h("small", {}, note), bar),
    winCount(String(wins)),
    resting && host && cross,
  );
}
