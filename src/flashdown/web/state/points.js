import { t } from "../text/text.js";

/**
 * The points that someone typed, which may be a sum such as `20 + 7`.
 * @param {string} typed
 * @param {string} name Whose they are.
 * @param {number} most
 * @returns {number | string} Or what is wrong with them.
 */
export function readPoints(typed, name, most) {
  const text = typed
    .normalize("NFKC")
    .replace(/\p{Cf}/gu, "")
    .trim();
  if (!text) return t("pad.missing", { name });
  if (!/^\+?\s*\d+(\s*\+\s*\d+)*$/.test(text))
    return t("pad.not_a_number", { name, typed: text.slice(0, 20) });
  const points = text.split("+").reduce((sum, part) => sum + Number(part), 0);
  return points > most ? t("pad.too_many", { name, count: most }) : points;
}
