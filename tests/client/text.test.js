import "./english.js";
import assert from "node:assert/strict";
import { test } from "node:test";
import { tell } from "../../src/flashdown/web/text/phrases.js";
import { dateInWords, inSeconds, listOf, switchText, t } from "../../src/flashdown/web/text/text.js";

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

test("a key that English lacks too is a bug, and the error names it", () => {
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
    await switchText(language.split("-")[0]);
    assert.equal(inSeconds(348), `${written}\u00a0s`);
  }
});

test("a time is written even where the browser's language has a tag that Intl refuses", async (context) => {
  const { languages } = navigator;
  context.after(() => Object.assign(navigator, { languages }));
  navigator.languages = ["en-US@posix"];
  await switchText("en");
  assert.equal(inSeconds(350), "0.35\u00a0s");
});

/** Loads a catalogue as the server would send it. */
async function speak(context, tag, entries, direction = "ltr") {
  const served = { "keys.space_bar": "", "boot.direction": direction, ...entries };
  const { mock } = context.mock.method(globalThis, "fetch", async () => ({ ok: true, json: () => served }));
  await switchText(tag);
  mock.restore();
}

test("a count takes its language's form, but English's in an entry that is still English", async (context) => {
  await speak(context, "ru", {
    own: { one: "{count} карта", few: "{count} карты", other: "{count} карт" },
    "own.none": "нет карт",
    borrowed: { "=1": "a card", other: "{count} cards" },
  });
  const said = (key) => [0, 1, 2, 5, 21].map((count) => t(key, { count })).join(", ");
  assert.equal(said("own"), "нет карт, 1 карта, 2 карты, 5 карт, 21 карта");
  assert.equal(said("borrowed"), "0 cards, a card, 2 cards, 5 cards, 21 cards");
});

test("a name is isolated once, and only if it runs against the page", async (context) => {
  await speak(context, "en", { wins: "{names} 3" });
  assert.equal(t("wins", { names: "علي" }), "\u2068علي\u2069 3");
  assert.equal(t("wins", { names: listOf(["علي", "Ann"]) }), "\u2068علي\u2069 and Ann 3");
  await speak(context, "ar", { wins: "{names} 3" }, "rtl");
  assert.deepEqual([document.documentElement.lang, document.documentElement.dir], ["ar", "rtl"]);
  assert.equal(t("wins", { names: "Ann 2" }), "\u2068Ann 2\u2069 3");
  assert.equal(t("wins", { names: "علي" }), "علي 3");
});

test("times and dates have the digits that the cards have", async (context) => {
  navigator.languages = ["ar-EG"];
  await speak(context, "ar", { "race.seconds": "{time}" }, "rtl");
  assert.equal(inSeconds(350), "0.35");
  await speak(context, "fa", {}, "rtl");
  assert.match(dateInWords("2027-03-01T12:00", { day: "numeric" }), /^\d+$/);
});

test("a language that cannot be fetched changes nothing", async (context) => {
  await switchText("en");
  context.mock.method(globalThis, "fetch", () => Promise.reject(new TypeError("offline")));
  assert.equal(await switchText("de"), false);
  assert.deepEqual([document.documentElement.lang, listOf(["A", "B"])], ["en", "A and B"]);
});

test("of two languages chosen at once the last holds, though the first arrives later", async (context) => {
  const [{ fetch }, held] = [globalThis, []];
  context.mock.method(globalThis, "fetch", (url) => new Promise((go) => held.push(() => go(fetch(url)))));
  const [first, last] = [switchText("de"), switchText("fr")];
  held[1]();
  await last;
  held[0]();
  await first;
  assert.equal(document.documentElement.lang, "fr");
});
