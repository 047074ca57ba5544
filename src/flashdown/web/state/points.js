import { t } from "../text/text.js";

/** Keyboards for Arabic and Persian type digits of their own. @param {string} typed */
const tidy = (typed) =>
  typed
    .normalize("NFKC")
    .replace(/[\u0660-\u0669\u06f0-\u06f9]/g, (digit) => String(digit.charCodeAt(0) % 16))
    .replace(/\p{Cf}/gu, "")
    .trim();

/**
 * The points that someone typed, which may be a sum such as `20 + 7`.
 * @param {string} typed
 * @param {string} name Whose they are.
 * @param {number} most
 * @returns {number | string} Or what is wrong with them.
 */
export function readPoints(typed, name, most) {
  const text = tidy(typed);
  if (!text) return t("pad.missing", { name });
  if (/^[\d\s+]*\+$/.test(text)) return t("pad.open_sum", { name });
  if (!/^\+?\s*\d+(\s*\+\s*\d+)*$/.test(text))
    return t("pad.not_a_number", { name, typed: text.slice(0, 20) });
  const points = text.split("+").reduce((sum, part) => sum + Number(part), 0);
  return points > most ? t("pad.too_many", { name, count: most }) : points;
}

/**
 * The same for points that more will be added to, which may be none yet, or end in a plus.
 * @type {typeof readPoints}
 */
export const pointsSoFar = (typed, name, most) =>
  readPoints(tidy(typed).replace(/[\s+]+$/, "") || "0", name, most);

/** The text with one plus at its end, if it has anything to add to. @param {string} typed */
export const withPlus = (typed) => (/(^|\+)$/.test(tidy(typed)) ? typed : `${typed}+`);
