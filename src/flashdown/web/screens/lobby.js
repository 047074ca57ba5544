import { setup } from "../connection/setup.js";
import { staysAwake } from "../effects/awake.js";
import { confirmAt } from "../parts/confirm.js";
import { button, h, set, setText } from "../parts/dom.js";
import { confirmedButton } from "../parts/drawer.js";
import { icon } from "../parts/glyphs.js";
import { invite } from "../parts/invite.js";
import { logo } from "../parts/logo.js";
import { watching } from "../parts/offers.js";
import { muteButton } from "../parts/preferences.js";
import { roster } from "../parts/roster.js";
import { rulesCard } from "../parts/rules-card.js";
import { settingsForm } from "../parts/settings-form.js";
import { listOf, t } from "../text/text.js";

/** @import { Session, View } from "../state/session.js" */
/** @import { Screen } from "./visit.js" */

/** The people who are there but not ready, the host aside. @param {View} view */
const unready = ({ room }) =>
  room.seats.filter(({ id, level, ready }) => !level && !ready && id !== room.host).map(({ name }) => name);

/** @type {(session: Session, until: AbortSignal) => Screen} */
export function lobbyScreen(session, until) {
  const players = roster(session);
  const settings = settingsForm(session);
  const rules = rulesCard();
  const watcher = watching(session);
  const howToPlay = h(
    "details",
    { class: "panel how-to-play" },
    h("summary", {}, t("rules.label")),
    rules.el,
  );
  const awake = !staysAwake() && h("p", { class: "note" }, t("awake.phone"));
  /** @type {(() => void) | null} */
  let withdrawQuestion = null;
  const hint = h("p", { role: "status" });
  const ready = button(
    { class: "button big ready-button", "aria-label": t("control.press"), "aria-keyshortcuts": "Space" },
    () => session.send({ type: "ready" }),
    icon("check"),
    t("control.press"),
  );
  const start = () => session.send({ type: "start" });
  const play = button(
    { class: "button big" },
    () => {
      const late = session.view ? unready(session.view) : [];
      if (late.length)
        withdrawQuestion = confirmAt(
          play,
          t("lobby.start_sure", { names: listOf(late) }),
          t("lobby.start_anyway"),
          start,
        );
      else start();
    },
    icon("play"),
    t("lobby.play"),
  );
  session.told.listen((words) => words && setText(hint, words), until);
  window.addEventListener(
    "keydown",
    ({ key, target }) =>
      key === " " && target instanceof Element && target.matches("body, h1") && ready.click(),
    { signal: until },
  );

  return {
    el: h(
      "div",
      { class: "page lobby" },
      h("header", {}, h("h1", {}, logo()), muteButton(until), confirmedButton(session, "leave")),
      h(
        "div",
        { class: "columns" },
        invite(session.code),
        players.el,
        settings.el,
        h("div", { class: "stack" }, howToPlay, awake),
      ),
      h("div", { class: "action-bar" }, hint, watcher.el, h("div", {}, ready, play)),
    ),
    update(view) {
      const me = view.room.seats[view.scene.seat ?? -1];
      const enough = view.room.seats.length >= setup.fewestPlayers;
      for (const part of [players, settings, rules, watcher]) part.update(view);
      if (!view.isHost || !unready(view).length) withdrawQuestion?.();
      set(ready, {
        hidden: !me,
        "aria-pressed": String(Boolean(me?.ready)),
        "data-due": !me?.ready && !view.isHost,
      });
      set(play, { hidden: !view.isHost, "data-due": enough && !unready(view).length });
      setText(hint, nextStep(view));
    },
  };
}

/** @param {View} view */
function nextStep(view) {
  const { room, scene, isHost } = view;
  const me = room.seats[scene.seat ?? -1];
  if (!me) return "";
  if (!isHost)
    return me.ready
      ? t("lobby.waiting_for_host", { name: room.seats.find(({ id }) => id === room.host)?.name })
      : t("lobby.get_ready");
  if (room.seats.length < setup.fewestPlayers) return t("refused.too_few");
  return unready(view).length
    ? t("lobby.waiting_for", { names: listOf(unready(view)) })
    : t("lobby.all_ready");
}
