import { t } from "../../text/text.js";
import { icon } from "../art/glyphs.js";
import { h } from "../common/dom.js";

/** @param {import("../common/dom.js").Child} count */
export const winCount = (count) =>
  h("b", { class: "season-wins" }, icon("crown"), count, h("span", { class: "spoken" }, t("season.wins")));
