// Stands in for the few globals that the client touches outside its screens. Import it before any of the client.

import { readFile } from "node:fs/promises";

const TEXT = new URL("../../src/flashdown/web/text/", import.meta.url);
const ignore = () => {};

export class Storage {
  #items = new Map();
  getItem = (key) => this.#items.get(key) ?? null;
  setItem = (key, value) => this.#items.set(key, value);
  removeItem = (key) => this.#items.delete(key);
}

class Element {
  lang = "en";
  dataset = {};
  style = { setProperty: ignore };
  textContent = "";
  getAttribute = ignore;
  setAttribute = ignore;
  removeAttribute = ignore;
  append = (child) => (this.textContent += child.textContent ?? child);
}

const globals = {
  window: globalThis,
  navigator: { language: "en-GB", languages: ["en-GB"], userAgent: "" },
  document: {
    documentElement: new Element(),
    createElement: () => new Element(),
    createElementNS: () => new Element(),
  },
  localStorage: new Storage(),
  sessionStorage: new Storage(),
  addEventListener: ignore,
  matchMedia: () => ({ matches: false }),
  fetch: async (url) => {
    const text = await readFile(new URL(String(url).split("/").at(-1), TEXT), "utf8");
    return { ok: true, status: 200, json: () => JSON.parse(text) };
  },
};
// Newer versions of Node have some of their own, which cannot be assigned to.
for (const [name, value] of Object.entries(globals))
  Object.defineProperty(globalThis, name, { value, writable: true });
