// The launcher on a screen of its own. It says how many cards to take, towards each side of the table.

import { fling } from "../../effects/motion.js";
import { play } from "../../effects/sound.js";
import { cardBack } from "../../parts/art/card.js";
import { glyphIcon, icon } from "../../parts/art/glyphs.js";
import { h, set, setText, slot } from "../../parts/common/dom.js";
import { unitButton } from "../../parts/real-cards/unit-button.js";
import { recall, remember } from "../../state/memory.js";
import { t } from "../../text/text.js";
import { launcher } from "./launcher.js";
import { shot } from "./sounds.js";

const SIDES = ["near", "left", "far", "right"];
// Milliseconds for which an answer stays up, whatever a hand that is still tapping does.
const [SHOT_HELD, CLICK_HELD] = [1500, 700];

/** @type {NonNullable<import("../index.js").EditionModule["unit"]>} */
export function unit(session, until) {
  function press() {
    if (button.hasAttribute("aria-disabled")) return;
    const scene = session.unit?.scene;
    if (scene && !scene.timers.delayed) session.send({ type: "act", action: "draw", turn: scene.turn });
  }
  const button = unitButton(
    "fire-button",
    t("launcher.press"),
    { keys: ["Space", "D"], down: press },
    until,
    glyphIcon("launch"),
  );
  const dome = h("div", { class: "dome" }, button);
  const machine = launcher(dome);
  const signs = SIDES.map((side) => {
    const face = h("span", { class: "facing" });
    return {
      el: h("div", { class: "launcher-sign", "data-side": side, "aria-hidden": "true" }, face),
      show: slot(face),
    };
  });
  const status = h("p", { class: "spoken", role: "status" });
  const el = h("div", { class: "unit-face launcher-unit" }, ...signs.map((sign) => sign.el), dome, status);
  /** @type {number | undefined} The turn whose suspense this page has seen, so that a reload shoots nothing. */
  let woundIn;

  /** @param {number} count */
  function shoot(count) {
    set(button, { "aria-disabled": "true" });
    setTimeout(() => set(button, { "aria-disabled": null }), count ? SHOT_HELD : CLICK_HELD);
    machine.recoil(count);
    play(shot(count), { felt: true });
    fling(cardBack, count, button.getBoundingClientRect(), el.getBoundingClientRect());
  }

  return {
    el,
    isBusy: () => false,
    update({ scene, local }) {
      const launch = session.offline ? undefined : scene.timers.delayed;
      // With a press on its way, the last shot must not be taken for its result.
      const count = scene.timers.delayed ? undefined : lastShot(session.code, scene);
      machine.wind(launch, local, true);
      if (count !== undefined && woundIn === scene.turn - 1) shoot(count);
      if (scene.timers.delayed) remember("shot", undefined);
      woundIn = scene.timers.delayed && scene.turn;
      const waiting = t(scene.timers.delayed ? "prompt.delayed" : "launcher.press");
      const words = count === undefined ? waiting : t("launcher.take", { count });
      set(el, { "data-shot": count });
      setText(status, words);
      for (const sign of signs)
        sign.show(words, () => [
          count === 0 ? icon("check") : (count && glyphIcon(String(count))) || null,
          h("b", {}, words),
        ]);
    },
  };
}

/**
 * A table stores no shots, and starts again from turn 0 after a reload. So the page keeps the last one.
 * @type {(code: string, scene: import("../../connection/wire.js").UnitScene) => number | undefined}
 */
function lastShot(code, { turn, shot, pad }) {
  const [of, kept] = [`${code} ${pad.rows.length}`, recall("shot")];
  if (turn === 0) return kept?.of === of ? kept.count : undefined;
  remember("shot", { of, count: shot });
  return shot;
}
