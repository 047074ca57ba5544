// The Flash unit's six Player Buttons, each turned towards its player, and what they and the unit say.

import { glyphIcon, icon } from "../../parts/art/glyphs.js";
import { portrait } from "../../parts/art/portraits.js";
import { button, h, set, slot } from "../../parts/common/dom.js";
import { unitButton } from "../../parts/real-cards/unit-button.js";
import { nameOf } from "../../state/lineup.js";
import { inSeconds, listOf, t } from "../../text/text.js";

/** @import { UnitScene } from "../../connection/wire.js" */

// Spread over the keyboard as the buttons are over a laptop's screen, so that hands do not collide.
const KEYS = ["M", "C", "A", "E", "I", "L"];

/** @type {(number: number, onPress: (at: number) => void, onLeave: () => void, until: AbortSignal) => {el: HTMLElement, update(look: ButtonLook): void}} */
export function playerButton(number, onPress, onLeave, until) {
  const [name, words] = [h("small"), h("b")];
  const mark = h("span", { class: "unit-mark" });
  const showMark = slot(mark);
  const face = h("span", { class: "facing" }, mark, h("span", {}, name, words));
  const wiring = { keys: [KEYS[number - 1], String(number)], down: onPress };
  const main = unitButton("player-button", `${t("unit.button")} ${number}`, wiring, until, face);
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

/** @typedef {{landed: boolean, racing: boolean, racers: number[], pressed: Set<number>}} Moment What this page knows before the server does. */

/**
 * @typedef {object} ButtonLook
 * @property {"empty" | "joined" | "lit" | "blinking" | "pressed" | "unused"} state
 * @property {string} name
 * @property {import("../../connection/wire.js").Look} face
 * @property {string} words
 * @property {boolean} mayLeave
 */

/** @type {(number: number, scene: UnitScene, now: Moment) => ButtonLook} */
export function lookOf(number, { pad, playing, asleep, lit, why, outcome, timers }, now) {
  const seat = pad.players.indexOf(number);
  /** @type {(state: ButtonLook["state"], words?: string) => ButtonLook} */
  const look = (state, words = "") => ({
    state,
    words: asleep ? "" : words,
    name: seat < 0 ? "" : (pad.names[number] ?? ""),
    face: pad.looks[number],
    mayLeave: !playing && !asleep && seat >= 0,
  });
  if (seat < 0) return playing ? look("unused") : look("empty", t("unit.join"));
  if (asleep) return look("joined");
  if (!playing)
    return look(
      "lit",
      pad.rows.length ? t("seats.points", { count: pad.totals[number] }) : t("roster.ready"),
    );
  if (now.racing && !now.racers.includes(seat)) return look("joined", t("unit.sits_out"));
  if (now.racing) return now.pressed.has(seat) ? look("pressed", "✓") : look("joined", t("unit.hit"));
  if (seat === lit && why !== "picked") return look("blinking", t("unit.draw_two"));
  if (seat === lit && now.landed) return look("lit", timers.pause ? "" : t("title.turn"));
  const time = outcome?.times[seat] ?? null;
  return look("joined", time === null ? "" : inSeconds(time));
}

/** @type {(scene: UnitScene, now: Moment) => string} */
export function wordsOf({ pad, playing, asleep, lit, why, outcome, timers }, now) {
  const name = nameOf(pad, pad.players[lit ?? 0]);
  if (asleep) return t("unit.asleep");
  if (!playing && pad.winners.length) {
    const names = listOf(pad.winners.map((number) => nameOf(pad, number)));
    return t("sheet.wins", { names, count: pad.winners.length });
  }
  if (!playing) return t(pad.players.length < 2 ? "unit.joining" : "unit.start");
  if (timers.pause) return t("pause.title");
  if (timers.countEnds) return t("prompt.count");
  if (now.racing) return t("race.slap");
  if (why === "timeout") return t("unit.timeout", { name });
  if (why === "slap") return t(outcome?.cause === "lot" ? "unit.unlucky" : "unit.slowest", { name });
  return now.landed ? t("prompt.turn_of", { seat: name }) : "";
}
