// The round's moves, and who came and went, newest first.

import { tellChange, tellEvent } from "../../state/lineup.js";
import { t } from "../../text/text.js";
import { cardFace } from "../art/card.js";
import { icon } from "../art/glyphs.js";
import { h, keyedList, setText } from "../common/dom.js";
import { standInReport } from "../table/stand-in.js";

/** @import { View } from "../../state/views.js" */
/** @typedef {{key: string, at: number, line: string, card?: string, people?: boolean}} Entry */

export function log() {
  const list = h("ol", { class: "log" });
  const empty = h("p", { class: "note" }, t("log.empty"));
  const stoodIn = h("p", { class: "note" });
  const show = keyedList(
    list,
    (/** @type {Entry} */ { key }) => key,
    ({ line, card, people }) => ({
      el: h("li", {}, h("span", {}, people ? icon("people") : card && cardFace(card)), line),
    }),
  );
  return {
    el: h("div", {}, stoodIn, list, empty),
    /** @param {View} view */
    update(view) {
      const moves = view.history.flatMap(({ type, card }, at) => {
        const line = type !== "picked" && tellEvent(view, at);
        return line ? { key: `${at} ${line}`, at, line, card } : [];
      });
      const changes = (view.room.changes ?? []).map((change, place) => {
        const line = tellChange(view, change);
        return { key: `change ${place} ${line}`, at: change.events, line, people: true };
      });
      const entries = [...changes, ...moves].sort((one, other) => one.at - other.at);
      setText(stoodIn, standInReport(view));
      stoodIn.hidden = !view.scene.stoodIn;
      empty.hidden = entries.length > 0;
      show(entries.reverse());
    },
  };
}
