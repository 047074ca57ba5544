// The game, its length and its pace, and behind "More" every option that the server describes.

import { remember } from "../state/memory.js";
import { optionValue, presetIn, withEdition, withValues } from "../state/settings.js";
import { t } from "../text/text.js";
import { h, keyedList, set } from "./dom.js";
import { segments } from "./segments.js";

/** @import { Edition, Forms, Option, Presets, Settings, Value } from "../connection/wire.js" */
/** @import { Session, View } from "../state/session.js" */

/**
 * @param {Session} session
 * @param {Forms} forms
 */
export function settingsForm(session, forms) {
  /** @type {Settings | null} Sent, but not yet confirmed: the next quick change builds on it. */
  let pending = null;

  /** @param {(settings: Settings) => Settings} change */
  function configure(change) {
    if (!session.view) return;
    const settings = change(pending ?? session.view.room.settings);
    pending = session.send({ type: "configure", settings }) ? settings : null;
    remember("settings", settings);
  }
  /** @param {Record<string, Value> | undefined} values */
  const setValues = (values) => configure((settings) => withValues(forms, settings, values));

  /** @type {(kind: string, edition: Edition, presets: Presets) => Field} */
  function presetField(kind, edition, presets) {
    const choices = Object.entries(presets).map(([value, values]) => ({
      value,
      label: t(`${kind}.${value}`),
      note: t(kind === "pace" ? `pace.${value}.${edition}` : `length.${value}.note`, {
        count: Number(values.turn_seconds),
      }),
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
    configure((settings) => withEdition(forms, settings, /** @type {Edition} */ (value))),
  );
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
      h("details", {}, h("summary", {}, t("settings.more")), more),
    ),
    /** @param {View} view */
    update({ room: { settings }, isHost }) {
      pending = null;
      const { edition } = settings.rules;
      const { lengths, paces, options } = forms[edition];
      game.update(edition, !isHost);
      const fields = [
        ...showMain([
          ["length", () => presetField("length", edition, lengths)],
          [`pace ${edition}`, () => presetField("pace", edition, paces)],
        ]),
        ...showMore(
          options.map((option) => [
            option.name,
            () => optionField(option, (value) => setValues({ [option.name]: value })),
          ]),
        ),
      ];
      for (const field of fields) field.show(settings, !isHost);
    },
  };
}

/** @typedef {{el: HTMLElement, show(settings: Settings, fixed: boolean): void}} Field */

/** @type {(option: Option, onChange: (value: Value) => void) => Field} */
function optionField(option, onChange) {
  const { name, choices } = option;
  const described = { id: `option-${name}`, "aria-describedby": `note-${name}` };
  const input = choices
    ? h("select", described, ...choices.map((value) => h("option", { value }, t(`option.${name}.${value}`))))
    : h(
        "input",
        typeof option.default === "boolean"
          ? { ...described, type: "checkbox", role: "switch" }
          : { ...described, type: "number", inputmode: "numeric", min: option.least, max: option.most },
      );
  let current = option.default;
  input.addEventListener("change", () => {
    if (input instanceof HTMLSelectElement) return onChange(input.value);
    if (input.type === "checkbox") return onChange(input.checked);
    input.value = String(
      Number.isNaN(input.valueAsNumber)
        ? current
        : nearestAllowed(option, input.valueAsNumber, Number(current)),
    );
    onChange(Number(input.value));
  });
  const el = h(
    "div",
    { class: "option" },
    h("label", { for: described.id }, t(`option.${name}`)),
    input,
    h("small", { id: `note-${name}` }, t(`option.${name}.note`)),
  );
  return {
    el,
    show(settings, fixed) {
      current = optionValue(settings, option);
      set(input, { disabled: fixed });
      if (input instanceof HTMLInputElement && input.type === "checkbox") input.checked = current === true;
      else if (input !== document.activeElement || choices) input.value = String(current);
    },
  };
}

/** @type {(option: Option, typed: number, before: number) => number} */
function nearestAllowed({ least = 0, most = 1e6, least_above_zero: gap = 0 }, typed, before) {
  const value = Math.min(Math.max(Math.round(typed), least), most);
  if (value === 0 || value >= gap) return value;
  return before === gap && value === gap - 1 ? 0 : gap; // Stepping down passes over the gap.
}
