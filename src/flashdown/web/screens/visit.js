// Follows a table from screen to screen: name, lobby, round, score sheet.

import { localHost } from "../connection/api.js";
import { EDITIONS } from "../editions/index.js";
import { stayAwake } from "../effects/awake.js";
import { startsOf } from "../effects/soundtrack.js";
import { tableWarnings } from "../parts/common/warnings.js";
import { returnToLanguagePicker } from "../parts/options/preferences.js";
import { showEmoji } from "../parts/people/emoji.js";
import { recallLink, remember, rememberLink } from "../state/memory.js";
import { preferenceChanged } from "../state/preferences.js";
import { Session } from "../state/session.js";
import { connectingScreen, farewellScreen } from "./joining/farewell.js";
import { joinScreen, nobodyHomeScreen, waitingScreen } from "./joining/joining.js";
import { lobbyScreen } from "./playing/lobby.js";
import { tableScreen } from "./playing/table.js";
import { tvLobbyScreen } from "./playing/tv-lobby.js";
import { unitScreen } from "./playing/unit.js";
import { sheetScreen } from "./results/sheet.js";

/** @import { View } from "../state/views.js" */
/** @import { App, Arrival } from "./app.js" */
/** @typedef {{el: HTMLElement, update?: (view: View) => void, refresh?: () => void}} Screen `refresh` is for one without a view. */

const LAST_CARD_SHOWN = 1700;

/** @type {(app: App, code: string, joinOptions: Arrival, until: AbortSignal) => void} */
export function visit(app, code, joinOptions, until) {
  const link = joinOptions.screen ? undefined : recallLink(code);
  const session = new Session(code, { ...joinOptions, link }, until);
  tableWarnings(session, until);
  localHost?.friends?.follow(app, session, until);
  /** @type {{key: string, screen: Screen, life: AbortController} | null} */
  let shown = null;
  /** @type {"no" | "yes" | "done" | "celebrated"} Whether the end of a round is still being shown before its sheet. */
  let lingering = "no";
  let newLanguage = false;
  /** @type {AbortController | undefined} From when the table first lets this page in. */
  let seated;

  /** @type {ReturnType<typeof choose>} */
  const connecting = [
    "connecting",
    (life) => ({ el: localHost?.friends?.findingScreen(app, life) ?? connectingScreen(app) }),
  ];

  /** @returns {[string, (until: AbortSignal) => Screen]} */
  function choose() {
    const { view, greeting, farewell } = session;
    if (farewell) return ["farewell", () => ({ el: farewellScreen(app, session, farewell) })];
    if (localHost?.friends?.isCutOff()) return connecting;
    if (greeting?.closed === "nobody_home") return ["nobody home", () => ({ el: nobodyHomeScreen(app) })];
    if (greeting) return [`name ${greeting.closed}`, (life) => joinScreen(app, session, greeting, life)];
    if (session.joinPending) return ["waiting", () => waitingScreen(app, session)];
    const { unit } = session;
    const edition = (unit?.scene ?? view?.room)?.settings.rules.edition;
    if (edition && !seated) {
      seated = new AbortController();
      showEmoji(session, until);
      stayAwake(seated.signal);
    }
    const makeUnit = edition && EDITIONS[edition].unit;
    if (unit && makeUnit) return ["unit", (life) => unitScreen(app, session, edition, makeUnit, life)];
    if (!view || !edition) return connecting;
    const { stage } = view.room;
    if (stage === "lobby")
      return ["lobby", (life) => (view.isScreen ? tvLobbyScreen : lobbyScreen)(session, life)];
    if (stage === "sheet" && lingering !== "yes")
      return ["sheet", (life) => sheetScreen(app, session, lingering === "done", life)];
    return [`table ${edition}`, (life) => tableScreen(session, edition, EDITIONS[edition], life)];
  }

  function draw() {
    if (until.aborted) return;
    const { view, farewell } = session;
    if (link && (view || farewell === "bad_link" || farewell === "erased")) rememberLink(code, undefined);
    if (farewell === "left" || farewell === "stepped_out") return app.go("");
    if (view?.room.stage !== "sheet") lingering = "no";
    else if (lingering === "no" && view.news.length) linger(view);
    if (farewell) seated?.abort();
    // A new language rebuilds the screen, but not during a race.
    const relabelling = newLanguage && !view?.scene.play?.timers.race;
    const [key, make] = choose();
    if (key !== shown?.key || relabelling) {
      shown?.life.abort();
      const life = new AbortController();
      shown = { key, life, screen: make(life.signal) };
      app.show(shown.screen.el);
    }
    if (key === "sheet") lingering = "celebrated";
    if (view && !farewell) shown.screen.update?.(view);
    shown.screen.refresh?.();
    newLanguage &&= !relabelling;
    if (relabelling) returnToLanguagePicker();
  }

  /** @param {View} view */
  function linger({ news, room }) {
    lingering = "yes";
    const starts = startsOf(news, EDITIONS[room.settings.rules.edition].sounds);
    setTimeout(
      () => {
        if (lingering === "yes") lingering = "done";
        draw();
      },
      LAST_CARD_SHOWN + (starts.at(-1) ?? 0),
    );
  }

  if (joinOptions.fromFile) adoptSeat(session, until);
  session.changed.listen(draw, until);
  localHost?.friends?.changed.listen(() => session.offline && draw(), until);
  session.steppedOut.listen(() => app.go(""), until);
  preferenceChanged.listen((name) => {
    if (name !== "language") return;
    newLanguage = true;
    draw();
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
