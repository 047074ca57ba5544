// The first page: the few ways in that most people want. The rest is in `more.js`.

import { localHost } from "../../connection/api.js";
import { editionsWith, setup } from "../../connection/setup.js";
import { showpiece } from "../../parts/art/card.js";
import { icon } from "../../parts/art/glyphs.js";
import { logo } from "../../parts/art/logo.js";
import { button, h, withSmallPrint } from "../../parts/common/dom.js";
import { listenToKeys } from "../../parts/input/keys.js";
import { languagePicker } from "../../parts/options/preferences.js";
import { recall, recallLink, remember } from "../../state/memory.js";
import { t } from "../../text/text.js";
import { joinForm } from "../joining/join-form.js";
import { nameScreen } from "../joining/name.js";
import { dailyButton } from "./daily.js";
import { gamesAgainstBots } from "./games.js";
import { followInvitation, mayMakeTables } from "./invitation.js";
import { moreTitle } from "./more.js";
import { beTheTv, openLobby, problemLine } from "./opening.js";
import { showOwner } from "./owner.js";
import { yourGamesPanel } from "./your-games.js";

/** @import { App } from "../app.js" */

/**
 * @param {App} app
 * @param {AbortSignal} until
 */
export function homeScreen(app, until) {
  const { problem, trying } = problemLine();
  // Only a big screen shows it here.
  const tv = button(
    { class: "button big be-the-tv", "aria-label": t("home.tv") },
    trying(() => beTheTv(app)),
    icon("tv"),
    h("b", {}, t("home.tv")),
  );
  const friends = button(
    { class: "button big primary friends" },
    () => app.step("host"),
    icon("people"),
    t("home.friends"),
  );
  const headlines = editionsWith(({ headline }) => headline);
  const bots = h(
    "section",
    { class: "panel against-bots" },
    h("h2", {}, t("home.against_bots")),
    gamesAgainstBots(app, headlines, trying),
  );
  const realCards = button(
    { class: "button real-cards" },
    () => app.step("real cards"),
    icon("cards"),
    h("b", {}, t("home.real_cards")),
  );
  const more = button(
    { class: "button small quiet more" },
    () => app.step("more"),
    icon("menu"),
    moreTitle(),
  );

  const keptTables = h("section", { class: "panel kept-panel", hidden: true });
  const ownersCorner = h("details", { class: "owner-corner", hidden: true });
  const invitations = h("section", { class: "stack invitations", hidden: true });
  if (!localHost && (recallLink("") ?? recall("owner")) !== undefined)
    showOwner(app, keptTables, invitations, ownersCorner);

  const yourGames = yourGamesPanel(({ code, kind }) => app.go(code, { screen: kind === "screen" }));
  const toPlay = mayMakeTables()
    ? [
        problem,
        !localHost?.serverScreen && withSmallPrint(tv, "about-tv", t("home.tv.about")),
        yourGames,
        h("div", { class: "together" }, friends, !localHost && joinForm(app)),
        bots,
        h("div", { class: "games" }, realCards, dailyButton(app, until)),
      ]
    : [yourGames, joinPanel(app)];
  const ways = h(
    "div",
    { class: "home-ways" },
    ...toPlay,
    keptTables,
    invitations,
    h("div", { class: "home-tools" }, more, languagePicker()),
    ownersCorner,
    ...(localHost?.homeFooter() ?? []),
  );
  if (setup.inviteOnly) followInvitation(app, ways, until);

  const el = h(
    "div",
    { class: "page home" },
    h(
      "header",
      {},
      showpiece(),
      h("h1", {}, logo()),
      h("p", {}, t("home.tagline")),
      localHost?.homeStatus(until),
    ),
    ways,
  );
  listenToKeys(el, null, until);
  return el;
}

/** For a visitor who cannot make tables. @param {App} app */
function joinPanel(app) {
  const note = h("p", { class: "note" }, t("refused.not_invited"));
  return h("section", { class: "panel" }, h("p", {}, t("invitation.join")), joinForm(app), note);
}

/** @param {App} app */
export function hostScreen(app) {
  const screen = nameScreen(app, t("home.friends"), t("name.create"), async (name, look, unnamed) => {
    const people = { name, looks: [look], unnamed: unnamed ? [0] : [] };
    screen.complain(await openLobby(app, people, () => remember("name", unnamed ? undefined : name)));
  });
  if (localHost?.friends) screen.form.after(localHost.friends.beforeHosting());
  return screen.el;
}
