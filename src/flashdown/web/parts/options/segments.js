import { h, set } from "../common/dom.js";

let groups = 0;

/**
 * A segmented control: a row of radio buttons.
 * @param {string} legend
 * @param {{value: string, label: string, note?: string, picture?: Node}[]} choices
 * @param {(value: string) => void} onChoose
 */
export function segments(legend, choices, onChoose) {
  const name = `segments-${++groups}`;
  const inputs = choices.map(({ value }) => h("input", { type: "radio", name, value }));
  const labels = choices.map(({ label, note, picture }, place) =>
    h("label", {}, inputs[place], picture, h("b", {}, label), note && h("small", {}, note)),
  );
  const el = h("fieldset", { class: "segments" }, h("legend", {}, legend), h("div", {}, ...labels));
  for (const input of inputs) input.addEventListener("change", () => onChoose(input.value));
  return {
    el,
    labels,
    /** @type {(chosen: string | undefined, fixed?: boolean) => void} */
    update(chosen, fixed = false) {
      for (const input of inputs) input.checked = input.value === chosen;
      set(el, { disabled: fixed });
    },
  };
}
