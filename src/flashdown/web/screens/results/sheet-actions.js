// The buttons under the score sheet: next round, rematch, play on.

import { icon } from "../../parts/art/glyphs.js";
import { button, h, set, setText } from "../../parts/common/dom.js";
import { homeButton } from "../../parts/people/leave-buttons.js";
import { secondsUntil } from "../../parts/table/timers.js";
import { listOf, t } from "../../text/text.js";
import { playAlone } from "../home/opening.js";

/** @import { Sheet } from "../../connection/wire.js" */
/** @import { Session } from "../../state/session.js" */
/** @import { View } from "../../state/views.js" */
/** @import { App } from "../app.js" */

/**
 * @param {App} app
 * @param {Session} session
 * @param {ReturnType<typeof import("./replay.js").finishedRounds>} finished
 * @param {AbortSignal} until
 */
export function sheetActions(app, session, finished, until) {
  const hint = h("p", { role: "status" });
  const warning = h("p", { class: "problem" });
  const countIdle = secondsUntil(
    (count) => setText(warning, count === null ? "" : t("idle.starting", { count })),
    until,
  );
  /** @type {(style: string, type: import("../../connection/wire.js").BareOrder, label?: string) => HTMLElement} */
  const order = (style, type, label) =>
    button({ class: `button ${style}` }, () => session.send({ type }), label);

  async function goOn() {
    const room = session.view?.room;
    if (room?.lesson) session.notices.told.emit(await playAlone(app, room.settings.rules.edition));
    else if (room?.passed) session.send({ type: "start" });
    else session.send({ type: session.view?.isHost && room?.sheet?.summary ? "start" : "ready" });
  }
  const next = button({ class: "button big", "aria-keyshortcuts": "N" }, goOn);
  const playOn = order("big", "playon");
  // Above the other button and not in its place, or a double tap would skip the sheet for everyone.
  const startNow = order("small", "start", t("sheet.start_now"));
  const regroup = () => (session.view?.room.passed ? app.step("passing") : session.send({ type: "tolobby" }));
  const change = button({ class: "button small quiet" }, regroup, t("menu.tolobby"));
  const again = order("small quiet", "start", t("lesson.again"));
  const home = homeButton(session, "button small quiet");
  const download = button({ class: "button small quiet" }, finished.saveLast, t("sheet.download"));
  const watchAgain = () => finished.watch(session.view?.room.sheet?.rounds.length ?? 1);
  const watch = button({ class: "button small" }, watchAgain, icon("play"), t("playback.title"));
  const links = h("div", { class: "sheet-links" }, watch, change, again, download, home);
  session.notices.told.listen((words) => words && setText(hint, words), until);

  return {
    links,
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
        hidden: !me && !room.passed,
        "data-due": !me?.ready,
        "aria-disabled": me?.ready && !(isHost && over) && "true",
      });
      setText(playOn, t("sheet.play_on", { count: sheet.playOn }));
      playOn.hidden = !isHost || sheet.playOn === null;
      startNow.hidden = !isHost || !me?.ready;
      change.hidden = !isHost || !over || room.lesson !== null;
      again.hidden = !room.lesson;
      watch.hidden = download.hidden = room.lesson !== null || view.isScreen;
      home.hidden = !over || view.isScreen;
      const waits = (me?.ready || (view.isScreen && !over)) && late.length > 0;
      const isNew = me && !room.passed && me.id !== sheet.players[scene.seat ?? -1]?.id;
      const host = [...room.seats, ...room.watchers].find(({ id }) => id === room.host);
      if (view.isScreen && over && host) setText(hint, t("tv.rematch", { name: host.name, button: label }));
      else if (waits) setText(hint, t("lobby.waiting_for", { names: listOf(late) }));
      else setText(hint, isNew ? t("sheet.seated") : "");
      countIdle(scene.idleEnds === null ? null : view.local(scene.idleEnds));
    },
  };
}
