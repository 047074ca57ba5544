// A unit's score pad. It shows either the totals, or the form for one round.

import { COLORS } from "../connection/notation.js";
import { setup } from "../connection/setup.js";
import { confetti } from "../effects/motion.js";
import { play } from "../effects/sound.js";
import { withValues } from "../state/settings.js";
import { nameOf } from "../state/unit-looks.js";
import { listOf, t } from "../text/text.js";
import { confirmAt } from "./confirm.js";
import { button, h, set, setText, slot } from "./dom.js";
import { icon, shapeIcon } from "./glyphs.js";
import { leaf } from "./leaf.js";
import { optionField } from "./option-field.js";
import { segments } from "./segments.js";
import { padRounds, standings } from "./standings.js";
import { numberBadge, tallyForm } from "./tally-form.js";

/** @import { Edition, Message, UnitScene, Value } from "../connection/wire.js" */
/** @import { Session } from "../state/session.js" */

/**
 * @param {Session} session
 * @param {Edition} edition
 * @param {AbortSignal} until
 */
export function scorePad(session, edition, until) {
  /** @type {ReturnType<typeof tallyForm> | null} */
  let form = null;
  /** @type {((scene: UnitScene) => boolean) | null} The form stays until the server has what it sent. */
  let isSaved = null;
  /** @type {string | null} */
  let crowned = null;
  const scene = () => /** @type {UnitScene} */ (session.unit?.scene);

  /** @type {(label: string, question: string, message: () => Message) => HTMLButtonElement} */
  function confirmed(label, question, message) {
    const agree = () => session.send(message()) && showTotals();
    const el = button({ class: "button small" }, () => confirmAt(el, t(question), t(label), agree), t(label));
    return el;
  }
  /** @param {number} place */
  const untally = (place) => ({ type: "untally", place, rounds: scene().pad.rows.length });

  /** @param {number} place */
  function edit(place) {
    const { pad } = scene();
    const others = [button({ class: "button small" }, showTotals, t("confirm.no"))];
    if (pad.rows[place]) others.push(confirmed("pad.delete", "pad.delete.sure", () => untally(place)));
    /** @param {import("./tally-form.js").Tally} tally */
    function save({ out, left }) {
      if (!session.send({ type: "tally", place, out, left })) return;
      isSaved = ({ pad: { rows } }) =>
        JSON.stringify([rows[place]?.out, rows[place]?.left]) === JSON.stringify([out, left]);
      update(scene());
    }
    form = tallyForm(edition, pad, place, save, others);
    body.replaceChildren(form.el);
    form.el.querySelector("h3")?.focus();
  }

  function dropForm() {
    form = isSaved = null;
    body.replaceChildren(totals);
  }

  function showTotals() {
    dropForm();
    made.el.scrollTo(0, 0);
    made.el.querySelector("button")?.focus();
  }

  /** @param {Record<string, Value>} values */
  const configure = (values) =>
    session.send({ type: "configure", settings: withValues(scene().settings, values) });
  const [target, scoring] = ["target", "scoring"].map(
    (name) =>
      /** @type {import("../connection/wire.js").Option} */ (
        setup.forms[edition].rules.find((each) => each.name === name)
      ),
  );
  const ways = (scoring.choices ?? []).map((value) => ({ value, label: t(`option.scoring.${value}`) }));
  const way = segments(t("option.scoring"), ways, (value) => configure({ scoring: value }));
  const goal = optionField(target, (value) => configure({ target: value }));

  const [winner, problem] = [
    h("div", { class: "headline", role: "status" }),
    h("p", { class: "problem", role: "alert" }),
  ];
  const showWinner = slot(winner);
  const parts = [standings(session), padRounds(edit)];
  const enter = () => edit(scene().pad.rows.length);
  const adder = button({ class: "button big" }, enter, icon("plus"), t("pad.enter"));
  const back = button({ class: "button big" }, () => made.close(), t("pad.back"));
  const undo = confirmed("pad.undo", "pad.delete.sure", () => untally(scene().pad.rows.length - 1));
  const rematch = confirmed("menu.reset", "menu.reset.sure", () => ({ type: "rematch" }));
  const totals = h(
    "div",
    { class: "stack" },
    winner,
    ...parts.map((part) => part.el),
    h("div", { class: "menu-actions" }, undo, rematch),
    h(
      "section",
      { class: "panel fields" },
      way.el,
      h("p", { class: "note" }, t("option.scoring.note")),
      goal.el,
    ),
    h("div", { class: "action-bar" }, problem, h("div", {}, adder, back)),
  );
  const body = h("div", { class: "pad-body" }, totals);
  const made = leaf(t("pad.title"), body);
  // A form that outlived its page could be taken for the next round's, and overwrite its own.
  made.el.addEventListener("close", () => made.el.open || dropForm());
  const complain = (/** @type {string} */ words) => (form ? form.complain(words) : setText(problem, words));
  session.told.listen(complain, until);

  /** @param {UnitScene} now */
  function update(now) {
    const { pad, settings } = now;
    if (isSaved?.(now)) showTotals();
    setText(problem, "");
    for (const part of parts) part.update(now);
    way.update(settings.rules.scoring);
    goal.show(settings, false);
    undo.hidden = rematch.hidden = !pad.rows.length;
    adder.hidden = pad.players.length < setup.fewestPlayers;
    set(back, { "data-due": edition === "flash" });
    set(adder, { "data-due": edition !== "flash" });
    const names = listOf(pad.winners.map((number) => nameOf(pad, number)));
    winner.hidden = !names;
    showWinner(names, () => [
      h("div", { class: "podium" }, icon("crown"), ...pad.winners.map(numberBadge)),
      h("h3", {}, names && t("sheet.wins", { names, count: pad.winners.length })),
    ]);
    if (names && crowned === "") {
      play("win");
      confetti((piece) => shapeIcon(COLORS[piece % COLORS.length]));
    }
    crowned = names;
  }

  return {
    el: made.el,
    open: made.open,
    enterRound() {
      made.open();
      enter();
    },
    update,
  };
}
