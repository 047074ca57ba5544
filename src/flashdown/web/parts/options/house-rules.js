// The rules in force, in brief: the house rules as a row of tags, and the whole game in a line.

import { setup } from "../../connection/setup.js";
import { houseRulesIn, optionValue, presetIn } from "../../state/settings.js";
import { isolate } from "../../text/direction.js";
import { hasText, t } from "../../text/text.js";
import { h, slot } from "../common/dom.js";

/** @import { Option, Room, Settings } from "../../connection/wire.js" */

/**
 * An option that differs from the standard game, by its name or in a sentence.
 * @type {(settings: Settings, option: Option, form?: "" | ".note") => string}
 */
export function inWords(settings, option, form = "") {
  const changed = `option.${option.name}.changed${form}`;
  const key = hasText(changed) ? changed : `option.${option.name}${form}`;
  return t(key, { count: Number(optionValue(settings, option)) });
}

export function houseRules() {
  const el = h("ul", { class: "house-rules", "aria-label": t("house.label") });
  const show = slot(el);
  return {
    el,
    /** @param {Settings} settings */
    update(settings) {
      const names = houseRulesIn(settings).map((option) => inWords(settings, option));
      show(names.join(), () => names.map((name) => h("li", {}, name)));
    },
  };
}

/** Shows them over the table while a round is counted in, and on a shared screen always. */
export function houseRulesReminder() {
  const tags = houseRules();
  tags.el.classList.add("reminder");
  return {
    el: tags.el,
    /** @type {(view: import("../../state/views.js").View, play: import("../../connection/wire.js").Play) => void} */
    update({ room, isScreen }, { timers }) {
      tags.el.hidden = isScreen ? timers.pause !== undefined : !timers.countEnds;
      if (!tags.el.hidden) tags.update(room.settings);
    },
  };
}

/** @param {Settings} settings */
export function gameSummary(settings) {
  const { edition, target, partners, scoring } = settings.rules;
  const { paces, houses } = setup.forms[edition];
  const [pace, house, count] = [
    presetIn(paces, settings),
    presetIn(houses, settings),
    houseRulesIn(settings).filter(({ name }) => name !== "partners").length,
  ];
  return [
    t(`edition.${edition}`),
    partners && t("option.partners"),
    target ? t("seats.points", { count: target }) : t("length.round"),
    target && scoring === "lowest" && t("option.scoring.lowest"),
    pace && t(`pace.${pace}`),
    count > 0 && (house && house !== "standard" ? t(`house.${house}`) : t("house.count", { count })),
  ]
    .flatMap((part) => (part ? isolate(part) : [])) // Or in Arabic a game's Latin name takes the number after it.
    .join(" · ");
}

/**
 * How long the server expects a match to that target to take.
 * @type {(room: Room, target?: unknown, key?: string) => string}
 */
export function minutesInWords(
  { minutes, settings },
  target = settings.rules.target,
  key = "length.minutes",
) {
  const found = minutes?.find((each) => each.target === target);
  return found ? t(key, { ...found }) : "";
}

export const minutesTag = () => h("span", { class: "minutes" });
