// The list of players, where the host adds, helps and removes them.

import { roleAt } from "../../connection/api.js";
import { setup } from "../../connection/setup.js";
import { absentHost, runsTable } from "../../state/lineup.js";
import { sideBySide } from "../../state/pairs.js";
import { withValues } from "../../state/settings.js";
import { t } from "../../text/text.js";
import { icon } from "../art/glyphs.js";
import { confirmAt, confirmedButton } from "../common/confirm.js";
import { button, h, keyedList, set, setText } from "../common/dom.js";
import { crossButton, switchField } from "../common/widgets.js";
import { avatar, avatarOf } from "../people/avatar.js";
import { boostInWords, helpNumbers } from "../people/boosts.js";
import { helpChoice } from "../people/help.js";
import { seatsOnOffer, whenSeated } from "../people/offers.js";
import { hostRole } from "./host-role.js";
import { nameAndLookEditor } from "./name-and-look.js";
import { mayPair, pairing } from "./pairing.js";
import { chooseSettings } from "./settings-form.js";

/** @import { Level, Seat, Watcher } from "../../connection/wire.js" */
/** @import { TableSession } from "../../state/session.js" */
/** @import { View } from "../../state/views.js" */

/**
 * @param {string} choice A level, or a colon and the id of a user's bot.
 * @returns {{level: Level, program?: string}}
 */
const kindOf = (choice) =>
  choice[0] === ":"
    ? { level: "normal", program: choice.slice(1) }
    : { level: /** @type {Level} */ (choice) };

/** @param {string} id Of a user's bot. */
const botName = (id) => id.slice(0, id.lastIndexOf("#"));

/** @param {TableSession} session */
export function roster(session) {
  const [seated, watching] = [h("ul", { class: "roster seated" }), h("ul", { class: "roster" })];
  const pairButton = pairing(session, () => session.view && update(session.view));
  const showSeats = keyedList(
    seated,
    // A rename rebuilds a row, to relabel its buttons, unless the row is being edited here.
    (/** @type {[Seat, View]} */ [{ id, name }, { room, scene }]) =>
      room.passed || id === scene.you ? id : `${id} ${name}`,
    ([player]) => seatRow(session, player, pairButton(player.id)),
  );
  const showWatchers = keyedList(
    watching,
    (/** @type {[Watcher, View]} */ [{ id }]) => id,
    ([watcher]) => watcherRow(session, watcher),
  );
  // If the server was started with a user's bot, add that one by default.
  /** @type {ReturnType<typeof kindOf>} */
  const first = setup.programs.length ? kindOf(`:${setup.programs[0]}`) : { level: setup.levels[0] };
  const likeLast = () => session.view?.room.seats.findLast(({ level, filler }) => level && !filler) ?? first;
  const addBot = button(
    { class: "button small" },
    () =>
      session.send({ type: "addbot", level: likeLast().level ?? first.level, program: likeLast().program }),
    icon("plus"),
    t("roster.add_bot"),
  );
  const lock = switchField(t("roster.lock"), (locked) => session.send({ type: "lock", locked }));
  const inPairs = switchField(
    t("option.partners"),
    (partners) =>
      session.view && chooseSettings(session, withValues(session.view.room.settings, { partners })),
  );
  const shuffle = button(
    { class: "button small" },
    () => session.send({ type: "shufflepairs" }),
    t("pairs.shuffle"),
  );
  const [role, numbers] = [hostRole(session), helpNumbers(session)];
  const tools = h(
    "div",
    { class: "roster-tools" },
    addBot,
    lock.el,
    inPairs.el,
    shuffle,
    ...role.buttons,
    numbers.el,
  );
  /** @param {View} view */
  function update(view) {
    const { room } = view;
    const { rules } = room.settings;
    showSeats(sideBySide(rules, room.seats).map((player) => [player, view]));
    set(seated, { "data-pairs": rules.partners === true });
    showWatchers(room.watchers.map((watcher) => [watcher, view]));
    watching.hidden = !room.watchers.length;
    tools.hidden = !view.isHost;
    addBot.hidden =
      room.stage !== "lobby" || room.seats.filter(({ filler }) => !filler).length >= setup.mostPlayers;
    lock.el.hidden = room.passed === true || roleAt(room.code) === "alone";
    lock.input.checked = room.locked;
    inPairs.input.checked = rules.partners === true;
    inPairs.el.hidden = room.stage !== "lobby" || room.seats.length < setup.fewestPlayers;
    role.update(view);
    shuffle.hidden = !mayPair(view);
    numbers.update(view);
  }
  return {
    el: h("section", { class: "panel people" }, h("h2", {}, t("seats.label")), seated, watching, tools),
    update,
  };
}

/** @type {(session: TableSession, who: {id: number, name: string, level?: string | null}) => HTMLElement} */
function removeButton(session, { id, name, level }) {
  const remove = () => session.send({ type: "remove", player: id });
  const ask = () =>
    session.view && id === absentHost(session.view.room)
      ? confirmAt(el, t("roster.leave_out.sure", { name }), t("roster.leave_out"), remove)
      : confirmAt(el, t("roster.remove_sure", { name }), t("roster.remove_yes"), remove);
  const el = crossButton(t("roster.remove", { name }), level ? remove : ask);
  return el;
}

/** Makes a member of a guest. @type {(session: TableSession, who: {id: number, name: string}) => HTMLElement} */
function confirmButton(session, { id, name }) {
  const confirm = () => session.send({ type: "confirm", player: id });
  const el = confirmedButton("button small", "roster.confirm", confirm, () => ({ name }));
  set(el, { "aria-label": `${t("roster.confirm")}: ${name}` });
  return el;
}

/**
 * @param {TableSession} session
 * @param {Seat} first The player as first seen.
 * @param {ReturnType<ReturnType<typeof pairing>>} pair
 */
function seatRow(session, first, pair) {
  const { id, name } = first;
  const face = avatar();
  const { room: seen, scene } = session.view ?? {};
  const own = !first.level && (seen?.passed || id === scene?.you) ? nameAndLookEditor(session, first) : null;
  const called = h("b");
  const [note, boosted] = [h("small"), h("small", { class: "highlight" })];
  const ready = h("span", { class: "ready-mark" }, icon("check"), t("roster.ready"));
  const level = h(
    "select",
    { "aria-label": t("roster.level", { name }) },
    ...setup.levels.map((value) => h("option", { value }, t(`level.${value}`))),
    ...setup.programs.map((program) => h("option", { value: `:${program}` }, botName(program))),
  );
  level.addEventListener("change", () =>
    session.send({ type: "setbot", player: id, ...kindOf(level.value) }),
  );
  const help = helpChoice(session, id);
  const [confirm, remove] = [confirmButton(session, first), removeButton(session, first)];
  const el = h(
    "li",
    {},
    own?.opener ?? face.el,
    h("span", { class: "roster-name" }, called, note, ready, boosted),
    level,
    confirm,
    pair.el,
    remove,
    own?.panel,
    help.el,
  );
  return {
    el,
    /** @type {(row: [Seat, View]) => void} */
    update([player, view]) {
      const { room, scene, isHost } = view;
      const fills = player.filler && room.stage === "lobby";
      set(el, { "data-tint": player.look?.tint, "data-filler": fills });
      pair.update(player, view);
      const isBot = Boolean(player.level);
      const program = setup.programs.find((each) => each === player.program);
      const notes = [
        program && botName(program),
        id === scene.you && !room.passed && t("seats.you"),
        id === room.host &&
          !room.passed &&
          roleAt(room.code) !== "alone" &&
          t(room.actingFor ? "roster.stand_in" : "roster.host"),
        player.guest && t("roster.guest"),
        isBot &&
          !program &&
          t(fills ? "roster.filler" : isHost ? "roster.bot" : `roster.bot_${player.level}`),
        player.presence !== "here" && t("seats.dropped"),
        player.slowConnection && t("roster.slow"),
      ];
      face.update(room.stage === "lobby" ? { ...player, presence: "here" } : player); // No bot plays yet.
      set(face.el, { "data-offline": player.offline });
      own?.update(player, room);
      setText(called, player.name);
      setText(note, notes.filter(Boolean).join(" · "));
      help.update(player, view);
      setText(boosted, player.help && !help.el.hidden ? "" : boostInWords(player));
      ready.hidden = !player.ready;
      level.value = program ? `:${program}` : (player.level ?? "");
      level.hidden = !isHost || !isBot;
      confirm.hidden = !player.guest || !runsTable(view);
      const stays = room.passed || id === scene.you;
      remove.hidden = !isHost || stays || fills || (isBot && room.stage !== "lobby");
    },
  };
}

/** @type {(session: TableSession, first: Watcher) => {el: HTMLElement, update(row: [Watcher, View]): void}} */
function watcherRow(session, first) {
  const note = h("small");
  const seat = h("select", { "aria-label": t("roster.seat_for", { name: first.name }) });
  const showWays = keyedList(
    seat,
    (/** @type {string[]} */ [value, label]) => value + label,
    ([value, label]) => ({ el: h("option", { value }, label) }),
  );
  seat.addEventListener("change", () => {
    if (seat.value) session.send({ type: "admit", player: first.id, bot: Number(seat.value) || null });
    seat.value = "";
  });
  const [confirm, remove] = [confirmButton(session, first), removeButton(session, first)];
  return {
    el: h(
      "li",
      {},
      avatarOf(first),
      h("span", { class: "roster-name" }, h("b", {}, first.name), note),
      confirm,
      seat,
      remove,
    ),
    update([{ seatRequest, guest }, view]) {
      const { room, isHost } = view;
      const ways = seatsOnOffer(room).map(({ label, bot }) => [String(bot ?? "new"), label]);
      showWays([["", t("roster.give_seat")], ...ways]);
      const doing = seatRequest === "promised" ? whenSeated("roster.promised", room) : t("roster.watching");
      setText(note, guest ? `${doing} · ${t("roster.guest")}` : doing);
      confirm.hidden = !guest || !runsTable(view);
      seat.hidden = !isHost || !ways.length;
      remove.hidden = !isHost;
    },
  };
}
