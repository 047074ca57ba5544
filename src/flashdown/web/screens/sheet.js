// Between rounds and after a match: who won, the hands, and what comes next.

import { COLORS } from "../connection/notation.js";
import { confetti } from "../effects/motion.js";
import { play } from "../effects/sound.js";
import { scoreChart } from "../parts/chart.js";
import { button, h, set, setText, slot } from "../parts/dom.js";
import { drawer } from "../parts/drawer.js";
import { emojiPicker } from "../parts/emoji.js";
import { shapeIcon } from "../parts/glyphs.js";
import { headline } from "../parts/headline.js";
import { listenToKeys } from "../parts/keys.js";
import { offers, watching } from "../parts/offers.js";
import { scoreRows } from "../parts/score-rows.js";
import { honours, reflexes } from "../parts/summary.js";
import { secondsUntil } from "../parts/timers.js";
import { oneRound } from "../state/settings.js";
import { listOf, t } from "../text/text.js";
import { harderGames, personalBest } from "./next-steps.js";
import { playAlone } from "./opening.js";

/** @import { Sheet } from "../connection/wire.js" */
/** @import { Session, View } from "../state/session.js" */
/** @import { App } from "./app.js" */
/** @import { Screen } from "./visit.js" */

/** @type {(app: App, session: Session, fresh: boolean, until: AbortSignal) => Screen} */
export function sheetScreen(app, session, fresh, until) {
  const [top, harder, looking] = [
    h("div", { class: "headline" }),
    h("div", { class: "harder" }),
    h("div", { class: "looking-back" }),
  ];
  const [showTop, showHarder, showLooking] = [top, harder, looking].map(slot);
  const rows = scoreRows();
  const menu = drawer(session, until);
  const emoji = emojiPicker(session);
  const corners = h("div", { class: "corners" }, emoji.opener, emoji.row, menu.menuButton);
  const bar = actionBar(app, session, until);
  const notices = [offers(session), watching(session)];
  const el = h(
    "div",
    { class: "page sheet", "data-tv": session.isScreen },
    top,
    !session.isScreen && corners,
    ...notices.map((part) => part.el),
    harder,
    rows.el,
    looking,
    bar.links,
    bar.el,
    menu.el,
  );
  listenToKeys(el, null, until);
  if (fresh && session.view) celebrate(session.view);

  return {
    el,
    update(view) {
      const { room, names } = view;
      const { sheet, lesson } = room;
      if (!sheet) return;
      const key = JSON.stringify([sheet.score, names, view.scene.seat]);
      const { summary } = sheet;
      showTop(key, () => [...headline(view, sheet), summary && !view.isScreen && personalBest(view)]);
      showHarder(key, () => [!lesson && harderGames(app, view, (problem) => session.told.emit(problem))]);
      const chart = () =>
        (summary || sheet.rounds.length > 1) && scoreChart(sheet.rounds, names, room.settings.rules.target);
      showLooking(key, () =>
        lesson
          ? []
          : [
              summary && honours(summary, names),
              chart(),
              summary && !view.isScreen && reflexes(summary, names),
            ],
      );
      rows.update(view, sheet);
      for (const part of [...notices, menu, bar]) part.update(view);
      emoji.opener.hidden = lesson !== null;
    },
  };
}

/** @param {View} view */
function celebrate({ room: { sheet }, scene: { seat } }) {
  if (!sheet) return;
  const { winners, out } = sheet.score;
  const mine = winners.length ? winners.includes(seat ?? -1) : out === seat;
  const party = mine || (seat === null && winners.length > 0);
  play(party ? "win" : "round_over", { felt: mine });
  if (party) confetti((piece) => shapeIcon(COLORS[piece % COLORS.length]));
}

/**
 * @param {App} app
 * @param {Session} session
 * @param {AbortSignal} until
 */
function actionBar(app, session, until) {
  const hint = h("p", { role: "status" });
  const warning = h("p", { class: "problem" });
  const countIdle = secondsUntil(
    (count) => setText(warning, count === null ? "" : t("idle.starting", { count })),
    until,
  );
  /** @type {(style: string, type: string, label?: string) => HTMLElement} */
  const order = (style, type, label) =>
    button({ class: `button ${style}` }, () => session.send({ type }), label);

  async function goOn() {
    const room = session.view?.room;
    if (room?.lesson) session.told.emit(await playAlone(app, oneRound(room.settings.rules.edition)));
    else session.send({ type: session.view?.isHost && room?.sheet?.summary ? "start" : "ready" });
  }
  const next = button({ class: "button big", "aria-keyshortcuts": "N" }, goOn);
  const playOn = order("big", "playon");
  // Above the other button and not in its place, or a double tap would skip the sheet for everyone.
  const startNow = order("small", "start", t("sheet.start_now"));
  const change = order("small quiet", "tolobby", t("menu.tolobby"));
  const again = order("small quiet", "start", t("lesson.again"));
  const home = button({ class: "button small quiet" }, () => app.go(""), t("home.back"));
  session.told.listen((words) => words && setText(hint, words), until);

  return {
    links: h("div", { class: "sheet-links" }, change, again, home),
    el: h(
      "div",
      { class: "action-bar" },
      warning,
      h("div", { class: "waiting" }, hint, startNow),
      h("div", {}, next, playOn),
    ),
    /** @param {View} view */
    update(view) {
      const { room, scene, isHost } = view;
      const sheet = /** @type {Sheet} */ (room.sheet);
      const over = sheet.summary !== null;
      const me = room.seats[scene.seat ?? -1];
      const late = room.seats
        .filter(({ level, presence, ready }) => !level && presence !== "away" && !ready)
        .map(({ name }) => name);
      const edition = t(`edition.${room.settings.rules.edition}`);
      const label = room.lesson ? t("home.play", { edition }) : t(over ? "sheet.rematch" : "sheet.next");
      setText(next, label);
      set(next, {
        "aria-label": label,
        hidden: !me,
        "data-due": !me?.ready,
        "aria-disabled": me?.ready && !(isHost && over) && "true",
      });
      setText(playOn, t("sheet.play_on", { count: sheet.playOn }));
      playOn.hidden = !isHost || sheet.playOn === null;
      startNow.hidden = !isHost || !me?.ready;
      change.hidden = !isHost || !over || room.lesson !== null;
      again.hidden = !room.lesson;
      home.hidden = !over || view.isScreen;
      setText(
        hint,
        (me?.ready || (view.isScreen && !over)) && late.length
          ? t("lobby.waiting_for", { names: listOf(late) })
          : "",
      );
      countIdle(scene.idleEnds === null ? null : view.local(scene.idleEnds));
    },
  };
}
