// Saves text as a file, and reads one that the player picks.

import { today } from "../../state/daily.js";
import { button, h } from "../common/dom.js";

const KEPT_FOR = 60_000; // Safari reads the file only after the user confirms the download.

/** @param {{name: string, text: string | Blob}} file */
export function saveFile({ name, text }, type = "application/json") {
  const href = URL.createObjectURL(new Blob([text], { type }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEPT_FOR);
}

/** The browser replaces any characters that a file name cannot have. @type {(title: string, ending: string) => string} */
export const datedFileName = (title, ending) => `${title} ${today()}.${ending}`;

/** @type {(style: string, onFile: (file: File) => void, ...children: import("../common/dom.js").Child[]) => HTMLElement[]} */
export function fileButton(style, onFile, ...children) {
  const input = h("input", { type: "file", hidden: true });
  input.addEventListener("change", () => {
    const file = input.files?.[0];
    input.value = ""; // So that the same one can be picked again.
    if (file) onFile(file);
  });
  return [button({ class: style }, () => input.click(), ...children), input];
}
