// A unit's score pad. It shows either the totals, or the form for one round.

import { COLORS } from "../../connection/notation.js";
import { joinsByButtons, setup } from "../../connection/setup.js";
import { confetti } from "../../effects/motion.js";
import { play } from "../../effects/sound.js";
import { nameOf } from "../../state/lineup.js";
import { padDrafts, roundFingerprint } from "../../state/pad-drafts.js";
import { padEdits } from "../../state/pad-edits.js";
import { listOf, t } from "../../text/text.js";
import { icon, shapeIcon } from "../art/glyphs.js";
import { confirmAt } from "../common/confirm.js";
import { dialog } from "../common/dialog.js";
import { button, h, set, setText, slot } from "../common/dom.js";
import { saveCsv } from "../files/csv.js";
import { optionField } from "../options/option-field.js";
import { segments } from "../options/segments.js";
import { badge } from "../people/avatar.js";
import { padRounds, standings } from "./standings.js";
import { tallyForm } from "./tally-form.js";

/** @import { Edition, Message, Option, UnitScene } from "../../connection/wire.js" */
/** @import { UnitSession } from "../../state/session.js" */

/**
 * @param {UnitSession} session
 * @param {Edition} edition
 * @param {AbortSignal} until
 */
export function scorePad(session, edition, until) {
  /** @type {(ReturnType<typeof tallyForm> & {place: number, mark: string}) | null} */
  let form = null;
  /** @type {string | null} */
  let shownWinners = null;
  let wasOffline = false;
  const [drafts, edits] = [padDrafts(session.code), padEdits(session, until)];
  const scene = () => edits.over(/** @type {UnitScene} */ (session.unit?.scene));

  /**
   * A button that takes rounds off the pad, once it is confirmed. That discards all drafts.
   * @type {(label: string, question: string, message: () => Message, style?: string) => HTMLButtonElement}
   */
  function removeRoundsButton(label, question, message, style = "small") {
    function ask() {
      const unsaved = drafts.places(scene().pad).some((place) => place !== form?.place);
      const words = unsaved ? `${t(question)} ${t("pad.unsaved.goes")}` : t(question);
      confirmAt(el, words, t(label), () => session.send(message()) && showTotals());
    }
    const el = button({ class: `button ${style}` }, ask, t(label));
    return el;
  }
  /** @type {(place: number) => Message} */
  const removeRound = (place) => ({ type: "removeround", place, rounds: scene().pad.rows.length });

  /** @param {number} place */
  function edit(place) {
    const { pad, settings } = scene();
    const [before, kept] = [pad.rows[place], drafts.at(pad, place)];
    const leave = button(
      { class: "button small" },
      () =>
        drafts.at(pad, place)
          ? confirmAt(leave, t("pad.discard.sure"), t("pad.discard"), finish)
          : showTotals(),
      t(kept ? "pad.discard" : "confirm.no"),
    );
    const others = before
      ? [leave, removeRoundsButton("pad.delete", "pad.delete.sure", () => removeRound(place))]
      : [leave];
    /** @param {import("../../state/pad-drafts.js").Draft} draft */
    function changed(draft) {
      drafts.keep(pad, place, draft);
      setText(leave, t("pad.discard"));
    }
    /** The form stays until the server has the round. @param {import("./tally-form.js").Tally} tally */
    function saved({ out, left }) {
      if (JSON.stringify([out, left]) === JSON.stringify([before?.out, before?.left])) finish();
      else session.send({ type: "enterround", place, out, left });
    }
    const shown = tallyForm(settings.rules, pad, place, kept, { changed, saved }, others);
    form = { ...shown, place, mark: roundFingerprint(pad, place) };
    body.replaceChildren(form.el);
    form.el.querySelector("h3")?.focus();
  }

  /** The form's round is saved or given up, so its draft goes. */
  function finish() {
    if (form) drafts.keep(scene().pad, form.place);
    showTotals();
  }

  function dropForm() {
    form = null;
    body.replaceChildren(totals);
    update();
  }

  function showTotals() {
    dropForm();
    made.el.scrollTo(0, 0);
    made.el.querySelector("button")?.focus();
  }

  const [target, scoring, partners] = ["target", "scoring", "partners"].map(
    (name) => /** @type {Option} */ (setup.forms[edition].rules.find((each) => each.name === name)),
  );
  const ways = (scoring.choices ?? []).map((value) => ({ value, label: t(`option.scoring.${value}`) }));
  const way = segments(t("option.scoring"), ways, (value) => edits.configure({ scoring: value }));
  const goal = optionField(target, (value) => edits.configure({ target: value }));
  const inPairs = optionField(partners, (value) => edits.configure({ partners: value }), "pad.pairs");

  const [winner, problem] = [
    h("div", { class: "headline", role: "status" }),
    h("p", { class: "problem", role: "alert" }),
  ];
  const showWinner = slot(winner);
  const players = standings(session, edition, edits);
  const parts = [players, padRounds(edit, drafts.places)];
  const enter = () => edit(scene().pad.rows.length);
  const adding = h("span");
  const adder = button({ class: "button big" }, enter, icon("plus"), adding);
  const back = button({ class: "button big" }, () => made.close(), t("pad.back"));
  const undo = removeRoundsButton("pad.undo", "pad.delete.sure", () =>
    removeRound(scene().pad.rows.length - 1),
  );
  const [restart, rematch] = ["small", "big primary"].map((style) =>
    removeRoundsButton("menu.reset", "menu.reset.sure", () => ({ type: "rematch" }), style),
  );
  const download = button({ class: "button small" }, () => downloadScores(scene()), t("pad.download"));
  const totals = h(
    "div",
    { class: "stack" },
    winner,
    ...parts.map((part) => part.el),
    h("div", { class: "menu-actions" }, undo, restart, download),
    h(
      "section",
      { class: "panel fields" },
      way.el,
      h("p", { class: "note" }, t("option.scoring.note")),
      goal.el,
      inPairs.el,
    ),
    h("div", { class: "action-bar" }, problem, h("div", {}, rematch, adder, back)),
  );
  const body = h("div", { class: "pad-body" }, totals);
  const offline = h("p", { class: "note", hidden: true }, t("pad.kept"));
  const made = dialog(t("pad.title"), offline, body);
  // Drop the form on closing, or it could later be mistaken for the next round's and overwrite this one.
  made.el.addEventListener("close", () => {
    if (made.el.open) return;
    dropForm();
    players.showHelp(false);
  });
  const complain = (/** @type {string} */ words) => (form ? form.complain(words) : setText(problem, words));
  session.notices.told.listen(complain, until);

  function update() {
    const now = scene();
    const { pad, settings } = now;
    const won = pad.winners.length > 0;
    if (form && form.mark !== roundFingerprint(pad, form.place)) return finish();
    if (won && form?.place === pad.rows.length) return showTotals();
    setText(problem, "");
    if (wasOffline && !session.offline) complain("");
    wasOffline = session.offline;
    offline.hidden = !session.offline;
    for (const part of parts) part.update(now);
    way.update(settings.rules.scoring);
    for (const field of [goal, inPairs]) field.show(settings, false);
    undo.hidden = download.hidden = !pad.rows.length;
    restart.hidden = undo.hidden || won;
    rematch.hidden = !won;
    const begun = drafts.places(pad).includes(pad.rows.length);
    adder.hidden = won || (!begun && pad.players.length < setup.fewestPlayers);
    setText(adding, begun ? t("pad.finish", { count: pad.rows.length + 1 }) : t("pad.enter"));
    set(adder, { "data-due": begun || !joinsByButtons(edition) });
    set(back, { "data-due": !won && !begun && joinsByButtons(edition) });
    const names = listOf(pad.winners.map((number) => nameOf(pad, number)));
    const isPair = pad.sides.some((side) => side[1] && `${side}` === `${pad.winners}`);
    winner.hidden = !names;
    showWinner(names, () => [
      h("div", { class: "podium" }, icon("crown"), ...pad.winners.map((number) => badge(pad, number))),
      h(
        "h3",
        {},
        names && t(isPair ? "sheet.wins.pair" : "sheet.wins", { names, count: pad.winners.length }),
      ),
      h("p", { class: "note" }, t("pad.play_on")),
    ]);
    if (names && shownWinners === "") {
      play("win");
      confetti((piece) => shapeIcon(COLORS[piece % COLORS.length]));
    }
    shownWinners = names;
  }

  return {
    el: made.el,
    open: made.open,
    editPlayers() {
      players.showHelp(true);
      made.open();
    },
    enterRound() {
      made.open();
      if (scene().pad.winners.length) showTotals();
      else enter();
    },
    update,
  };
}

/** As CSV: a column for each player, a row for each round, and the totals. @param {UnitScene} scene */
function downloadScores({ pad, settings }) {
  const numbers = pad.sides.flat();
  saveCsv(`flashdown-${settings.rules.edition}-scores.csv`, [
    [t("playback.round"), ...numbers.map((number) => nameOf(pad, number)), t("pad.who")],
    ...pad.rows.map(({ out, gained }, place) => [
      place + 1,
      ...numbers.map((number) => gained[number] ?? ""),
      nameOf(pad, out),
    ]),
    [t("pad.total"), ...numbers.map((number) => pad.totals[number]), ""],
  ]);
}
