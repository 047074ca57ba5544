// A table's season: its standings and past matches, and what the host can do with it.

import { setup } from "../../connection/setup.js";
import { isAlone } from "../../state/lineup.js";
import { sidesOf } from "../../state/pairs.js";
import { listOf, t } from "../../text/text.js";
import { avatarOf } from "../common/avatar.js";
import { confirmAt } from "../common/confirm.js";
import { button, h, setText, setVars, slot } from "../common/dom.js";
import { icon } from "../common/glyphs.js";
import { winCount } from "../common/win-count.js";

/** @import { Face, PastMatch, Standing } from "../../connection/wire.js" */
/** @import { TableSession } from "../../state/session.js" */
/** @import { View } from "../../state/views.js" */

const PAST_ON_TV = 3;
const DATE = /** @type {const} */ ({ day: "numeric", month: "short" });

/**
 * @param {TableSession} session
 * @param {(rounds: number, match: number) => void} [watch] Plays a past match back.
 */
export function seasonPanel(session, watch) {
  const [title, table, past] = [
    h("h2"),
    h("ol", { class: "season-standings" }),
    h("ol", { class: "season-past" }),
  ];
  const [showTable, showPast] = [table, past].map(slot);
  const onTv = session.view?.isScreen;
  const earlier = onTv ? past : h("details", {}, h("summary", {}, t("season.past")), past);
  const tools = hostTools(session);
  const el = h("section", { class: "panel season" }, title, table, earlier, tools.el);
  return {
    el,
    /** @param {View} view */
    update(view) {
      const { season, lesson, stage, sheet } = view.room;
      const {
        name = null,
        number = 1,
        matches = 0,
        standings = [],
        recent = [],
        resting = [],
      } = season ?? {};
      // After one match the sheet has said it all.
      const worthShowing = name !== null || matches > (stage === "lobby" ? 0 : 1);
      const mayKeep =
        view.isHost && (worthShowing || stage === "lobby" || !isAlone(view) || view.room.passed === true);
      el.hidden = lesson !== null || (stage === "sheet" && !sheet?.summary) || !(worthShowing || mayKeep);
      if (el.hidden) return;
      const count = t("season.matches", { count: matches });
      setText(
        title,
        [name, name ? t("season.number", { count: number }) : t("season.wins"), count]
          .filter(Boolean)
          .join(" · "),
      );
      [title.hidden, table.hidden, earlier.hidden] = [
        !worthShowing,
        !worthShowing,
        !worthShowing || !recent.length,
      ];
      const unplayed = resting.filter(({ id }) => !standings.some(({ who }) => who.id === id));
      const rows = [...standings, ...unplayed.map((who) => ({ who, wins: 0, played: 0 }))];
      const rests = (/** @type {Face} */ { id }) => resting.some((each) => each.id === id);
      showTable(JSON.stringify([rows, resting, view.isHost, view.room.standsInFor]), () =>
        rows.map((row) =>
          standingRow(
            row,
            rows[0].wins,
            rests(row.who),
            view.isHost && view.room.standsInFor === undefined ? session : null,
          ),
        ),
      );
      showPast(JSON.stringify(recent), () =>
        recent.slice(0, onTv ? PAST_ON_TV : undefined).map((match) => {
          const canWatch = watch && !onTv && match.rounds > 0;
          return pastRow(match, canWatch ? () => watch(match.rounds, match.number) : null);
        }),
      );
      tools.update(view);
    },
  };
}

/** @type {(standing: Standing, most: number, resting: boolean, host: TableSession | null) => HTMLElement} */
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

/** @type {(match: PastMatch, watch: (() => void) | null) => HTMLElement} */
function pastRow({ number, edition, players, totals, winners, day, inPairs }, watch) {
  const title = `${number}. ${t(`edition.${edition}`)}: ${listOf(winners.map((place) => players[place].name))}`;
  const scores = sidesOf({ partners: inPairs }, players.length).map(
    (side) => `${side.map((place) => players[place].name).join("+")}\u00a0${totals[side[0]]}`,
  );
  const when = day && new Date(`${day}T12:00`).toLocaleDateString(document.documentElement.lang, DATE);
  return h(
    "li",
    {},
    ...winners.slice(0, 2).map((place) => avatarOf(players[place])),
    h("p", {}, h("b", {}, title), h("small", {}, [when, ...scores].filter(Boolean).join(" · "))),
    watch &&
      button(
        { class: "round-button", "aria-label": `${t("playback.title")}: ${title}` },
        watch,
        icon("play"),
      ),
  );
}

/** @param {TableSession} session */
function hostTools(session) {
  const label = t("season.name");
  const name = h("input", {
    maxlength: setup.longestTableName,
    autocomplete: "off",
    placeholder: label,
    "aria-label": label,
  });
  const [summary, keep] = [h("summary"), h("button", { class: "button primary" })];
  const form = h("form", { class: "join-form" }, name, keep);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    if (session.send({ type: "keep", name: name.value }) && name.value.trim()) el.open = false;
  });
  /** @type {(type: string, key: string) => HTMLElement} */
  function order(type, key) {
    const ask = () => confirmAt(made, t(`${key}.sure`), t(key), () => session.send({ type }));
    const made = button({ class: "button small" }, ask, t(key));
    return made;
  }
  const orders = h(
    "div",
    { class: "menu-actions" },
    order("newseason", "season.new"),
    order("deletetable", "season.delete"),
  );
  const el = h(
    "details",
    {},
    summary,
    h("div", { class: "stack" }, h("p", { class: "note" }, t("season.about")), form, orders),
  );
  el.addEventListener("toggle", () => el.open && el.scrollIntoView({ block: "center" })); // Clear of the buttons.
  /** @type {string | null} */
  let shown = null;
  return {
    el,
    /** @param {View} view */
    update({ isHost, room: { season, standsInFor } }) {
      const kept = season?.name ?? null;
      [el.hidden, orders.hidden] = [!isHost, !kept || standsInFor !== undefined];
      setText(summary, t(kept ? "season.manage" : "season.keep"));
      setText(keep, t(kept ? "season.rename" : "season.keep_it"));
      if (kept && kept !== shown) name.value = kept;
      shown = kept;
    },
  };
}
