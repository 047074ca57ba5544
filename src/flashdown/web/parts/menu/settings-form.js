// The game, its length, its pace and its house rules, and behind "More" every option that the server describes.

import { localHost } from "../../connection/api.js";
import { setup } from "../../connection/setup.js";
import { remember } from "../../state/memory.js";
import { presetIn, withEdition, withValues } from "../../state/settings.js";
import { ownKey, t } from "../../text/text.js";
import { h, keyedList } from "../common/dom.js";
import { panel } from "../common/widgets.js";
import { houseRules } from "../options/house-rules.js";
import { optionField } from "../options/option-field.js";
import { segments } from "../options/segments.js";

/** @import { Edition, Presets, Settings, Value } from "../../connection/wire.js" */
/** @import { Field } from "../options/option-field.js" */
/** @import { TableSession } from "../../state/session.js" */
/** @import { View } from "../../state/views.js" */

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

  /** @type {(kind: string, edition: Edition, presets: Presets) => Field} */
  function presetField(kind, edition, presets) {
    const choices = Object.entries(presets).map(([value, values]) => ({
      value,
      label: t(`${kind}.${value}`),
      note: t(
        kind === "pace"
          ? `pace.${value}.${setup.editions[edition].clocked ? "clocked" : "unclocked"}`
          : ownKey(`${kind}.${value}.note`, edition),
        {
          count: Number(values.turn_seconds ?? values.idle_seconds),
        },
      ),
    }));
    const made = segments(t(`${kind}.label`), choices, (value) => setValues(presets[value]));
    return { el: made.el, show: (settings, fixed) => made.update(presetIn(presets, settings), fixed) };
  }

  const editions = Object.keys(forms).map((value) => ({
    value,
    label: t(`edition.${value}`),
    note: t(`edition.${value}.short`),
  }));
  const game = segments(t("edition.label"), editions, (value) =>
    configure((settings) => withEdition(settings, value)),
  );
  game.el.classList.add("game-choice");
  const inForce = houseRules();
  const [main, more] = [h("div", { class: "fields" }), h("div", { class: "fields" })];
  const [showMain, showMore] = [main, more].map((parent) =>
    keyedList(
      parent,
      (/** @type {[string, () => Field]} */ [key]) => key,
      ([, make]) => make(),
    ),
  );

  return {
    el: h(
      "section",
      { class: "panel settings", "aria-label": t("settings.label") },
      game.el,
      main,
      inForce.el,
      h("details", {}, h("summary", {}, t("settings.more")), more),
    ),
    /** @param {View} view */
    update({ room: { settings }, isHost }) {
      pending = null;
      const { edition } = settings.rules;
      const { lengths, paces, houses, rules, table } = forms[edition];
      inForce.update(settings);
      game.update(edition, !isHost);
      const fields = [
        ...showMain([
          ["length", () => presetField("length", edition, lengths)],
          [`pace ${edition}`, () => presetField("pace", edition, paces)],
          [`house ${edition}`, () => presetField("house", edition, houses)],
        ]),
        ...showMore(
          [...rules, ...table].map((option) => [
            option.name,
            () => optionField(option, (value) => setValues({ [option.name]: value })),
          ]),
        ),
      ];
      for (const field of fields) field.show(settings, !isHost);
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
    ({ name }) => name === "races" || !(session.view?.room.passed || localHost),
  );
  const change = (/** @type {Record<string, Value>} */ values) =>
    session.view &&
    session.send({ type: "configure", settings: withValues(session.view.room.settings, values) });
  const fields = options.map((option) => optionField(option, (value) => change({ [option.name]: value })));
  const el = panel("fields", t("settings.label"), ...fields.map((field) => field.el));
  return {
    el,
    /** @param {View} view */
    update({ room, isHost }) {
      el.hidden = !isHost || !fields.length;
      for (const field of fields) field.show(room.settings, false);
    },
  };
}
