import assert from "node:assert/strict";
import { test } from "node:test";
import { setup } from "../../src/flashdown/web/connection/setup.js";
import {
  forgetToken,
  recall,
  recallToken,
  remember,
  rememberToken,
} from "../../src/flashdown/web/state/memory.js";
import { Storage } from "./browser.js";

test("each tab keeps its own seat, and a new tab gets the first", () => {
  const [first, second] = [new Storage(), new Storage()];
  const inTab = (tab, work) => {
    window.sessionStorage = tab;
    return work("CDFHJ");
  };
  inTab(first, (code) => rememberToken(code, "ann"));
  inTab(second, (code) => rememberToken(code, "bob"));
  assert.deepEqual(
    [first, second, new Storage()].map((tab) => inTab(tab, recallToken)),
    ["ann", "bob", "ann"],
  );
  inTab(second, (code) => forgetToken(code, "bob"));
  assert.deepEqual(
    [second, new Storage()].map((tab) => inTab(tab, recallToken)),
    [null, "ann"],
  );
});

test("what cannot be stored lasts as long as the page", () => {
  window.localStorage = new Storage();
  remember("name", "Ann");
  localStorage.setItem = () => {
    throw new Error("full");
  };
  remember("name", "Bob");
  assert.equal(recall("name"), "Bob");
});

test("a damaged value is no value", () => {
  window.localStorage = new Storage();
  localStorage.setItem("flashdown.pace", "{");
  assert.equal(recall("pace"), undefined);
});

test("an exported app shares a server's switches, but not its games", () => {
  window.localStorage = new Storage();
  remember("easy", true);
  remember("games", { CDFHJ: {} });
  setup.exported = {};
  assert.deepEqual([recall("easy"), recall("games")], [true, undefined]);
});
