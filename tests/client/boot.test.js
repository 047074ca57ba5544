import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { runInNewContext } from "node:vm";

const BOOT = readFileSync(new URL("../../src/flashdown/web/boot.js", import.meta.url), "utf8");
const OFFERED = ["ar", "de", "en", "pt", "zh-Hans"];
const newAdvice = () => ({ children: [{}, {}], classList: { remove() {} } });

/** The page's `lang` and `dir`, after `boot.js` has run as far as it does in a browser that is too old. */
function boot(languages, { stored, offered = OFFERED, worded = {}, advice = newAdvice(), ...globals } = {}) {
  const words = offered.map((tag) => [
    tag,
    { "boot.direction": tag === "ar" ? "rtl" : "ltr", ...worded[tag] },
  ]);
  const document = {
    documentElement: {},
    currentScript: { getAttribute: () => JSON.stringify(Object.fromEntries(words)) },
    querySelector: () => ({ querySelector: () => advice, appendChild() {} }),
  };
  const window = { localStorage: { getItem: () => JSON.stringify(stored) } };
  runInNewContext(BOOT, { document, window, navigator: { languages }, ...globals });
  return document.documentElement;
}

test("the language is the first of the browser's that we have, and sets the direction", () => {
  assert.deepEqual(boot(["fi-FI", "DE-at", "pt"]), { lang: "de", dir: "ltr" });
  assert.deepEqual(boot(["ar-EG"]), { lang: "ar", dir: "rtl" });
  assert.deepEqual(boot(["fi"]), { lang: "en", dir: "ltr" });
});

test("a stored choice comes first, if it is still offered", () => {
  const chosen = (stored) => boot(["de"], { stored, offered: ["de", "en", "pt-BR", "pt"] }).lang;
  assert.deepEqual(["pt", "pt-BR", "fi", "constructor", 7].map(chosen), ["pt", "pt-BR", "de", "de", "de"]);
});

test("a region or a script gets its own catalogue if there is one, and otherwise its language's", () => {
  const tags = ["pt-BR", "pt-PT", "zh", "zh-CN", "zh-SG", "zh-TW", "zh-Hant-HK"];
  const chosen = (offered) => tags.map((tag) => boot([tag], { offered }).lang).join(" ");
  assert.equal(chosen(OFFERED), "pt pt zh-Hans zh-Hans zh-Hans zh-Hans zh-Hans");
  assert.equal(chosen(["pt-BR", "zh-Hant", ...OFFERED]), "pt-BR pt zh-Hans zh-Hans zh-Hans zh-Hant zh-Hant");
});

test("advice is in the language that the page has words for, if that is not the chosen one", () => {
  const advice = newAdvice();
  const page = boot(["de"], { stored: "ar", advice, worded: { de: { "boot.too_old": "Zu alt" } } });
  assert.deepEqual([page.lang, advice.lang, advice.dir], ["ar", "de", "ltr"]);
  assert.equal(advice.children[0].textContent, "Zu alt");
});

test("odd tags, and a browser with no Intl.Locale, still get a language", () => {
  assert.equal(boot(["", "*", "C", "de_DE.UTF-8@euro"]).lang, "de");
  assert.equal(boot(["zh-CN"], { Intl: {} }).lang, "zh-Hans");
});
