// What an edition, a card or an event still lacks in the client. `test_conformance.py` brings the engine's facts.

import "./english.js";
import { readCard } from "../../src/flashdown/web/connection/notation.js";
import { EDITIONS } from "../../src/flashdown/web/editions/index.js";
import { soundOf } from "../../src/flashdown/web/effects/soundtrack.js";
import { isDrawn } from "../../src/flashdown/web/parts/art/card.js";
import { STROKES } from "../../src/flashdown/web/parts/art/glyphs.js";
import { tell } from "../../src/flashdown/web/text/phrases.js";
import { hasText } from "../../src/flashdown/web/text/text.js";

export const exportsOf = async (url) => Object.keys(await import(url));

export function ofEdition(name, { unit, lesson, examples }, cards) {
  const own = EDITIONS[name];
  if (!own?.centrepiece) return ["its line in editions/index.js"];
  const named = cards.map(readCard).filter(({ symbol }) => symbol.length > 1);
  const words = [
    `edition.${name}`,
    `edition.${name}.short`,
    `edition.${name}.about`,
    `rules.turn_${name}`,
    ...named.flatMap(({ symbol }) => [`symbol.${symbol}`, `rules.${symbol}`]),
    ...named.filter(({ color }) => color).map(({ symbol }) => `a.${symbol}`),
    ...(lesson ? [`lesson.done_${name}`] : []),
    ...(unit ? [`unit.${name}`, `unit.${name}.about`, `guide.packs_${name}`] : []),
    ...(unit ? [1, 2, 3, 4].map((step) => `guide.${name}_${step}`) : []),
    ...(own.substitutes ?? []).map(({ words }) => words),
    ...(own.scenes ?? []).map(({ caption }) => caption),
  ];
  return [
    ...new Set([
      ...(STROKES[own.emblem] ? [] : ["an emblem"]),
      ...(own.scenes?.length === 3 ? [] : ["three scenes"]),
      ...[...cards, ...examples].filter((card) => !isDrawn(card)).map((card) => `a face for ${card}`),
      ...words.filter((key) => !hasText(key)).map((key) => `the words ${key}`),
    ]),
  ];
}

export function ofEvents(events, untold) {
  const editions = Object.values(EDITIONS);
  return events.flatMap((event) => {
    const name = [event.type, event.cause].filter(Boolean).join(".");
    const heard = editions.some(({ sounds = {} }) => soundOf(event, sounds, false) !== undefined);
    const told = untold.includes(name) || tell(event, ["Ann"], null);
    return [!heard && `a sound for ${name}`, !told && `words for ${name}`].filter(Boolean);
  });
}
