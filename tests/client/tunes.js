// The notes of the client's sounds, by which a browser test knows what it hears.

import "./browser.js";
import { SOUNDS } from "../../src/flashdown/web/effects/sound.js";

export const tunes = (...names) =>
  Object.fromEntries(
    names.map((name) => [name, SOUNDS[name].map(({ wave = "sine", hz }) => `${wave} ${hz}`)]),
  );
