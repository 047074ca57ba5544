// How to play, with the options that are in force.

import { setup } from "../../connection/setup.js";
import { houseRulesIn, optionValue } from "../../state/settings.js";
import { cardName } from "../../text/phrases.js";
import { t } from "../../text/text.js";
import { cardFace } from "../common/card.js";
import { h, slot } from "../common/dom.js";
import { inWords } from "../common/house-rules.js";

/** @import { Option, Settings } from "../../connection/wire.js" */
/** @import { View } from "../../state/views.js" */

const CLASSIC = {
  draw2: "r-draw2",
  skip: "b-skip",
  reverse: "g-reverse",
  wild: "wild",
  "wild-draw4": "wild-draw4",
};
/** A card to show for each entry. @type {Record<string, Record<string, string>>} */
const EXAMPLES = {
  flash: { slap: "g-slap", draw2: "r-draw2", skip: "b-skip", wild: "wild", "wild-draw4": "wild-draw4" },
  showdown: { duel: "y7x2", ...CLASSIC, "wild-showdown": "wild-showdown" },
  classic: CLASSIC,
};
/** A key, and the catalogue's name for what it does. */
const keys = () => [
  [t("keys.space_bar"), "keys.space"],
  ["1–9", "keys.digits"],
  ["← → ⏎", "keys.arrows"],
  ["D", "control.draw"],
  ["K", "control.pass"],
  ["U", "control.uno"],
  ["C", "control.catch"],
  ["P", "control.pause"],
  ["R", "drawer.rules"],
  ["M", "menu.label"],
  ["E", "emoji.label"],
  ["S", "preferences.mute"],
  ["N", "sheet.next"],
  ["Esc", "tray.cancel"],
];

export function rulesCard() {
  const el = h("div", { class: "rules-card" });
  const show = slot(el);
  return {
    el,
    /** @param {View} view */
    update({ room: { settings } }) {
      show(JSON.stringify(settings), () => draw(settings));
    },
  };
}

/** @param {Settings} settings */
function draw(settings) {
  const { edition } = settings.rules;
  const { rules, table, standard } = setup.forms[edition];
  const house = houseRulesIn(settings).map((option) =>
    h(
      "li",
      {},
      h("b", { class: "highlight" }, inWords(settings, option)),
      h("br"),
      inWords(settings, option, ".note"),
    ),
  );
  const basics = ["goal", "match", edition === "flash" ? "turn_flash" : "turn_showdown", "uno"].map((name) =>
    h("li", {}, t(`rules.${name}`)),
  );
  const cards = Object.entries(EXAMPLES[edition]).map(([name, card]) =>
    h(
      "li",
      {},
      cardFace(card),
      h(
        "p",
        {},
        h(
          "b",
          {},
          name === "duel" ? t("rules.duel_card") : /^wild/.test(card) ? cardName(card) : t(`symbol.${name}`),
        ),
        " ",
        t(name === "wild-draw4" && !settings.rules.bluffing ? "rules.honest_four" : `rules.${name}`),
      ),
    ),
  );
  const pair = (/** @type {Node | string} */ term, /** @type {Node | string} */ value) =>
    h("div", {}, h("dt", {}, term), h("dd", {}, value));
  const options = [...rules, ...table]
    .filter(({ name }) => !(name in standard))
    .map((option) => pair(t(`option.${option.name}`), valueInWords(settings, option)));
  const inUse = keys().filter(([, does]) => does !== "control.pass" || edition !== "flash");
  return [
    h("ul", { class: "rules-basics" }, ...basics),
    house.length > 0 && h("h3", {}, t("house.label")),
    house.length > 0 && h("ul", { class: "rules-basics" }, ...house),
    h("h3", {}, t("rules.cards")),
    h("ul", { class: "rules-cards" }, ...cards),
    h("h3", {}, t("rules.options")),
    h("dl", { class: "rules-options" }, ...options),
    h("h3", {}, t("rules.keys")),
    h("dl", {}, ...inUse.map(([key, does]) => pair(t(does), h("kbd", {}, key)))),
  ];
}

/** @type {(settings: Settings, option: Option) => string} */
function valueInWords(settings, option) {
  const value = optionValue(settings, option);
  if (option.choices) return t(`option.${option.name}.${value}`);
  if (option.name === "target" && value === 0) return t("length.round");
  return value === true ? t("rules.on") : value ? String(value) : t("rules.off");
}
