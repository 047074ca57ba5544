// The game and its rules, in a line.

import { setup } from "../../connection/setup.js";
import { houseRulesIn, presetIn } from "../../state/settings.js";
import { t } from "../../text/text.js";

/** @param {import("../../connection/wire.js").Settings} settings */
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
    scoring === "lowest" && t("option.scoring.lowest"),
    pace && t(`pace.${pace}`),
    count > 0 && (house && house !== "standard" ? t(`house.${house}`) : t("house.count", { count })),
  ]
    .filter(Boolean)
    .join(" · ");
}
