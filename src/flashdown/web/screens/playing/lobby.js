import { roleAt } from "../../connection/api.js";
import { setup } from "../../connection/setup.js";
import { icon } from "../../parts/art/glyphs.js";
import { logo } from "../../parts/art/logo.js";
import { confirmAt } from "../../parts/common/confirm.js";
import { button, h, set, setText } from "../../parts/common/dom.js";
import { awakeAdvice } from "../../parts/common/warnings.js";
import { listenToKeys } from "../../parts/input/keys.js";
import { invite } from "../../parts/links/invite.js";
import { roster } from "../../parts/menu/roster.js";
import { rulesCard } from "../../parts/menu/rules-card.js";
import { settingsForm } from "../../parts/menu/settings-form.js";
import { gameSummary, minutesInWords, minutesTag } from "../../parts/options/house-rules.js";
import { languagePicker, muteButton } from "../../parts/options/preferences.js";
import { emojiRow } from "../../parts/people/emoji.js";
import { homeButton, leaveButton } from "../../parts/people/leave-buttons.js";
import { offers } from "../../parts/people/offers.js";
import { watching } from "../../parts/people/watching.js";
import { seasonPanel } from "../../parts/results/season.js";
import { pictureGuide } from "../../parts/teaching/picture-guide.js";
import { practiceRace } from "../../parts/teaching/practice-race.js";
import { unready } from "../../state/lineup.js";
import { listOf, ownKey, t } from "../../text/text.js";
import { finishedRounds } from "../results/replay.js";
import { gameTiles } from "./game-tiles.js";

/** @import { Session } from "../../state/session.js" */
/** @import { View } from "../../state/views.js" */
/** @import { Screen } from "../visit.js" */

/** @type {(session: Session, until: AbortSignal) => Screen} */
export function lobbyScreen(session, until) {
  const players = roster(session);
  const settings = settingsForm(session);
  const [games, minutes] = [gameTiles(settings.chooseEdition), minutesTag()];
  const rules = rulesCard();
  const [watcher, offer] = [watching(session), offers(session)];
  const howToPlay = h(
    "details",
    { class: "panel how-to-play" },
    h("summary", {}, t("rules.label")),
    rules.el,
  );
  const awake = awakeAdvice("awake.phone", until);
  /** @type {(() => void) | null} */
  let withdrawQuestion = null;
  const hint = h("p", { role: "status" });
  const ready = button(
    { class: "button big ready-button", "aria-keyshortcuts": "Space", "aria-label": t("lobby.i_am_ready") },
    () => session.send({ type: "ready" }),
    icon("check"),
    t("lobby.i_am_ready"),
  );
  const [season, line] = [seasonPanel(session, finishedRounds(session, () => el, until).watch), h("b")];
  // At a kept table, going home must be the easy way out, since leaving gives up a place.
  const [home, leave] = [homeButton(session), leaveButton(session)];
  const giveUp = leaveButton(session, "button small quiet");
  const rulesAndSettings = h(
    "div",
    { class: "stack lobby-settings", hidden: true },
    h("h2", { class: "spoken" }, t("settings.label")),
    settings.el,
    howToPlay,
  );
  function toggleSettings() {
    rulesAndSettings.hidden = !rulesAndSettings.hidden;
    set(summary, { "aria-expanded": String(!rulesAndSettings.hidden) });
    if (!rulesAndSettings.hidden) summary.scrollIntoView();
  }
  const summary = button(
    { class: "game-summary", "aria-expanded": "false" },
    toggleSettings,
    h("span", { class: "spoken" }, `${t("settings.label")}: `),
    line,
    minutes,
    icon("pencil"),
  );
  const start = () => session.send({ type: "start" });
  function startOrAsk() {
    const late = session.view ? unready(session.view) : [];
    if (!late.length) return start();
    const question = t("lobby.start_sure", { names: listOf(late) });
    withdrawQuestion = confirmAt(play, question, t("lobby.start_anyway"), start);
  }
  const play = button({ class: "button big" }, startOrAsk, icon("play"), t("lobby.play"));
  const [guide, practice] = [pictureGuide(), practiceRace(session, play, until)];
  const mainButtons = h("div", {}, ready, play);
  session.notices.told.listen((words) => words && setText(hint, words), until);
  /** @type {HTMLElement} */
  const el = h(
    "div",
    { class: "page lobby" },
    h("header", {}, h("h1", {}, logo()), muteButton(until), home, leave),
    h("div", { class: "lobby-game" }, games.el, summary),
    rulesAndSettings,
    h("div", { class: "gathering" }, invite(session.code, until), players.el),
    h("div", { class: "teaching" }, guide.el, practice.el),
    season.el,
    h("div", { class: "lobby-extras" }, emojiRow(session), languagePicker(), giveUp, awake),
    h("div", { class: "action-bar" }, offer.el, hint, watcher.el, mainButtons),
  );
  listenToKeys(el, null, until);
  window.addEventListener(
    "keydown",
    (event) => {
      if (event.key !== " " || !(event.target instanceof Element) || !event.target.matches("body, h1"))
        return;
      event.preventDefault();
      ready.click();
    },
    { signal: until },
  );

  return {
    el,
    update(view) {
      const me = view.room.seats[view.scene.seat ?? -1];
      const enough = view.room.seats.length >= setup.fewestPlayers;
      for (const part of [players, games, season, settings, rules, guide, practice, watcher, offer])
        part.update(view);
      const kept = Boolean(view.room.season?.name);
      const hosting = roleAt(session.code) === "hosting"; // The table cannot go on without this page.
      [home.hidden, giveUp.hidden, leave.hidden] = [!kept && !hosting, !kept || hosting, kept || hosting];
      set(el, { "data-guest": !view.isHost });
      // The invitation and the players fill a host's phone, so their practice is beside Play.
      const place = view.isHost ? mainButtons : practice.el;
      if (!place.contains(practice.opener)) place.prepend(practice.opener);
      setText(line, gameSummary(view.room.settings));
      setText(minutes, minutesInWords(view.room));
      if (!view.isHost || !unready(view).length) withdrawQuestion?.();
      set(ready, {
        hidden: !me || view.isHost,
        "aria-pressed": String(Boolean(me?.ready)),
        "data-due": !me?.ready,
      });
      set(play, { hidden: !view.isHost, "data-due": enough });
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
  // A kept table plays without those who are missing, as long as there are enough others.
  const missing = room.seats.filter(({ offline }) => offline).map(({ name }) => name);
  const awaited = room.seats.length - missing.length < setup.fewestPlayers ? missing : unready(view);
  return awaited.length
    ? t("lobby.waiting_for", { names: listOf(awaited) })
    : t(ownKey("lobby.all_ready", roleAt(room.code)));
}
