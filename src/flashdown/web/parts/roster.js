// The list of players, where the host adds and removes them.

import { t } from "../text/text.js";
import { avatar } from "./avatar.js";
import { confirmAt } from "./confirm.js";
import { button, h, keyedList, set, setText } from "./dom.js";
import { icon } from "./glyphs.js";

/** @import { Seat } from "../connection/wire.js" */
/** @import { Session, View } from "../state/session.js" */
/** @typedef {{player: Seat, view: View}} Row */

const LEVELS = ["easy", "normal", "hard"];
const MOST_PLAYERS = 10;

/** @param {Session} session */
export function roster(session) {
  const list = h("ul", { class: "roster" });
  const show = keyedList(
    list,
    (/** @type {Row} */ { player }) => player.id,
    ({ player }) => row(session, player),
  );
  const addBot = button(
    { class: "button small" },
    () =>
      session.send({
        type: "addbot",
        level: session.view?.room.seats.findLast(({ level }) => level)?.level ?? "easy",
      }),
    icon("plus"),
    t("roster.add_bot"),
  );
  const lock = h("input", { type: "checkbox", role: "switch" });
  lock.addEventListener("change", () => session.send({ type: "lock", locked: lock.checked }));
  const tools = h(
    "div",
    { class: "roster-tools" },
    addBot,
    h("label", { class: "toggle" }, t("roster.lock"), lock),
  );
  const watchers = h("p", { class: "note" });
  return {
    el: h("section", { class: "panel" }, h("h2", {}, t("seats.label")), list, watchers, tools),
    /** @param {View} view */
    update(view) {
      const { room } = view;
      show(room.seats.map((player) => ({ player, view })));
      tools.hidden = !view.isHost;
      addBot.hidden = room.stage !== "lobby" || room.seats.length >= MOST_PLAYERS;
      lock.checked = room.locked;
      watchers.hidden = !room.watchers.length;
      setText(watchers, t("roster.watching", { names: room.watchers.map(({ name }) => name).join(", ") }));
    },
  };
}

/**
 * @param {Session} session
 * @param {Seat} first The player as first seen.
 */
function row(session, { id, name, level: isBot }) {
  const face = avatar();
  const note = h("small");
  const ready = h("span", { class: "ready-mark" }, icon("check"), t("roster.ready"));
  const level = h(
    "select",
    { "aria-label": t("roster.level", { name }) },
    ...LEVELS.map((value) => h("option", { value }, t(`level.${value}`))),
  );
  level.addEventListener("change", () => session.send({ type: "setbot", player: id, level: level.value }));
  const takeOff = () => session.send({ type: "remove", player: id });
  const remove = button(
    { class: "round-button quiet", "aria-label": t("roster.remove", { name }) },
    () =>
      isBot
        ? takeOff()
        : confirmAt(remove, t("roster.remove_sure", { name }), t("roster.remove_yes"), takeOff),
    icon("close"),
  );
  return {
    el: h(
      "li",
      {},
      face.el,
      h("span", { class: "roster-name" }, h("b", {}, name), note),
      ready,
      level,
      remove,
    ),
    /** @type {(row: Row, seat: number) => void} */
    update({ player, view: { room, scene, isHost } }, seat) {
      face.update(player, seat);
      const notes = [
        id === scene.you && t("seats.you"),
        id === room.host && t("roster.host"),
        player.level && t(isHost ? "roster.bot" : `roster.bot_${player.level}`),
        player.presence !== "here" && t("seats.dropped"),
      ];
      setText(note, notes.filter(Boolean).join(" · "));
      ready.hidden = !player.ready;
      level.value = player.level ?? "";
      set(level, { hidden: !isHost || !isBot });
      set(remove, { hidden: !isHost || id === scene.you || (Boolean(isBot) && room.stage !== "lobby") });
    },
  };
}
