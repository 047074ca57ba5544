// A race, in the hub of the centrepiece. Every face is made beforehand, so showing the cue only sets an attribute.

import { setup } from "../../connection/setup.js";
import { t } from "../../text/text.js";
import { cardBack } from "../art/card.js";
import { glyphIcon, icon } from "../art/glyphs.js";
import { h, setText, slot } from "../common/dom.js";

/** @import { Play } from "../../connection/wire.js" */

/**
 * @param {string} kind
 * @param {boolean} isScreen
 */
export function raceHub(kind, isScreen) {
  const { glyph, words, everyoneRuns } = setup.races[kind];
  const watching = h("b");
  const stake = h("div", { class: "stake", "aria-hidden": "true" });
  const showStake = slot(stake);
  const title = h("b");
  const face = (/** @type {string} */ name, /** @type {import("../common/dom.js").Child[]} */ ...children) =>
    h("div", { class: `race-face race-${name}` }, ...children);
  const el = h(
    "div",
    { class: "race" },
    face("staked", stake, title),
    face("waiting", h("span", { class: "stop-sign" }), h("b", {}, t(words.wait))),
    // Nothing on a TV may look like the cue.
    isScreen
      ? face("watched", icon("phone"), h("b", {}, t("tv.watch_phone")))
      : face("watched", icon("eye"), watching),
    face("lot", icon("die"), h("b", {}, t("race.by_lot"))),
    face("cued", glyphIcon(glyph), h("b", {}, t(words.go))),
    face("counted", icon("check"), h("b", {}, t("control.counted"))),
    face("stopped", h("span", { class: "cross" }), h("b", {}, t("race.false_start"))),
  );
  return {
    el,
    /** @param {Play} play */
    update({ hand, timers: { race } }) {
      if (!race) return;
      // A player who only watches such a race is sitting their own slap out.
      setText(watching, t(everyoneRuns && hand.length ? "unit.sits_out" : words.title));
      showStake(race.count, () => Array.from({ length: race.count }, cardBack));
      setText(title, t("race.for", { count: race.count }));
    },
  };
}
