// Enters one round on the score pad: who played, who went out, and the points left in each other hand.

import { setup } from "../../connection/setup.js";
import { nameOf } from "../../state/lineup.js";
import { t } from "../../text/text.js";
import { icon } from "../art/glyphs.js";
import { confirmAt } from "../common/confirm.js";
import { button, h, set, setText } from "../common/dom.js";
import { segments } from "../options/segments.js";
import { badge } from "../people/avatar.js";
import { cardKeypad, handRow } from "./hand-row.js";

/** @import { Pad, Settings } from "../../connection/wire.js" */
/** @import { Draft } from "../../state/pad-drafts.js" */
/** @typedef {{out: number, left: Record<number, number | null>}} Tally Null for a hand that nobody counted. */

/** Whose cards do not count, since their partner went out. @type {(out: number, pad: Pad, scoring: unknown) => number[]} */
export const unscoredPartners = (out, { sides }, scoring) =>
  sides
    .flatMap((side) => (scoring === "winner" && side.includes(out) ? side : []))
    .filter((each) => each !== out);

/**
 * @param {Settings["rules"]} rules
 * @param {Pad} pad
 * @param {number} place Of the round: an earlier one, or the next.
 * @param {Draft | undefined} kept What was entered when the form was last open.
 * @param {{changed(draft: Draft): void, saved(tally: Tally): void}} listener
 * @param {HTMLElement[]} otherButtons
 */
export function tallyForm({ edition, scoring }, pad, place, kept, listener, otherButtons) {
  const worth = setup.editions[edition].unit ?? { points: [], deck: 0 };
  const before = pad.rows[place];
  const draft = kept ?? { out: before?.out ?? 0, hands: {}, played: {} };
  /** @param {number} number */
  const played = (number) =>
    draft.played[number] ?? (before ? number in before.gained : pad.players.includes(number));
  const numbers = Object.keys({ ...pad.totals, ...draft.played }).map(Number);

  const problem = h("p", { class: "problem", role: "alert" });
  const complain = (/** @type {string} */ words) => setText(problem, words);
  /** Whoever has something entered stays in the round, even if they leave the pad. @type {(number: number, plays?: boolean) => void} */
  function changed(number, plays = true) {
    draft.played[number] = plays;
    if (!plays && draft.out === number) draft.out = 0;
    complain("");
    listener.changed(draft);
  }

  const rows = numbers.map((number) => {
    const hand = draft.hands[number] ?? { typed: String(before?.left[number] ?? ""), cards: [] };
    return handRow(number, nameOf(pad, number), badge(pad, number), worth, hand, (entered) => {
      draft.hands[number] = entered;
      changed(number);
    });
  });
  const spared = () => unscoredPartners(draft.out, pad, scoring).filter(played);
  const holders = () =>
    rows.filter(({ number }) => played(number) && ![draft.out, ...spared()].includes(number));
  let chosen = rows[0];

  const keypad = cardKeypad(worth, (symbol) => complain(chosen.add(symbol)));
  function askToLeaveOut() {
    const row = chosen;
    const question = t("pad.leave_out.sure", { name: row.name });
    confirmAt(leaveOut, question, t("roster.remove_yes"), () => setPlayed(row, false));
  }
  const leaveOut = button({ class: "button small" }, askToLeaveOut);
  const keypadPlace = h("li", {}, keypad, leaveOut); // Under the chosen row, so that both are in view.

  /** @param {typeof chosen} row */
  function choose(row) {
    if (row !== chosen || !keypad.isConnected) row.el.after(keypadPlace);
    chosen = row;
    for (const each of rows) set(each.el, { "data-chosen": each === row });
    set(keypad, { "aria-label": t("pad.cards_of", { name: row.name }) });
    setText(leaveOut, t("pad.leave_out", { name: row.name }));
  }
  for (const row of rows) {
    // On click and not pointerdown, or the keypad would move another row under the finger.
    row.el.addEventListener("click", () => {
      choose(row);
      if (row.input !== document.activeElement) keypad.scrollIntoView({ block: "nearest" });
    });
    row.input.addEventListener("input", () => choose(row));
  }

  /** @type {(row: typeof chosen, plays: boolean) => void} */
  function setPlayed(row, plays) {
    changed(row.number, plays);
    arrange(plays ? row : undefined);
    (draft.out ? chosen.el.querySelector("button") : heading)?.focus();
  }
  const adders = rows.map((row) =>
    button(
      { class: "button small" },
      () => setPlayed(row, true),
      icon("plus"),
      t("pad.played_too", { name: row.name }),
    ),
  );

  const choices = rows.map(({ number, name }) => ({ value: String(number), label: name }));
  const who = segments(t("pad.who"), choices, (value) => {
    draft.out = Number(value);
    changed(draft.out);
    arrange();
    keypad.scrollIntoView({ block: "nearest" });
  });
  const labels = [...who.el.querySelectorAll("label")];
  for (const [index, label] of labels.entries()) label.prepend(badge(pad, numbers[index]));

  const heading = h("h3", { tabindex: -1 }, t("pad.round", { count: place + 1 }));
  const hands = h(
    "section",
    { class: "panel hands-left" },
    h("h2", {}, t("pad.left")),
    h("p", { class: "note" }, t("pad.left.note")),
    h("ul", {}, ...rows.map((row) => row.el)),
  );
  const save = h("button", { class: "button primary big" }, t("pad.save"));

  /** Rows are only hidden, so their points are still there if a choice is changed back. @param {typeof chosen} [next] */
  function arrange(next) {
    const holding = holders();
    for (const [index, row] of rows.entries()) {
      row.el.hidden = !holding.includes(row);
      labels[index].hidden = !played(row.number);
      adders[index].hidden = played(row.number);
    }
    who.update(String(draft.out));
    hands.hidden = save.hidden = !draft.out;
    leaveOut.hidden = holding.length < setup.fewestPlayers;
    choose(next ?? holding[0] ?? chosen);
  }
  arrange();

  const el = h(
    "form",
    { class: "stack tally", novalidate: true },
    heading,
    kept && h("p", { class: "note" }, t("pad.unsaved.note")),
    h("div", { class: "panel" }, who.el),
    hands,
    h("div", { class: "menu-actions missed" }, ...adders),
    h("div", { class: "action-bar" }, problem, h("div", {}, ...otherButtons, save)),
  );
  el.addEventListener("submit", (event) => {
    event.preventDefault();
    if (!draft.out) return;
    const read = holders().map((row) => ({ row, points: row.read() }));
    const wrong = read.find(({ points }) => typeof points === "string");
    complain(String(wrong?.points ?? ""));
    if (wrong) {
      choose(wrong.row);
      return wrong.row.input.focus();
    }
    /** @type {Tally["left"]} */
    const left = Object.fromEntries(read.map(({ row, points }) => [row.number, Number(points)]));
    for (const number of spared()) left[number] = before?.left[number] ?? null;
    listener.saved({ out: draft.out, left });
  });
  return { el, complain };
}
