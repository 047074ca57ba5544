// A button for each game, and the lesson that a first game offers.

import { setup } from "../../connection/setup.js";
import { EDITIONS } from "../../editions/index.js";
import { glyphIcon, icon } from "../../parts/art/glyphs.js";
import { dialog } from "../../parts/common/dialog.js";
import { button, h, setVars, withSmallPrint } from "../../parts/common/dom.js";
import { isNewTo } from "../../state/alone.js";
import { t } from "../../text/text.js";
import { learn, playAlone } from "./opening.js";

/** @import { Edition } from "../../connection/wire.js" */
/** @import { App } from "../app.js" */
/** @import { Trying } from "./opening.js" */

/** A game's sign, on its colour. @param {Edition} edition */
export function emblemOf(edition) {
  const { emblem, colors } = EDITIONS[edition];
  return setVars(h("span", { class: "game-emblem" }, glyphIcon(emblem)), {
    face: colors[0],
    side: colors[1],
  });
}

/** @type {(edition: Edition, label: string, about: string, start: () => void) => HTMLElement} */
export function gameButton(edition, label, about, start) {
  const attributes = { class: "button game-button", "data-edition": edition, "aria-label": label };
  const made = button(attributes, start, emblemOf(edition), h("b", {}, label));
  return withSmallPrint(made, `about-${edition}`, about);
}

/** @type {(app: App, editions: Edition[], trying: Trying) => HTMLElement} */
export function gamesAgainstBots(app, editions, trying) {
  const el = h("div", { class: "games" });
  for (const edition of editions) {
    const [play, takeLesson] = [trying(() => playAlone(app, edition)), trying(() => learn(app, edition))];
    const start = () =>
      setup.editions[edition].lesson && isNewTo(edition)
        ? offerLesson(el, edition, takeLesson, play)
        : play();
    const label = t("home.play", { edition: t(`edition.${edition}`) });
    el.append(gameButton(edition, label, t(`edition.${edition}.about`), start));
  }
  return el;
}

/** @type {(beside: HTMLElement, edition: Edition, takeLesson: () => void, play: () => void) => void} */
function offerLesson(beside, edition, takeLesson, play) {
  const name = { edition: t(`edition.${edition}`) };
  const choosing = (/** @type {() => void} */ start) => () => {
    offer.close();
    start();
  };
  const offer = dialog(
    t("home.new_to", name),
    h(
      "div",
      { class: "title-card lesson-offer" },
      emblemOf(edition),
      h("p", {}, t("home.new_to.about")),
      button({ class: "button big primary" }, choosing(takeLesson), icon("question"), t("home.learn", name)),
      button({ class: "button just-play" }, choosing(play), icon("play"), t("home.just_play")),
    ),
  );
  offer.el.addEventListener("close", () => offer.el.remove());
  beside.closest(".page")?.append(offer.el);
  if (history.state)
    offer.el.showModal(); // Back already leads home.
  else offer.open();
}
