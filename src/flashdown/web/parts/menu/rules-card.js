// How to play, with the options that are in force.

import { readCard } from "../../connection/notation.js";
import { setup } from "../../connection/setup.js";
import { applies, houseRulesIn, optionValue } from "../../state/settings.js";
import { slapKey } from "../../state/slap.js";
import { ownKey, t } from "../../text/text.js";
import { cardFace } from "../art/card.js";
import { h, slot } from "../common/dom.js";
import { inWords } from "../options/house-rules.js";

/** @import { Option, Settings } from "../../connection/wire.js" */
/** @import { View } from "../../state/views.js" */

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
  ["Esc", "choice.cancel"],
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
  const { examples, clocked } = setup.editions[edition];
  const words = (/** @type {string} */ key) => t(ownKey(key, edition));
  const basics = ["goal", "match", `turn_${edition}`, "uno"].map((name) =>
    h("li", {}, words(`rules.${name}`)),
  );
  const added = Object.entries(setup.houseCards).flatMap(([option, card]) =>
    settings.rules[option] ? card : [],
  );
  const cards = [...examples, ...added].map((card) => {
    const { symbol, stake } = readCard(card);
    const honest = symbol === "wild-draw4" && !settings.rules.bluffing;
    const title = t(stake ? "rules.duel_card" : `symbol.${symbol}`);
    const usual = slapKey(`rules.${symbol}`, !settings.rules.slapper_races);
    const about = words(stake ? "rules.duel" : honest ? "rules.honest_four" : usual);
    return h("li", {}, cardFace(card), h("p", {}, h("b", {}, title), " ", about));
  });
  const pair = (/** @type {Node | string} */ term, /** @type {Node | string} */ value) =>
    h("div", {}, h("dt", {}, term), h("dd", {}, value));
  const options = [...rules, ...table]
    .filter((option) => !(option.name in standard) && applies(settings, option))
    .map((option) => pair(t(`option.${option.name}`), valueInWords(settings, option)));
  const passes = !clocked && (rules.some(({ name }) => name === "play_drawn") || settings.rules.multiples);
  const inUse = keys().filter(([, does]) => does !== "control.pass" || passes);
  return [
    h("ul", { class: "rules-basics" }, ...basics),
    house.length > 0 && h("h3", {}, t("house.label")),
    house.length > 0 && h("ul", { class: "rules-basics" }, ...house),
    h("h3", {}, t("rules.cards")),
    h("ul", { class: "rules-cards" }, ...cards),
    h("h3", {}, t("rules.options")),
    h("dl", { class: "rules-options" }, ...options),
    h("h3", {}, t("rules.keys")),
    h("dl", {}, ...inUse.map(([key, does]) => pair(words(does), h("kbd", {}, key)))),
  ];
}

/** @type {(settings: Settings, option: Option) => string} */
function valueInWords(settings, option) {
  const value = optionValue(settings, option);
  if (option.choices) return t(`option.${option.name}.${value}`);
  if (option.name === "target" && value === 0) return t("length.round");
  return value === true ? t("rules.on") : value ? String(value) : t("rules.off");
}
