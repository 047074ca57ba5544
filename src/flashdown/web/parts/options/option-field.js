// One option, drawn from the server's description of it.

import { optionValue } from "../../state/settings.js";
import { t } from "../../text/text.js";
import { h, set } from "../common/dom.js";

/** @import { Option, Settings, Value } from "../../connection/wire.js" */
/** @typedef {{el: HTMLElement, show(settings: Settings, fixed: boolean): void}} Field */

/** @type {(option: Option, onChange: (value: Value) => void, note?: string) => Field} */
export function optionField(option, onChange, note = `option.${option.name}.note`) {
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
    // Options are whole numbers, so the point in 1.000 groups thousands.
    const typed = Number.parseFloat(input.value.replace(/^([1-9]\d*)\.(\d{3})$/, "$1$2"));
    input.value = String(Number.isNaN(typed) ? current : nearestAllowed(option, typed, Number(current)));
    onChange(Number(input.value));
  });
  const el = h(
    "div",
    { class: "option" },
    h("label", { for: described.id }, t(`option.${name}`)),
    input,
    h("small", { id: `note-${name}` }, t(note)),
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
