// A game's length, pace and house rules, and behind "More" the options that the server describes, in groups.

import { roleAt } from "../../connection/api.js";
import { setup } from "../../connection/setup.js";
import { remember } from "../../state/memory.js";
import { applies, presetIn, withEdition, withValues } from "../../state/settings.js";
import { ownKey, t } from "../../text/text.js";
import { h, keyedList, setText } from "../common/dom.js";
import { panel } from "../common/widgets.js";
import { houseRules, minutesInWords, minutesTag } from "../options/house-rules.js";
import { optionField } from "../options/option-field.js";
import { segments } from "../options/segments.js";

/** @import { Edition, Option, Presets, Settings, Value } from "../../connection/wire.js" */
/** @import { TableSession } from "../../state/session.js" */
/** @import { View } from "../../state/views.js" */
/** @typedef {{el: HTMLElement, show(view: View): void}} Part */

/** They are remembered for the host's next table too. @type {(session: TableSession, settings: Settings) => boolean} */
export function chooseSettings(session, settings) {
  remember("settings", settings);
  remember("defaults", JSON.stringify(setup.defaults));
  return session.send({ type: "configure", settings });
}

/** @param {TableSession} session */
export function settingsForm(session) {
  const { forms } = setup;
  /** @type {Settings | null} Sent, but not yet confirmed: the next quick change builds on it. */
  let pending = null;

  /** @param {(settings: Settings) => Settings} change */
  function configure(change) {
    if (!session.view) return;
    const settings = change(pending ?? session.view.room.settings);
    pending = chooseSettings(session, settings) ? settings : null;
  }
  /** @param {Record<string, Value> | undefined} values */
  const setValues = (values) => configure((settings) => withValues(settings, values));

  /** @type {(kind: string, edition: Edition, presets: Presets) => Part} */
  function presetField(kind, edition, presets) {
    const choices = Object.entries(presets).map(([value, values]) => ({
      value,
      label: t(`${kind}.${value}`),
      note: t(
        kind === "pace"
          ? `pace.${value}.${setup.editions[edition].clocked ? "clocked" : "unclocked"}`
          : ownKey(`${kind}.${value}.note`, edition),
        { count: Number(values.turn_seconds || values.idle_seconds) },
      ),
    }));
    const made = segments(t(`${kind}.label`), choices, (value) => setValues(presets[value]));
    made.el.classList.add("presets");
    return {
      el: made.el,
      show: ({ room, isHost }) => made.update(presetIn(presets, room.settings), !isHost),
    };
  }

  /** Each length says how long it would take. @type {(edition: Edition, lengths: Presets) => Part} */
  function lengthField(edition, lengths) {
    const { el, show } = presetField("length", edition, lengths);
    const times = [...el.querySelectorAll("label")].map((label) => label.appendChild(minutesTag()));
    const longTail = el.appendChild(h("p", { class: "note" }));
    return {
      el,
      show(view) {
        show(view);
        for (const [place, { target }] of Object.values(lengths).entries())
          setText(times[place], minutesInWords(view.room, target));
        setText(longTail, minutesInWords(view.room, undefined, "length.long_tail"));
      },
    };
  }

  const inForce = houseRules();
  const [main, groups] = [h("div", { class: "fields" }), h("div", { class: "fields" })];
  const [showMain, showGroups] = [main, groups].map((parent) =>
    keyedList(
      parent,
      (/** @type {[string, () => Part]} */ [key]) => key,
      ([, make]) => make(),
    ),
  );
  const more = h("details", {}, h("summary", {}, t("settings.more")), groups);

  return {
    el: h("section", { class: "panel settings", "aria-label": t("settings.label") }, main, inForce.el, more),
    /** @param {Edition} edition */
    chooseEdition: (edition) => configure((settings) => withEdition(settings, edition)),
    /** @param {View} view */
    update(view) {
      pending = null;
      const { edition } = view.room.settings.rules;
      const form = forms[edition];
      const named = (/** @type {string} */ name) =>
        [...form.rules, ...form.table].filter((option) => option.name === name);
      inForce.update(view.room.settings);
      more.hidden = !view.isHost; // The others find the options on the rules card.
      const parts = [
        ...showMain([
          ["length", () => lengthField(edition, form.lengths)],
          [`pace ${edition}`, () => presetField("pace", edition, form.paces)],
          [`house ${edition}`, () => presetField("house", edition, form.houses)],
        ]),
        ...showGroups(
          Object.entries(form.groups).map(([group, names]) => [
            `${group} ${edition}`,
            () => optionFields(t(`settings.group.${group}`), names.flatMap(named), setValues),
          ]),
        ),
      ];
      for (const part of parts) part.show(view);
    },
  };
}

/**
 * Shows those of the options that apply, and is hidden if none does.
 * @type {(title: string, options: Option[], onChange: (values: Record<string, Value>) => void) => Part}
 */
function optionFields(title, options, onChange) {
  const fields = options.map((option) => optionField(option, (value) => onChange({ [option.name]: value })));
  const el = panel("fields", title, ...fields.map((field) => field.el));
  return {
    el,
    show({ room: { settings, seats }, isHost }) {
      for (const [place, field] of fields.entries()) {
        field.show(settings, false);
        field.el.hidden = !applies(settings, options[place], seats);
      }
      el.hidden = !isHost || fields.every((field) => field.el.hidden);
    },
  };
}

/**
 * The options that are not rules, which the host may change during a match.
 * @param {TableSession} session
 * @param {Edition} edition
 */
export function tableOptions(session, edition) {
  const options = setup.forms[edition].table.filter(
    ({ name }) =>
      name === "races" || !(session.view?.room.passed || roleAt(session.view?.room.code) === "alone"),
  );
  const change = (/** @type {Record<string, Value>} */ values) =>
    session.view &&
    session.send({ type: "configure", settings: withValues(session.view.room.settings, values) });
  const { el, show } = optionFields(t("settings.label"), options, change);
  return { el, update: show };
}
