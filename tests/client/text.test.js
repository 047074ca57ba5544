import "./english.js";
import assert from "node:assert/strict";
import { test } from "node:test";
import { tell } from "../../src/flashdown/web/text/phrases.js";
import { inSeconds, listOf, loadText, t } from "../../src/flashdown/web/text/text.js";

const NAMES = ["Ann", "Bob", "Cy"];

test("an event is told to each reader in their own part", () => {
  const event = { type: "played", seat: 0, card: "wild", color: "red", target: 1 };
  assert.deepEqual(
    [0, 1, 2].map((reader) => tell(event, NAMES, reader)),
    [
      "You played Wild at Bob and chose red.",
      "Ann played Wild at you and chose red.",
      "Ann played Wild at Bob and chose red.",
    ],
  );
});

test("a 7 is told without its target, since the swap has a line of its own", () => {
  assert.equal(tell({ type: "played", seat: 0, card: "r7", target: 1 }, NAMES, null), "Ann played red 7.");
});

test("the count chooses an entry's form", () => {
  const drew = (count) => tell({ type: "took", cause: "choice", seat: 1, count }, NAMES, null);
  assert.doesNotMatch(drew(1), /cards/);
  assert.match(drew(3), /3 cards/);
});

test("a name that looks like a placeholder stays as it is", () => {
  assert.equal(t("prompt.turn_of", { seat: "{seat} $&" }), "{seat} $&'s turn");
});

test("a missing entry is an error that names it", () => {
  assert.throws(() => t("no.such"), /no entry no\.such/);
});

test("seconds are written as the reader writes numbers", async () => {
  for (const [language, written] of [
    ["de-DE", "0,35"],
    ["es-ES", "0,35"],
    ["es-MX", "0.35"],
    ["en", "0.35"],
  ]) {
    navigator.languages = [language];
    await loadText();
    assert.equal(inSeconds(348), `${written}\u00a0s`);
  }
});

test("the language is the chosen one, or else the first of the browser's that we have", async () => {
  for (const [chosen, languages, language, list] of [
    [undefined, ["pt-BR"], "pt", "A e B"],
    [undefined, ["ja-JP", "DE-at", "fr"], "de", "A und B"],
    ["fr", ["de"], "fr", "A et B"],
    ["constructor", ["es"], "es", "A y B"],
    [undefined, ["ja-JP"], "en", "A and B"],
  ]) {
    navigator.languages = languages;
    await loadText(chosen);
    assert.deepEqual([document.documentElement.lang, listOf(["A", "B"])], [language, list]);
  }
});

test("a time is written even where the browser's language has a tag that Intl refuses", async (context) => {
  const { languages } = navigator;
  context.after(() => Object.assign(navigator, { languages }));
  navigator.languages = ["en-US@posix"];
  await loadText("en");
  assert.equal(inSeconds(350), "0.35\u00a0s");
});
