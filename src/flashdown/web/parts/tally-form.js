// Enters one round on the score pad: who went out, and the points left in each other hand.

import { setup } from "../connection/setup.js";
import { readPoints } from "../state/points.js";
import { nameOf } from "../state/unit-looks.js";
import { t } from "../text/text.js";
import { cardFace } from "./card.js";
import { button, h, set, setText } from "./dom.js";
import { segments } from "./segments.js";

/** @import { Edition, Pad } from "../connection/wire.js" */
/** @typedef {{out: number, left: Record<number, number>}} Tally */

const SUITS = "rygb";

/** @param {number} number */
export const numberBadge = (number) =>
  h("span", { class: "avatar badge", "data-number": number, "data-drawn": number, "aria-hidden": "true" });

/** @type {(symbol: string) => string} */
const symbolName = (symbol) => (/^\d$/.test(symbol) ? symbol : t(`symbol.${symbol}`));

/** @type {(symbol: string, place: number) => SVGElement} */
const faceOf = (symbol, place) =>
  cardFace(/^wild/.test(symbol) ? symbol : `${SUITS[place % 4]}${symbol.length > 1 ? "-" : ""}${symbol}`);

/**
 * @param {Edition} edition
 * @param {Pad} pad
 * @param {number} place Of the round: an earlier one, or the next.
 * @param {(tally: Tally) => void} onSave
 * @param {HTMLElement[]} otherButtons
 */
export function tallyForm(edition, pad, place, onSave, otherButtons) {
  const { points: values, deck } = setup.units[/** @type {"flash" | "showdown"} */ (edition)];
  const before = pad.rows[place];
  const numbers = before ? Object.keys(before.gained).map(Number) : pad.players;
  let out = before?.out ?? 0;
  const problem = h("p", { class: "problem", role: "alert" });
  const rows = numbers.map((number) => handRow(number, nameOf(pad, number), before?.left[number], deck));
  let chosen = rows[0];

  const keys = values.map(([symbol, points], index) =>
    button(
      { "aria-label": symbolName(symbol) },
      () => chosen.add(symbol, index, points),
      faceOf(symbol, index),
    ),
  );
  const keypad = h("div", { class: "keypad", role: "group" }, ...keys);
  const keypadPlace = h("li", {}, keypad); // Under the chosen row, so that both are in view.

  /** @param {typeof chosen} row */
  function choose(row) {
    if (row !== chosen || !keypad.isConnected) row.el.after(keypadPlace);
    chosen = row;
    for (const each of rows) set(each.el, { "data-chosen": each === row });
    set(keypad, { "aria-label": t("pad.cards_of", { name: row.name }) });
  }
  for (const row of rows) {
    // Not as a finger lands, or the keypad would move another row under it.
    row.el.addEventListener("click", () => {
      choose(row);
      keypad.scrollIntoView({ block: "nearest" });
    });
    row.input.addEventListener("input", () => choose(row));
  }

  const hands = h(
    "section",
    { class: "panel hands-left" },
    h("h2", {}, t("pad.left")),
    h("p", { class: "note" }, t("pad.left.note")),
    h("ul", {}, ...rows.map((row) => row.el)),
  );
  const save = h("button", { class: "button primary big" }, t("pad.save"));
  /** @param {number} number */
  function wentOut(number) {
    out = number;
    for (const row of rows) row.el.hidden = row.number === out;
    hands.hidden = save.hidden = !out;
    choose(rows.find((row) => row.number !== out) ?? chosen);
  }
  const choices = rows.map(({ number, name }) => ({ value: String(number), label: name }));
  const who = segments(t("pad.who"), choices, (value) => {
    wentOut(Number(value));
    keypad.scrollIntoView({ block: "nearest" });
  });
  who.el.querySelectorAll("label").forEach((label, place) => {
    label.prepend(numberBadge(numbers[place]));
  });
  who.update(String(out));
  wentOut(out);

  const el = h(
    "form",
    { class: "stack tally", novalidate: true },
    h("h3", { tabindex: -1 }, t("pad.round", { count: place + 1 })),
    h("div", { class: "panel" }, who.el),
    hands,
    h("div", { class: "action-bar" }, problem, h("div", {}, ...otherButtons, save)),
  );
  el.addEventListener("input", () => setText(problem, ""));
  keypad.addEventListener("click", () => setText(problem, ""));
  el.addEventListener("submit", (event) => {
    event.preventDefault();
    const read = rows.filter((row) => row.number !== out).map((row) => ({ row, points: row.read() }));
    const wrong = read.find(({ points }) => typeof points === "string");
    setText(problem, wrong?.points ?? "");
    if (wrong) {
      choose(wrong.row);
      wrong.row.input.focus();
    } else
      onSave({ out, left: Object.fromEntries(read.map(({ row, points }) => [row.number, Number(points)])) });
  });
  return { el, complain: (/** @type {string} */ words) => setText(problem, words) };
}

/**
 * Its field holds the points. A tapped card adds to them, and can be tapped again to take it back.
 * @param {number} number
 * @param {string} name
 * @param {number | undefined} points
 * @param {number} most
 */
function handRow(number, name, points, most) {
  const input = h("input", {
    value: points,
    inputmode: "numeric",
    autocomplete: "off",
    "aria-label": t("pad.points_of", { name }),
  });
  const tapped = h("span", { class: "tapped" });
  input.addEventListener("input", () => {
    tapped.replaceChildren();
    set(input, { "aria-invalid": null });
  });
  /** @param {number} change */
  function shift(change) {
    const soFar = readPoints(input.value, name, Number.POSITIVE_INFINITY);
    const total = (typeof soFar === "number" ? soFar : 0) + change;
    input.value = total || tapped.childElementCount ? String(total) : "";
    set(input, { "aria-invalid": null });
  }
  const who = h("button", { type: "button", class: "whose" }, numberBadge(number), h("b", {}, name));
  return {
    el: h("li", {}, who, input, tapped),
    number,
    name,
    input,
    /** @type {(symbol: string, index: number, value: number) => void} */
    add(symbol, index, value) {
      const takeBack = () => {
        card.remove();
        shift(-value);
      };
      const label = t("pad.take_back", { card: symbolName(symbol) });
      const card = button({ "aria-label": label }, takeBack, faceOf(symbol, index));
      tapped.append(card);
      shift(value);
    },
    read() {
      const read = readPoints(input.value, name, most);
      set(input, { "aria-invalid": typeof read === "string" && "true" });
      return read;
    },
  };
}
