// Getting ready by a practice slap or duel, which is made of the real race's parts.

import { setup } from "../../connection/setup.js";
import { soundtrack } from "../../effects/soundtrack.js";
import { Practice } from "../../state/practice.js";
import { raceIn } from "../../state/settings.js";
import { inSeconds, t } from "../../text/text.js";
import { glyphIcon, icon } from "../art/glyphs.js";
import { dialog } from "../common/dialog.js";
import { button, h, set, setText, slot } from "../common/dom.js";
import { listenToKeys } from "../input/keys.js";
import { avatarOf } from "../people/avatar.js";
import { mainButton } from "../table/controls.js";
import { raceHub } from "../table/race.js";

/** @import { Session } from "../../state/session.js" */
/** @import { View } from "../../state/views.js" */

/** A watcher has none to practise. @param {View} view */
const raceAhead = ({ room, scene }) => (scene.seat === null ? null : raceIn(room.settings));

/**
 * A practice race. It opens in `el`, wherever its `opener` is put.
 * @param {Session} session
 * @param {HTMLElement} start The host's button. The practice covers it, and so offers it too.
 * @param {AbortSignal} until
 */
export function practiceRace(session, start, until) {
  const opener = button({ class: "button light practise-button" }, open);
  const showKind = slot(opener);
  const el = h("div", { class: "practice-place" });
  /** @type {ReturnType<typeof practiceDialog> | undefined} */
  let shown;

  function open() {
    const kind = session.view && raceAhead(session.view);
    if (!session.view || !kind) return;
    shown = practiceDialog(kind, session, session.view, start, until);
    el.append(shown.el);
    shown.open();
  }

  return {
    el,
    opener,
    /** @param {View} view */
    update(view) {
      const kind = raceAhead(view);
      opener.hidden = !kind;
      const label = () => (kind ? [glyphIcon(setup.races[kind].glyph), t(`practice.${kind}`)] : []);
      if (showKind(kind, label)) shown?.close();
      shown?.update(view);
    },
  };
}

/**
 * @param {string} kind
 * @param {Session} session
 * @param {View} lobby
 * @param {HTMLElement} start
 * @param {AbortSignal} lobbyLeft
 */
function practiceDialog(kind, session, lobby, start, lobbyLeft) {
  const life = new AbortController();
  const until = life.signal;
  const practice = new Practice(kind, lobby, until);
  const { racer } = practice;
  const press = (/** @type {number} */ at) => racer.press(at);
  const [hub, main] = [raceHub(kind, false), mainButton(session, racer, false)];
  const big = h("div", { class: "big-button" }, main.el);
  const sounds = soundtrack(practice, racer, {}, until);
  const time = h("div", { class: "race-face practice-time" });
  const middle = h("div", { class: "centrepiece" }, h("div", { class: "hub" }, hub.el, time));
  const arena = h("div", { class: "arena", "data-taps": "repeat", "aria-hidden": "true" }, middle);
  arena.addEventListener("pointerdown", (event) => press(event.timeStamp));
  const status = h("p", { role: "status" });
  const again = button({ class: "button big" }, begin, t("practice.again"));
  const startOrReady = button({ class: "button small" }, goOn);
  const labelStartOrReady = slot(startOrReady);
  const { el, title, open, close } = dialog(t("practice.label"), arena, status, big, again);
  el.classList.add("practice");
  title.after(startOrReady);

  function begin() {
    practice.start();
    main.el.focus();
  }

  function goOn() {
    close();
    if (session.view?.isHost) start.click();
    else session.send({ type: "ready" });
  }

  function draw() {
    const { view, stage, time: hit } = practice;
    if (!view?.scene.play) return;
    set(el, { "data-race": stage, "data-racer": true });
    main.update(view, view.scene.play, "wait");
    sounds.update(view, view.scene.play);
    [big.hidden, again.hidden] = [hit !== null, hit === null];
    time.replaceChildren();
    if (hit === null) return setText(status, t(stage === "cued" ? "practice.now" : `practice.${stage}`));
    const seconds = inSeconds(hit);
    time.append(avatarOf(view.room.seats[view.scene.seat ?? -1]), h("b", {}, seconds));
    setText(status, t("practice.hit", { time: seconds }));
    // Not on Again, or a second press of Space would wipe the time away.
    title.tabIndex = -1;
    title.focus();
    session.send({ type: "ready" });
  }

  practice.changed.listen(draw, until);
  const wantsSpace = () => racer.race !== null && !el.querySelector("header button:focus");
  listenToKeys(el, { onSpace: press, wantsSpace, steps: () => [] }, until);
  lobbyLeft.addEventListener("abort", () => life.abort(), { signal: until });
  el.addEventListener("close", () => {
    life.abort();
    el.remove();
  });

  /** @param {View} view */
  function update({ isHost, room, scene }) {
    labelStartOrReady(isHost, () => [
      icon(isHost ? "play" : "check"),
      t(isHost ? "lobby.play" : "lobby.i_am_ready"),
    ]);
    set(startOrReady, { "data-due": room.seats[scene.seat ?? -1]?.ready });
  }

  return {
    el,
    close,
    update,
    open() {
      update(lobby);
      open();
      begin();
    },
  };
}
