// One of the Flash unit's six Player Buttons, turned towards its player.

import { glyphIcon, icon } from "../../parts/art/glyphs.js";
import { portrait } from "../../parts/art/portraits.js";
import { button, h, set, slot } from "../../parts/common/dom.js";
import { unitButton } from "../../parts/real-cards/unit-button.js";
import { t } from "../../text/text.js";

// Spread over the keyboard as the buttons are over a laptop's screen, so that hands do not collide.
const KEYS = ["M", "C", "A", "E", "I", "L"];

/** @import { Look } from "./unit-looks.js" */

/** @type {(number: number, onPress: (at: number) => void, onLeave: () => void, until: AbortSignal) => {el: HTMLElement, update(look: Look): void}} */
export function playerButton(number, onPress, onLeave, until) {
  const [name, words] = [h("small"), h("b")];
  const mark = h("span", { class: "unit-mark" });
  const showMark = slot(mark);
  const face = h("span", { class: "facing" }, mark, h("span", {}, name, words));
  const wiring = { keys: [KEYS[number - 1], String(number)], down: onPress };
  const main = unitButton("player-button", `${t("control.press")} ${number}`, wiring, until, face);
  const leave = button({ class: "round-button leave" }, onLeave, icon("close"));
  const el = h("div", { class: "place", "data-number": number }, main, leave);
  return {
    el,
    update(look) {
      const joined = look.state !== "empty" && look.state !== "unused";
      const { picture, tint } = look.face;
      showMark(joined && picture, () => [glyphIcon(String(number)), joined && picture && portrait(picture)]);
      set(el, { "data-state": look.state, "data-tint": tint });
      set(main, {
        "aria-pressed": String(joined),
        "aria-current": (look.state === "lit" || look.state === "blinking") && "true",
        "aria-description": look.words || null,
      });
      set(name, { "data-drawn": look.name });
      set(words, { "data-drawn": look.words });
      set(leave, {
        hidden: !look.mayLeave,
        "aria-label": t("roster.remove", { name: look.name || t("unit.player", { number }) }),
      });
    },
  };
}
