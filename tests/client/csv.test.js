import "./browser.js";
import assert from "node:assert/strict";
import { test } from "node:test";
import { csvOf } from "../../src/flashdown/web/parts/files/csv.js";

test("a spreadsheet is given no formula, date or number for a name", () => {
  for (const name of ["1/2", "007", "=1+1", "+49", "-x", "@a", "May 2", "true"])
    assert.equal(csvOf([[name]], "en"), `\ufeff"'${name}"\r\n`);
});

test("separators follow the device's decimal mark, and no cell begins inside a name", () => {
  const rows = [["May", 'a"b', "a,=1", -2.5], ["Zoë"]];
  assert.equal(csvOf(rows, "de"), `\ufeff"May";"a""b";"a,'=1";-2,5\r\n"Zoë"\r\n`);
  assert.equal(csvOf(rows, "en"), `\ufeff"May","a""b","a,'=1",-2.5\r\n"Zoë"\r\n`);
});

test("words that a right-to-left page has borrowed from English lose their invisible marks", () => {
  assert.equal(csvOf([["\u2066Player 2\u2069"]], "en"), `\ufeff"Player 2"\r\n`);
});
