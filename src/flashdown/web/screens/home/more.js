// What lies one tap beyond home: every game and lesson, the choice of bots, and the rarer ways in.

import { localHost } from "../../connection/api.js";
import { editionsWith, setup } from "../../connection/setup.js";
import { icon } from "../../parts/art/glyphs.js";
import { button, h, setText } from "../../parts/common/dom.js";
import { panel } from "../../parts/common/widgets.js";
import { fileButton } from "../../parts/files/files.js";
import { listenToKeys } from "../../parts/input/keys.js";
import { easyViewSwitch, muteButton } from "../../parts/options/preferences.js";
import { segments } from "../../parts/options/segments.js";
import { helpField } from "../../parts/people/help.js";
import { chosenBots } from "../../state/alone.js";
import { recall, remember } from "../../state/memory.js";
import { oneRound, presetIn } from "../../state/settings.js";
import { t } from "../../text/text.js";
import { watchFile } from "../results/replay.js";
import { gamesAgainstBots } from "./games.js";
import { mayMakeTables } from "./invitation.js";
import { beTheTv, chooseGame, learn, openSavedTable, problemLine } from "./opening.js";
import { stepHeader } from "./step-header.js";

const TABLE_FILE = /"kind"\s*:\s*"flashdown table"/;

export const moreTitle = () => t(mayMakeTables() ? "home.more" : "settings.more");

/** @type {(app: import("../app.js").App, until: AbortSignal) => HTMLElement} */
export function moreScreen(app, until) {
  const { problem, trying } = problemLine();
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
    gamesAgainstBots(app, Object.keys(setup.editions), trying),
    h("div", { class: "games lessons" }, ...lessons),
    paceChooser(),
    helpChooser(),
    // With a server, the way to a lobby is "Play with friends". Here that would use the network.
    localHost &&
      button(
        { class: "button small" },
        trying(() => chooseGame(app)),
        icon("menu"),
        t("export.choose"),
      ),
  );
  const together = panel(
    "",
    t("home.together"),
    button({ class: "button" }, () => app.step("passing"), icon("phone"), t("home.pass")),
    !localHost?.serverScreen &&
      button(
        { class: "button" },
        trying(() => beTheTv(app)),
        icon("tv"),
        t("home.tv"),
      ),
  );

  const fileProblem = h("p", { class: "problem", role: "alert" });
  /** A saved table, or a saved round. @param {File} file */
  async function openFile(file) {
    setText(fileProblem, "");
    const start = await file
      .slice(0, 100)
      .text()
      .catch(() => ""); // The replay says what is wrong with it.
    if (TABLE_FILE.test(start) && !mayMakeTables()) return setText(fileProblem, t("refused.not_invited"));
    if (TABLE_FILE.test(start)) return setText(fileProblem, await openSavedTable(app, file));
    if (!until.aborted) watchFile(el, file, until);
  }
  const own = h(
    "section",
    { class: "panel coming-back" },
    h(
      "div",
      { class: "games" },
      button({ class: "button small" }, () => app.step("record"), icon("chart"), t("record.title")),
      ...fileButton("button small", openFile, t("home.open_file")),
    ),
    fileProblem,
    easyViewSwitch(until),
  );
  const header = stepHeader(app, moreTitle(), muteButton(until));
  const ways = mayMakeTables() ? [problem, alone, together] : [];
  const el = h("div", { class: "page more-ways" }, header, ...ways, own);
  listenToKeys(el, null, until);
  return el;
}

function helpChooser() {
  const show = () => help.show(recall("help"), oneRound(setup.defaultEdition));
  const help = helpField((kind) => {
    remember("help", kind);
    show();
  });
  show();
  return help.el;
}

function paceChooser() {
  const [timed] = editionsWith(({ clocked }) => clocked);
  const { paces } = setup.forms[timed];
  const choices = ["relaxed", "normal"].map((value) => ({
    value,
    label: t(`pace.${value}`),
    note: t("home.pace", { count: Number(paces[value].turn_seconds) }),
  }));
  const pace = segments(t("pace.label"), choices, (value) => remember("pace", value));
  pace.update(recall("pace") ?? presetIn(paces, oneRound(timed)));
  return pace.el;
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
