// The score pad's players with their totals, and its rounds.

import { joinsByButtons, setup } from "../../connection/setup.js";
import { nameOf } from "../../state/lineup.js";
import { listOf, t } from "../../text/text.js";
import { icon } from "../art/glyphs.js";
import { confirmAt } from "../common/confirm.js";
import { button, h, keyedList, set, setText, setVars, slot } from "../common/dom.js";
import { badge, winCount } from "../people/avatar.js";
import { helpField } from "../people/help.js";
import { lookChooser } from "../people/look-chooser.js";
import { unscoredPartners } from "./tally-form.js";

/** @import { Edition, UnitScene } from "../../connection/wire.js" */
/** @import { Sender } from "../../state/session.js" */

/** @typedef {ReturnType<typeof import("../../state/pad-edits.js").padEdits>} Edits */

/**
 * @param {Sender} session
 * @param {Edition} edition
 * @param {Edits} edits
 */
export function standings(session, edition, edits) {
  const list = h("ul", { class: "standings" });
  const show = keyedList(
    list,
    (/** @type {[number, UnitScene]} */ [number]) => number,
    ([number]) => standing(session, edition, number, edits),
  );
  const numbers = Array.from({ length: setup.mostPlayers }, (_, place) => place + 1);
  let free = 0;
  const add = button(
    { class: "button small" },
    () => session.send({ type: "sit", number: free }),
    icon("plus"),
    t("pad.add_player"),
  );
  const goal = h("p", { class: "note" });
  // Once there are scores, the choices of help fold away, so that all the totals are in sight.
  let [scored, asked] = [false, false];
  const helps = setup.editions[edition].race !== null;
  function unfold() {
    showHelp(true);
    list.querySelector("button")?.focus();
  }
  /** @param {boolean} wanted */
  function showHelp(wanted) {
    asked = wanted;
    set(list, { "data-helping": helps && (asked || !scored) });
    helping.hidden = !helps || asked || !scored;
  }
  const helping = button({ class: "button small" }, unfold, icon("people"), t("unit.names"));
  return {
    el: h("section", { class: "panel" }, list, goal, add, helping),
    showHelp,
    /** @param {UnitScene} scene */
    update(scene) {
      const { players, totals, names, sides } = scene.pad;
      const { scoring, target } = scene.settings.rules;
      scored = scene.pad.rows.length > 0;
      showHelp(asked);
      // Whoever has left stays listed, so that a newcomer never gets their name or their points.
      const known = numbers.filter((number) => number in totals || number in names);
      const leadOf = (/** @type {number} */ number) =>
        sides.find((side) => side.includes(number))?.[0] ?? number;
      show([...known].sort((a, b) => leadOf(a) - leadOf(b)).map((number) => [number, scene]));
      free = numbers.find((number) => !known.includes(number)) ?? 0;
      add.hidden = joinsByButtons(edition) || !free;
      const aim = target ? t(`sheet.goal_${scoring}`, { count: target }) : t("length.round");
      setText(goal, players.length ? aim : t("unit.joining"));
    },
  };
}

/** @type {(session: Sender, edition: Edition, number: number, edits: Edits) => {el: HTMLElement, update(row: [number, UnitScene]): void}} */
function standing(session, edition, number, edits) {
  const unnamed = t("unit.player", { number });
  const name = h("input", {
    placeholder: unnamed,
    maxlength: 100,
    autocomplete: "off",
    "aria-label": t("pad.name_of", { name: unnamed }),
  });
  name.addEventListener("change", () => edits.rename(number, name.value));
  const [total, bar] = [h("b", { class: "total" }), h("i", { class: "progress" })];
  const count = h("span");
  const crowns = winCount(count);
  function askToLeave() {
    const question = t("pad.remove.sure", { name: name.value || unnamed });
    confirmAt(leave, question, t("roster.remove_yes"), () => session.send({ type: "stand", number }));
  }
  const leave = button({ class: "round-button quiet" }, askToLeave, icon("close"));
  const comeBack = button({ class: "button small" }, () => session.send({ type: "sit", number }));
  const chooser = lookChooser(t("look.of", { name: unnamed }), (look) =>
    session.send({ type: "restyle", player: number, look }),
  );
  const help = helpField((kind) => edits.chooseHelp(number, kind), true);
  const el = h("li", {}, chooser.opener, name, crowns, total, leave, bar, comeBack, chooser.panel, help.el);
  return {
    el,
    update([, { pad, settings }]) {
      const { target } = settings.rules;
      const playing = pad.players.includes(number);
      if (name !== document.activeElement) name.value = pad.names[number] ?? "";
      const place = pad.sides.find((side) => side[1] && side.includes(number))?.indexOf(number);
      const others = pad.players.filter((each) => each !== number);
      chooser.update(
        pad.ownLooks[number],
        others.map((each) => pad.ownLooks[each]),
        place === undefined ? undefined : pad.looks[number].tint,
      );
      crowns.hidden = !pad.wins[number];
      setText(count, (pad.wins[number] ?? 0) + Number(pad.winners.includes(number)));
      setText(total, pad.totals[number] ?? "");
      setVars(bar, { share: Math.min((pad.totals[number] ?? 0) / (target || 1), 1) });
      set(el, { "data-tint": pad.looks[number].tint, "data-in-pair": place !== undefined && String(place) });
      set(el, { "data-winner": pad.winners.includes(number), "data-gone": !playing });
      set(leave, {
        hidden: joinsByButtons(edition) || !playing || pad.players.length <= setup.fewestPlayers,
        "aria-label": t("roster.remove", { name: nameOf(pad, number) }),
      });
      bar.hidden = help.el.hidden = !playing;
      help.show(pad.helps[number], settings, nameOf(pad, number));
      comeBack.hidden = joinsByButtons(edition) || playing;
      setText(comeBack, t("pad.bring_back", { name: nameOf(pad, number) }));
    },
  };
}

/**
 * @param {(place: number) => void} onCorrect
 * @param {(pad: UnitScene["pad"]) => number[]} unsavedIn The places that have a draft.
 */
export function padRounds(onCorrect, unsavedIn) {
  const list = h("ol", { class: "pad-rounds", reversed: true });
  const show = slot(list);
  const el = h("section", { class: "panel" }, h("h2", {}, t("summary.chart")), list);
  return {
    el,
    /** @param {UnitScene} scene */
    update({ pad, settings: { rules } }) {
      el.hidden = !pad.rows.length;
      const unsaved = unsavedIn(pad);
      const line = (
        /** @type {(typeof pad.rows)[number]} */ { out, left, gained },
        /** @type {number} */ place,
      ) => {
        const words = pad.sides
          .map((side) => side.filter((number) => gained[number]))
          .filter((side) => side.length)
          .map((side) => `${listOf(side.map((number) => nameOf(pad, number)))} +${gained[side[0]]}`);
        // A partner's hand that was not asked for matters once the way of scoring, or the pairing, changes.
        const spared = unscoredPartners(out, pad, rules.scoring);
        const uncounted = Object.keys(left)
          .map(Number)
          .filter((number) => left[number] === null && !spared.includes(number))
          .map((number) => nameOf(pad, number));
        const title = `${t("pad.round", { count: place + 1 })}: ${t("pad.went_out", { name: nameOf(pad, out) })}`;
        const label = t("pad.correct_round", { count: place + 1 });
        return h(
          "li",
          {},
          badge(pad, out),
          h(
            "span",
            {},
            h("b", {}, title),
            h("small", {}, words.join(" · ")),
            uncounted.length > 0 &&
              h("small", { class: "unsaved" }, t("pad.uncounted", { names: listOf(uncounted) })),
            unsaved.includes(place) && h("small", { class: "unsaved" }, t("pad.unsaved.correction")),
          ),
          button({ class: "button small", "aria-label": label }, () => onCorrect(place), t("pad.correct")),
        );
      };
      show(JSON.stringify([pad.rows, pad.names, pad.looks, pad.sides, rules.scoring, unsaved]), () =>
        pad.rows.map(line).reverse(),
      );
    },
  };
}
