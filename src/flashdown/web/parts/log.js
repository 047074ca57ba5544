// The round's moves, newest first.

import { tell } from "../text/phrases.js";
import { t } from "../text/text.js";
import { cardFace } from "./card.js";
import { h, keyedList } from "./dom.js";

/** @import { View } from "../state/session.js" */
/** @typedef {{key: string, line: string, card?: string}} Entry */

export function log() {
  const list = h("ol", { class: "log" });
  const empty = h("p", { class: "note" }, t("log.empty"));
  const show = keyedList(
    list,
    (/** @type {Entry} */ { key }) => key,
    ({ line, card }) => ({ el: h("li", {}, h("span", {}, card && cardFace(card)), line) }),
  );
  return {
    el: h("div", {}, list, empty),
    /** @param {View} view */
    update({ history, names, scene }) {
      const entries = history.flatMap((event, place) => {
        const line = event.type !== "picked" && tell(event, names, scene.seat);
        return line ? { key: `${place} ${line}`, line, card: event.card } : [];
      });
      empty.hidden = entries.length > 0;
      show(entries.reverse());
    },
  };
}
