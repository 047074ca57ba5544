// Follows a table from screen to screen: name, lobby, round, score sheet.

import { editionsWith } from "../connection/setup.js";
import { returnToLanguagePicker } from "../parts/common/preferences.js";
import { tableWarnings } from "../parts/common/table-warnings.js";
import { isAlone } from "../state/lineup.js";
import { recallLink, remember, rememberLink } from "../state/memory.js";
import { preferenceChanged } from "../state/preferences.js";
import { Session } from "../state/session.js";
import { connectingScreen, farewellScreen } from "./farewell.js";
import { joinScreen, knockScreen, nobodyHomeScreen } from "./joining.js";
import {
  fetchTheRest,
  loaded,
  loadedEditions,
  loadedOneScreen,
  need,
  needEdition,
  prefetch,
  prefetchEdition,
} from "./on-demand.js";

/** @import { View } from "../state/views.js" */
/** @import { App, Arrival } from "./app.js" */
/** @typedef {{el: HTMLElement, update?: (view: View) => void, refresh?: () => void}} Screen `refresh` is for one without a view. */

const LAST_CARD_SHOWN = 1700;

/** @type {(app: App, code: string, joinOptions: Arrival, until: AbortSignal) => void} */
export function visit(app, code, joinOptions, until) {
  const link = joinOptions.screen ? undefined : recallLink(code);
  const session = new Session(code, { ...joinOptions, link }, until);
  tableWarnings(session, until);
  /** @type {{key: string, screen: Screen, life: AbortController} | null} */
  let shown = null;
  /** @type {"no" | "yes" | "done" | "celebrated"} Whether the end of a round is still being shown before its sheet. */
  let lingering = "no";
  let newLanguage = false;
  /** @type {AbortController | undefined} From when the table first lets this page in. */
  let seated;

  /** @returns {[string, (until: AbortSignal) => Screen]} */
  function choose() {
    const { view, greeting, farewell } = session;
    if (farewell) return ["farewell", () => ({ el: farewellScreen(app, session, farewell) })];
    if (greeting?.closed === "nobody_home") return ["nobody home", () => ({ el: nobodyHomeScreen(app) })];
    if (greeting) return [`name ${greeting.closed}`, (life) => joinScreen(app, session, greeting, life)];
    if (session.knocked) return ["knock", () => knockScreen(app, session)];
    const { unit } = session;
    const [screens, oneScreen] = [loaded["seated.js"], loaded["one-screen.js"]];
    const edition = (unit?.scene ?? view?.room)?.settings.rules.edition ?? "";
    const onOneScreen = Boolean(unit || view?.room.passed);
    const own = loadedEditions[edition];
    const lacksCode = !own || (onOneScreen && !loadedOneScreen[edition]);
    if (edition && lacksCode) needEdition(edition, onOneScreen).then(draw);
    if ((unit || view) && !screens) need("seated.js").then(draw);
    if ((unit || view) && screens && !seated) {
      seated = new AbortController();
      screens.showEmoji(session, until);
      screens.stayAwake(seated.signal);
    }
    const makeUnit = loadedOneScreen[edition]?.unit;
    if (unit && oneScreen && makeUnit)
      return ["unit", (life) => oneScreen.unitScreen(app, session, edition, makeUnit, life)];
    const stage = view?.room.stage;
    // The host may change the game and start at once, and a clock does not wait for files.
    if (stage === "lobby")
      for (const each of editionsWith(({ clocked }) => clocked)) prefetchEdition(each, false);
    // The lobby stays up while a game that has just been chosen is fetched.
    if (view && screens && stage === "lobby") {
      const lobby = view.isScreen ? loaded["tv-lobby.js"]?.tvLobbyScreen : loaded["lobby.js"]?.lobbyScreen;
      if (lobby) return ["lobby", (life) => lobby(session, life)];
      need(view.isScreen ? "tv-lobby.js" : "lobby.js").then(draw);
    }
    if (!view || !screens || lacksCode || stage === "lobby")
      return ["connecting", () => ({ el: connectingScreen(app) })];
    if (stage === "sheet" && lingering !== "yes")
      return ["sheet", (life) => screens.sheetScreen(app, session, lingering === "done", life)];
    return [`table ${edition}`, (life) => screens.tableScreen(session, edition, own, life)];
  }

  function draw() {
    if (until.aborted) return;
    const { view, farewell } = session;
    if (link && (view || farewell === "bad_link" || farewell === "erased")) rememberLink(code, undefined);
    if (farewell === "left" || farewell === "stepped_out") return app.go("");
    if (view?.room.stage !== "sheet") lingering = "no";
    else if (lingering === "no" && view.news.length) linger(view);
    if (farewell) seated?.abort();
    // Every word is on the screen already, so it is made anew, though not under someone who is racing.
    const rewording = newLanguage && !view?.scene.play?.timers.race;
    const [key, make] = choose();
    if (key !== shown?.key || rewording) {
      shown?.life.abort();
      const life = new AbortController();
      shown = { key, life, screen: make(life.signal) };
      app.show(shown.screen.el);
    }
    if (key === "sheet") lingering = "celebrated";
    if (view && !farewell) shown.screen.update?.(view);
    shown.screen.refresh?.();
    newLanguage &&= !rewording;
    if (rewording) returnToLanguagePicker();
  }

  /** @param {View} view */
  function linger({ news, room }) {
    lingering = "yes";
    const starts = loaded["seated.js"]?.startsOf(news, loadedEditions[room.settings.rules.edition]?.sounds);
    setTimeout(
      () => {
        if (lingering === "yes") lingering = "done";
        draw();
      },
      LAST_CARD_SHOWN + (starts?.at(-1) ?? 0),
    );
  }

  if (joinOptions.fromFile) adoptSeat(session, until);
  session.changed.listen(draw, until);
  session.steppedOut.listen(() => app.go(""), until);
  preferenceChanged.listen((name) => {
    if (name !== "language") return;
    newLanguage = true;
    draw();
  }, until);
  // Only after the first answer, which must not wait for them. A round against bots may never see a lobby.
  session.changed.listen(() => {
    const { view, greeting } = session;
    fetchTheRest();
    if (greeting || (view?.scene.you && (view.room.stage !== "round" || !isAlone(view))))
      prefetch("lobby.js");
  }, until);
  until.addEventListener("abort", () => {
    shown?.life.abort();
    seated?.abort();
  });
  draw();
}

/** Whoever opens a table's file has its host's seat back, and so their name and picture. @type {(session: Session, until: AbortSignal) => void} */
function adoptSeat(session, until) {
  let adopted = false;
  session.changed.listen(() => {
    const { room, scene } = session.view ?? {};
    const own = room?.seats.find(({ id }) => id === scene?.you);
    if (adopted || !own || room?.passed) return;
    adopted = true;
    if (!own.unnamed) remember("name", own.name);
    remember("look", own.ownLook ?? own.look);
  }, until);
}
