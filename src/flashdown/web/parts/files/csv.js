// Saves rows as a file for a spreadsheet.

import { withoutDirectionMarks } from "../../text/direction.js";
import { saveFile } from "./files.js";

const UTF_8_MARK = "\ufeff"; // Without it, Excel garbles accents.
const MONTH = "jan|ene|feb|f[eé]v|m[aä]r|a[pbv]r|ma[iy]|ju[nli]|aug|ago|aoû|se[pt]|o[cku]t|nov|d[eéi][cz]";
/** What a spreadsheet would take for a formula, a number, a date or a truth value. */
const MISREAD = new RegExp(`^(\\P{L}|(${MONTH})\\p{L}*\\P{L}*\\d|(true|false)$)`, "iu");
/** A spreadsheet that expects another separator would begin a cell here. */
const FORMULA_WITHIN = /([,;\t\r\n][\s"]*)(?=[=+@-])/g;

/** An apostrophe tells a spreadsheet that what follows is text. @param {string} text */
function asText(text) {
  const marked = (MISREAD.test(text) ? "'" : "") + text.replace(FORMULA_WITHIN, "$1'");
  return `"${marked.replaceAll('"', '""')}"`;
}

/**
 * Strings stay text, and numbers are numbers.
 * @param {(string | number)[][]} rows
 * @param {string} [locale] The device's own, unless given.
 */
export function csvOf(rows, locale) {
  // Where the comma is the decimal mark, spreadsheets expect semicolons between cells.
  const [point, between] = (0.5).toLocaleString(locale).includes(",") ? [",", ";"] : [".", ","];
  const cell = (/** @type {string | number} */ value) =>
    typeof value === "number" ? String(value).replace(".", point) : asText(withoutDirectionMarks(value));
  return UTF_8_MARK + rows.map((row) => `${row.map(cell).join(between)}\r\n`).join("");
}

/** @type {(fileName: string, rows: (string | number)[][]) => void} */
export const saveCsv = (fileName, rows) => saveFile({ name: fileName, text: csvOf(rows) }, "text/csv");
