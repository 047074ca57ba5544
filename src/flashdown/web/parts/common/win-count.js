import { t } from "../../text/text.js";
import { h } from "./dom.js";
import { icon } from "./glyphs.js";

/** @param {import("./dom.js").Child} count */
export const winCount = (count) =>
  h("b", { class: "season-wins" }, icon("crown"), count, h("span", { class: "spoken" }, t("season.wins")));
