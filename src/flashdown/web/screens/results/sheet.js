// Between rounds and after a match: who won, the hands, and what comes next.

import { COLORS } from "../../connection/notation.js";
import { confetti } from "../../effects/motion.js";
import { play } from "../../effects/sound.js";
import { shapeIcon } from "../../parts/art/glyphs.js";
import { button, h, set, slot } from "../../parts/common/dom.js";
import { dailyResult } from "../../parts/daily/result.js";
import { KEY_MARKS, listenToKeys } from "../../parts/input/keys.js";
import { smallInvite } from "../../parts/links/invite.js";
import { drawer } from "../../parts/menu/drawer.js";
import { muteButton } from "../../parts/options/preferences.js";
import { emojiPicker } from "../../parts/people/emoji.js";
import { offers } from "../../parts/people/offers.js";
import { watching } from "../../parts/people/watching.js";
import { ceremony } from "../../parts/results/ceremony.js";
import { scoreChart } from "../../parts/results/chart.js";
import { headline, winnersOf } from "../../parts/results/headline.js";
import { scoreRows } from "../../parts/results/score-rows.js";
import { seasonPanel } from "../../parts/results/season.js";
import { standInNote } from "../../parts/table/stand-in.js";
import { idleWarning } from "../../parts/table/status.js";
import { tvTools } from "../../parts/table/tv-tools.js";
import { ownPlace } from "../../state/lineup.js";
import { t } from "../../text/text.js";
import { harderGames, personalBest } from "./next-steps.js";
import { finishedRounds } from "./replay.js";
import { sheetActions } from "./sheet-actions.js";

/** @import { Session } from "../../state/session.js" */
/** @import { View } from "../../state/views.js" */
/** @import { App } from "../app.js" */
/** @import { Screen } from "../visit.js" */

/** @type {(app: App, session: Session, fresh: boolean, until: AbortSignal) => Screen} */
export function sheetScreen(app, session, fresh, until) {
  const [top, harder, statistics] = [
    h("div", { class: "headline" }),
    h("div", { class: "harder" }),
    h("div", { class: "looking-back" }),
  ];
  const [showTop, showHarder, showStatistics] = [top, harder, statistics].map(slot);
  const finished = finishedRounds(session, () => el, until);
  const [rows, season] = [scoreRows(), seasonPanel(session, finished.watch)];
  const menu = drawer(session, until);
  const emoji = emojiPicker(session);
  const corners = h(
    "div",
    { class: "corners", [KEY_MARKS.tucksButtons]: true },
    ...(session.isScreen
      ? tvTools(session, until)
      : [menu.rulesButton, muteButton(until), emoji.opener, emoji.row, menu.menuButton]),
  );
  const bar = sheetActions(app, session, finished, until);
  const podium = ceremony();
  let wantsDetails = false;
  function toggleDetails() {
    wantsDetails = !wantsDetails;
    showDetails();
    if (wantsDetails) details.scrollIntoView(); // Or they might open behind the buttons.
  }
  const details = button({ class: "button small sheet-details" }, toggleDetails, t("sheet.details"));
  /** After a match, the podium takes the place of the hands and the chart, until they are asked for. */
  function showDetails() {
    set(el, { "data-ending": !podium.el.hidden });
    set(details, { hidden: podium.el.hidden, "aria-expanded": String(wantsDetails) });
    rows.el.hidden = statistics.hidden = !podium.el.hidden && !wantsDetails;
  }
  const idle = idleWarning("idle.starting", until);
  const notices = session.isScreen
    ? [smallInvite(session.code, until)]
    : [offers(session), standInNote(), watching(session)];
  /** @type {HTMLElement} */
  const el = h(
    "div",
    { class: "page sheet", "data-tv": session.isScreen },
    top,
    corners,
    ...notices.map((part) => part.el),
    podium.el,
    harder,
    details,
    rows.el,
    statistics,
    bar.links,
    season.el,
    bar.el,
    menu.el,
  );
  listenToKeys(el, null, until);
  if (fresh && session.view) celebrate(session.view);

  return {
    el,
    update(view) {
      const { room } = view;
      const { sheet, lesson } = room;
      if (!sheet) return;
      const key = JSON.stringify([sheet.score, sheet.players, view.scene.you]);
      const { summary } = sheet;
      showTop(key, () => [...headline(view, sheet), summary && !view.isScreen && personalBest(view)]);
      showHarder(key + view.names, () => [
        !view.isScreen && dailyResult(room.daily),
        !lesson && harderGames(session, view),
      ]);
      showStatistics(key, () => [
        !lesson && sheet.rounds.length > 1 && scoreChart(sheet, room.settings.rules),
      ]);
      rows.update(view, sheet);
      for (const part of [podium, ...notices, season, menu, bar, idle]) part.update(view);
      showDetails();
      emoji.opener.hidden = lesson !== null;
    },
  };
}

/** @param {View} view */
function celebrate(view) {
  const { sheet, settings } = view.room;
  if (!sheet) return;
  const { winners } = sheet.score;
  const mine = winnersOf(settings.rules, sheet.score).includes(ownPlace(view, sheet));
  const party = mine || (view.scene.seat === null && winners.length > 0);
  play(party ? "win" : "round_over", { felt: mine });
  if (party) confetti((piece) => shapeIcon(COLORS[piece % COLORS.length]));
}
