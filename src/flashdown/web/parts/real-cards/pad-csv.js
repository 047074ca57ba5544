// The score pad as a spreadsheet: a column for each player, a row for each round, and the totals.

import { nameOf } from "../../state/lineup.js";
import { t } from "../../text/text.js";
import { saveCsv } from "../files/csv.js";

/** @param {import("../../connection/wire.js").UnitScene} scene */
export function downloadScores({ pad, settings }) {
  const numbers = pad.sides.flat();
  saveCsv(`flashdown-${settings.rules.edition}-scores.csv`, [
    [t("playback.round"), ...numbers.map((number) => nameOf(pad, number)), t("pad.who")],
    ...pad.rows.map(({ out, gained }, place) => [
      place + 1,
      ...numbers.map((number) => gained[number] ?? ""),
      nameOf(pad, out),
    ]),
    [t("pad.total"), ...numbers.map((number) => pad.totals[number]), ""],
  ]);
}
