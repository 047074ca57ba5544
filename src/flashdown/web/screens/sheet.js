// Between rounds and after a match: who won, the hands, and what comes next.

import { avatarOf } from "../parts/avatar.js";
import { button, h, set, setText, slot } from "../parts/dom.js";
import { menu } from "../parts/menu.js";
import { offers, watching } from "../parts/offers.js";
import { scoreRows } from "../parts/score-rows.js";
import { secondsUntil } from "../parts/timers.js";
import { listOf, t } from "../text/text.js";

/** @import { Sheet } from "../connection/wire.js" */
/** @import { Session, View } from "../state/session.js" */
/** @import { App } from "./app.js" */
/** @import { Screen } from "./visit.js" */

/** @type {(app: App, session: Session, until: AbortSignal) => Screen} */
export function sheetScreen(app, session, until) {
  const headline = h("header", { class: "headline" });
  const showHeadline = slot(headline);
  const rows = scoreRows();
  const drawer = menu(session);
  const extras = [offers(session), watching(session), drawer];
  const hint = h("p", { role: "status" });
  const warning = h("p", { class: "problem" });
  const countIdle = secondsUntil(
    (count) => setText(warning, count === null ? "" : t("idle.starting", { count })),
    until,
  );

  function goOn() {
    const { view } = session;
    const starts =
      view?.isHost &&
      (view.room.sheet?.score.winners.length || view.room.seats[view.scene.seat ?? -1]?.ready);
    session.send({ type: starts ? "start" : "ready" });
  }
  const next = button({ class: "button big" }, goOn);
  const playOn = button({ class: "button big" }, () => session.send({ type: "playon" }));
  const change = button(
    { class: "button small quiet" },
    () => session.send({ type: "tolobby" }),
    t("menu.tolobby"),
  );
  const home = button({ class: "button small quiet" }, () => app.go(""), t("home.back"));
  session.told.listen((words) => words && setText(hint, words), until);

  return {
    el: h(
      "div",
      { class: "page sheet" },
      headline,
      drawer.opener,
      rows.el,
      h("div", { class: "sheet-links" }, change, home),
      ...extras.map((part) => part.el),
      h("footer", { class: "action-bar" }, warning, hint, h("div", {}, next, playOn)),
    ),
    update(view) {
      const { room, scene, isHost } = view;
      const { sheet } = room;
      if (!sheet) return;
      const over = sheet.score.winners.length > 0;
      const me = room.seats[scene.seat ?? -1];
      const late = room.seats
        .filter(({ level, presence, ready }) => !level && presence !== "away" && !ready)
        .map(({ name }) => name);
      showHeadline(JSON.stringify([sheet.score, view.names]), () => announce(view, sheet));
      rows.update(view, sheet);
      for (const part of extras) part.update(view);
      setText(next, t(over ? "sheet.rematch" : isHost && me?.ready ? "sheet.start_now" : "sheet.next"));
      set(next, { hidden: !me, "data-due": !me?.ready, "aria-disabled": me?.ready && !isHost && "true" });
      setText(playOn, t("sheet.play_on", { count: sheet.playOn }));
      playOn.hidden = !isHost || sheet.playOn === null;
      change.hidden = !isHost || !over;
      home.hidden = !over;
      setText(hint, me?.ready && late.length ? t("lobby.waiting_for", { names: listOf(late) }) : "");
      countIdle(scene.idleEnds === null ? null : view.local(scene.idleEnds));
    },
  };
}

/** @type {(view: View, sheet: Sheet) => Node[]} */
function announce({ room, scene, names }, { score }) {
  const { winners, out } = score;
  const { target, scoring } = room.settings.rules;
  const stars = winners.length ? winners : [out];
  const you = stars.length === 1 && stars[0] === scene.seat ? ".you" : "";
  const title = t(`sheet.${winners.length ? "wins" : "wins_round"}${you}`, {
    names: listOf(stars.map((seat) => names[seat])),
    count: stars.length,
    round: room.round,
  });
  const sum = score.left.filter(Boolean);
  const points =
    scoring === "lowest"
      ? t("sheet.lowest")
      : t(out === scene.seat ? "sheet.scores.you" : "sheet.scores", {
          seat: names[out],
          count: score.gained[out],
        });
  const working = scoring !== "lowest" && sum.length > 1 ? ` (${sum.join(" + ")})` : "";
  const goal = winners.length ? "" : ` ${t(`sheet.goal_${scoring}`, { count: target })}`;
  return [
    h("div", { class: "podium" }, ...stars.map((seat) => avatarOf(room.seats[seat], seat))),
    h("h1", {}, title),
    h("p", {}, points + working),
    h("p", { class: "note" }, goal),
  ];
}
