// Partners, on a screen that is passed round. It has no lobby, so they are chosen before its table is made.

import { setup } from "../../connection/setup.js";
import { listOf, t } from "../../text/text.js";
import { button, h, slot } from "../common/dom.js";
import { switchField } from "../common/widgets.js";

/** @type {(chosen: {partners?: boolean}, names: () => string[]) => {el: HTMLElement, update(): void, pairs(): number[][]}} */
export function pairsField(chosen, names) {
  /** @type {number[]} Places, with each beside their partner. Those past the last name are bots that fill in. */
  let order = [];
  const list = h("ul", { class: "house-rules" });
  const show = slot(list);
  const pairs = () =>
    chosen.partners ? order.flatMap((place, at) => (at % 2 ? [] : [[place, order[at + 1]]])) : [];

  function update() {
    const called = names();
    const count = Math.max(called.length + (called.length % 2), setup.fewestInPairs);
    if (order.length !== count) order = Array.from({ length: count }, (_, place) => place);
    const lines = pairs().map((pair) => listOf(pair.map((place) => called[place] ?? t("roster.bot"))));
    show(lines.join(), () => lines.map((line) => h("li", {}, line)));
    shuffle.hidden = !chosen.partners;
  }
  /** The first stays, and the others move on by one, so each becomes their partner in turn. */
  function change() {
    order = [order[0], ...order.slice(2), order[1]];
    update();
  }
  const shuffle = button({ class: "button small" }, change, t("pairs.shuffle"));
  /** @param {boolean} partners */
  function choose(partners) {
    chosen.partners = partners;
    update();
  }
  const inPairs = switchField(t("option.partners"), choose, chosen.partners);
  const tools = h("div", { class: "roster-tools" }, inPairs.el, shuffle);
  return { el: h("div", { class: "stack" }, tools, list), update, pairs };
}
