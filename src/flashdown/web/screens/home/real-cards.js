// The choice of a unit, for people with cards of their own.

import { editionsWith } from "../../connection/setup.js";
import { EDITIONS } from "../../editions/index.js";
import { logo } from "../../parts/art/logo.js";
import { button, h, setText } from "../../parts/common/dom.js";
import { deckGuide } from "../../parts/real-cards/deck-guide.js";
import { lastUnit } from "../../state/your-games.js";
import { t } from "../../text/text.js";
import { gameButton } from "./games.js";
import { openUnit } from "./opening.js";

/** @param {import("../app.js").App} app */
export function realCardsScreen(app) {
  const problem = h("p", { class: "problem", role: "alert" });
  const editions = editionsWith(({ unit }) => unit);
  const units = editions.map((edition) => {
    // Reopen the last unit, so that its names and scores are not lost.
    const last = lastUnit(edition);
    const scored = last?.players.some(({ score }) => score);
    const open = async () => (last ? app.go(last.code) : setText(problem, await openUnit(app, edition)));
    return gameButton(
      edition,
      t(`unit.${edition}`),
      t(scored ? "unit.go_on" : `unit.${edition}.about`),
      open,
    );
  });
  const guide = h(
    "details",
    { class: "panel how-to-play" },
    h("summary", {}, t("guide.title")),
    deckGuide(Object.fromEntries(editions.map((each) => [each, EDITIONS[each].substitutes ?? []]))),
  );
  return h(
    "div",
    { class: "page centred narrow" },
    logo(),
    problem,
    h(
      "section",
      { class: "panel" },
      h("h1", {}, t("home.real_cards")),
      h("p", { class: "note" }, t("unit.about")),
      h("div", { class: "games" }, ...units),
    ),
    guide,
    button({ class: "button small quiet" }, () => app.go(""), t("home.back")),
  );
}
