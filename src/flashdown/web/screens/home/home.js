import { localHost } from "../../connection/api.js";
import { editionsWith, setup } from "../../connection/setup.js";
import { EDITIONS } from "../../editions/index.js";
import { showpiece } from "../../parts/art/card.js";
import { glyphIcon, icon } from "../../parts/art/glyphs.js";
import { logo } from "../../parts/art/logo.js";
import { button, h, setText, setVars, withSmallPrint } from "../../parts/common/dom.js";
import { panel } from "../../parts/common/widgets.js";
import { fileButton } from "../../parts/files/files.js";
import { listenToKeys } from "../../parts/input/keys.js";
import { easyViewSwitch, languagePicker, muteButton } from "../../parts/options/preferences.js";
import { segments } from "../../parts/options/segments.js";
import { chosenBots, dealOfTheDay } from "../../state/alone.js";
import { recall, recallLink, remember } from "../../state/memory.js";
import { results } from "../../state/record.js";
import { oneRound, presetIn } from "../../state/settings.js";
import { t } from "../../text/text.js";
import { joinForm } from "../joining/join-form.js";
import { nameScreen } from "../joining/name.js";
import { watchFile } from "../results/replay.js";
import { chooseGame, learn, openLobby, openSavedTable, playAlone, playDaily } from "./opening.js";
import { showOwner } from "./owner.js";
import { yourGamesPanel } from "./your-games.js";

/** @import { Edition } from "../../connection/wire.js" */
/** @import { App } from "../app.js" */

const TABLE_FILE = /"kind"\s*:\s*"flashdown table"/;

/**
 * @param {App} app
 * @param {AbortSignal} until
 */
export function homeScreen(app, until) {
  const problem = h("p", { class: "problem", role: "alert" });
  const trying = (/** @type {() => Promise<string>} */ open) => async () => setText(problem, await open());
  const [timed] = editionsWith(({ clocked }) => clocked);
  const paces = ["relaxed", "normal"].map((value) => ({
    value,
    label: t(`pace.${value}`),
    note: t("home.pace", { count: Number(setup.forms[timed].paces[value].turn_seconds) }),
  }));
  const pace = segments(t("pace.label"), paces, (value) => remember("pace", value));
  pace.update(recall("pace") ?? presetIn(setup.forms[timed].paces, oneRound(timed)));

  const games = Object.keys(setup.editions).map((edition) =>
    gameButton(
      edition,
      t("home.play", { edition: t(`edition.${edition}`) }),
      t(`edition.${edition}.about`),
      trying(() => playAlone(app, edition)),
    ),
  );
  const lessons = editionsWith(({ lesson }) => lesson).map((edition) =>
    button(
      { class: "button small" },
      trying(() => learn(app, edition)),
      t("home.learn", { edition: t(`edition.${edition}`) }),
    ),
  );
  const alone = h(
    "section",
    { class: "panel" },
    botChooser(),
    h("div", { class: "games" }, ...games),
    h("div", { class: "games lessons" }, ...lessons),
    pace.el,
    // With a server, the way to a lobby is "Play with friends".
    localHost &&
      button(
        { class: "button small" },
        trying(() => chooseGame(app)),
        icon("menu"),
        t("export.choose"),
      ),
  );

  const friends = button(
    { class: localHost ? "button" : "button big light" },
    () => app.step("host"),
    icon("people"),
    t("home.friends"),
  );
  const tv = button(
    { class: "button small quiet" },
    trying(() => openLobby(app)),
    icon("tv"),
    t("home.tv"),
  );
  const together = panel("", t("home.together"), friends, ...(localHost ? [] : [joinForm(app), tv]));

  const oneScreenStyle = localHost ? "button light" : "button"; // With no server, that is how to play together.
  const sharing = panel(
    "sharing",
    t("home.one_screen"),
    h(
      "div",
      { class: "games" },
      button({ class: oneScreenStyle }, () => app.step("real cards"), icon("cards"), t("home.real_cards")),
      button({ class: oneScreenStyle }, () => app.step("passing"), icon("phone"), t("home.pass")),
    ),
  );

  const { date, edition } = dealOfTheDay();
  const played = results().some(({ daily }) => daily === date);
  const daily = button(
    { class: "button daily", "aria-label": t("daily.title") },
    trying(() => playDaily(app)),
    icon(played ? "check" : "calendar"),
    h("b", {}, t("daily.title")),
  );
  const fileProblem = h("p", { class: "problem", role: "alert" });
  /** A saved table, or a saved round. @param {File} file */
  async function openFile(file) {
    setText(fileProblem, "");
    const start = await file
      .slice(0, 100)
      .text()
      .catch(() => ""); // The replay says what is wrong with it.
    if (TABLE_FILE.test(start)) return setText(fileProblem, await openSavedTable(app, file));
    if (!until.aborted) watchFile(el, file, until);
  }
  const more = h(
    "section",
    { class: "panel coming-back" },
    withSmallPrint(daily, "about-daily", t("daily.about", { edition: t(`edition.${edition}`) })),
    h(
      "div",
      { class: "games" },
      button({ class: "button small" }, () => app.step("record"), icon("chart"), t("record.title")),
      ...fileButton("button small", openFile, t("home.open_file")),
    ),
    fileProblem,
    easyViewSwitch(until),
  );

  const yours = yourGamesPanel(({ code, kind }) => app.go(code, { screen: kind === "screen" }));
  const keptTables = h("section", { class: "panel kept-panel", hidden: true });
  const ownersCorner = h("details", { class: "owner-corner", hidden: true });
  if (!localHost && (recallLink("") ?? recall("owner")) !== undefined)
    showOwner(app, keptTables, ownersCorner);

  const best = recall("best");
  const top = h(
    "header",
    {},
    showpiece(),
    h("h1", {}, logo()),
    h("p", {}, best ? t("best.so_far", { count: best.time }) : t("home.tagline")),
    localHost?.homeStatus(until),
  );
  const el = h(
    "div",
    { class: "page home" },
    top,
    h(
      "div",
      { class: "home-ways" },
      problem,
      yours,
      yours.hidden && keptTables, // They come first if this browser has no games of its own.
      alone,
      ...(localHost ? [sharing, together] : [together, sharing]),
      !yours.hidden && keptTables,
      more,
      h("div", { class: "home-tools" }, languagePicker(), muteButton(until)),
      ownersCorner,
      ...(localHost?.homeFooter() ?? []),
    ),
  );
  listenToKeys(el, null, until);
  return el;
}

/** The heading of the games alone, which is also where their bots are chosen. */
function botChooser() {
  const counts = Array.from({ length: setup.mostPlayers - 1 }, (_, place) => place + 1);
  const count = h(
    "select",
    { "aria-label": t("home.bot_count") },
    ...counts.map((each) => h("option", { value: each }, t("home.bots", { count: each }))),
  );
  const level = h(
    "select",
    { "aria-label": t("home.bot_level") },
    ...setup.levels.map((value) => h("option", { value }, t(`level.${value}`))),
  );
  [count.value, level.value] = [String(chosenBots().count), chosenBots().level];
  const el = h("div", { class: "bot-chooser" }, h("h2", {}, t("home.alone")), count, level);
  el.addEventListener("change", () =>
    remember("bots", { count: Number(count.value), level: setup.levels[level.selectedIndex] }),
  );
  return el;
}

/** @type {(edition: Edition, label: string, about: string, start: () => void) => HTMLElement} */
export function gameButton(edition, label, about, start) {
  const attributes = {
    class: "game-button",
    "data-edition": edition,
    "data-minor": !setup.editions[edition].headline,
    "aria-label": label,
  };
  const { emblem, colors } = EDITIONS[edition];
  const made = button(attributes, start, glyphIcon(emblem), h("b", {}, label));
  setVars(made, { face: colors[0], side: colors[1] });
  return withSmallPrint(made, `about-${edition}`, about);
}

/** @param {App} app */
export function hostScreen(app) {
  const screen = nameScreen(app, t("home.friends"), t("name.create"), async (name, look, unnamed) => {
    const people = { name, looks: [look], unnamed: unnamed ? [0] : [] };
    screen.complain(await openLobby(app, people, () => remember("name", unnamed ? undefined : name)));
  });
  return screen.el;
}
