import { h } from "../common/dom.js";

/** A unit's player, in the colour of their button. @param {number} number */
export const numberBadge = (number) =>
  h("span", { class: "avatar badge", "data-number": number, "data-drawn": number, "aria-hidden": "true" });
