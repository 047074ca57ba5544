// Someone's picture as a button, which opens all the pictures and colours to choose from.

import { setup } from "../../connection/setup.js";
import { t } from "../../text/text.js";
import { icon } from "../art/glyphs.js";
import { button, h, set } from "../common/dom.js";
import { avatar, avatarOf } from "./avatar.js";

/** @import { Look } from "../../connection/wire.js" */

let groups = 0;

/**
 * @param {string} label
 * @param {(look: Look) => void} onChoose
 * @param {import("../common/dom.js").Child[]} above What else can be changed there.
 */
export function lookChooser(label, onChoose, ...above) {
  const face = avatar();
  const panel = h("div", { class: "look-chooser", hidden: true }, ...above);
  /** @type {{look: Look, taken: Look[]} | undefined} */
  let shown;
  /** @type {[keyof Look, HTMLInputElement][]} Made at the first opening. */
  const radios = [];

  /** @type {(kind: keyof Look, values: string[], draw: (value: string) => Node) => HTMLElement} */
  function group(kind, values, draw) {
    const name = `look-${++groups}`;
    const labels = values.map((value) => {
      const input = h("input", { type: "radio", name, value, "aria-label": t(`${kind}.${value}`) });
      input.addEventListener("change", () => shown && onChoose({ ...shown.look, [kind]: value }));
      radios.push([kind, input]);
      return h("label", {}, input, draw(value));
    });
    return h(
      "fieldset",
      { "data-kind": kind },
      h("legend", { class: "spoken" }, t(`${kind}.label`)),
      ...labels,
    );
  }

  function draw() {
    if (!shown) return;
    const { look, taken } = shown;
    for (const [kind, input] of radios) {
      input.checked = input.value === look[kind];
      input.disabled = taken.some((other) => other[kind] === input.value);
    }
  }

  let [open, picturesStay, sharedTint] = [false, false, false];

  function lay() {
    panel.hidden = !open && !picturesStay;
    if (!radios.length && !panel.hidden)
      panel.append(
        group("picture", setup.pictures, (picture) => avatarOf({ look: { picture, tint: "" } })),
        group("tint", setup.tints, (tint) => h("span", { class: "avatar", "data-tint": tint })),
      );
    set(panel, { "data-pictures-only": sharedTint || !open });
    set(opener, { "aria-expanded": String(open) });
    draw();
  }

  function toggle() {
    open = !open;
    lay();
    if (open) panel.scrollIntoView({ block: "nearest" });
  }
  const attributes = { class: "look-button", "aria-label": label, "aria-expanded": "false" };
  const opener = button(attributes, toggle, face.el, icon("pencil"));

  return {
    opener,
    panel,
    /** They stay in view, and the button only adds the colours. */
    showPictures() {
      picturesStay = true;
      lay();
    },
    /** @type {(look: Look, taken?: Look[], tint?: string) => void} A pair's `tint` leaves none to choose. */
    update(look, taken = [], tint) {
      shown = { look, taken };
      face.update({ look: { ...look, tint: tint ?? look.tint } });
      set(panel, { "data-tint": tint ?? look.tint });
      sharedTint = tint !== undefined;
      lay();
    },
  };
}
