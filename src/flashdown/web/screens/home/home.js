// The first page: the few ways in that most people want. The rest is in `more.js`.

import { localHost } from "../../connection/api.js";
import { editionsWith } from "../../connection/setup.js";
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
    t("home.more"),
  );

  const keptTables = h("section", { class: "panel kept-panel", hidden: true });
  const ownersCorner = h("details", { class: "owner-corner", hidden: true });
  if (!localHost && (recallLink("") ?? recall("owner")) !== undefined)
    showOwner(app, keptTables, ownersCorner);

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
    h(
      "div",
      { class: "home-ways" },
      problem,
      !localHost?.serverScreen && withSmallPrint(tv, "about-tv", t("home.tv.about")),
      yourGamesPanel(({ code, kind }) => app.go(code, { screen: kind === "screen" })),
      h("div", { class: "together" }, friends, !localHost && joinForm(app)),
      bots,
      h("div", { class: "games" }, realCards, dailyButton(app, until)),
      keptTables,
      h("div", { class: "home-tools" }, more, languagePicker()),
      ownersCorner,
      ...(localHost?.homeFooter() ?? []),
    ),
  );
  listenToKeys(el, null, until);
  return el;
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
