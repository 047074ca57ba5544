// Asks who has a paddle of the Showdown unit, so that it shows their name and gives them their head start.

import { icon } from "../../parts/art/glyphs.js";
import { dialog } from "../../parts/common/dialog.js";
import { button, h, set, setText } from "../../parts/common/dom.js";
import { iconButton } from "../../parts/common/widgets.js";
import { badge } from "../../parts/people/avatar.js";
import { nameOf } from "../../state/lineup.js";
import { t } from "../../text/text.js";

/**
 * @param {import("../../state/session.js").UnitSession} session
 * @param {() => void} editPlayers
 */
export function paddleTakers(session, editPlayers) {
  const list = h("div", { class: "stack paddle-takers" });
  function toNames() {
    made.close();
    editPlayers();
  }
  const question = (/** @type {number} */ seat) => t("unit.whose_paddle", { number: seat + 1 });
  const made = dialog(question(0), list, button({ class: "button small" }, toNames, t("unit.names")));

  /** @param {number} seat */
  function ask(seat) {
    if (!session.unit) return;
    const { pad } = session.unit.scene;
    /** @param {number | null} number */
    const choice = (number) =>
      button(
        { class: "button big", "aria-current": pad.paddles[seat] === number && "true" },
        () => session.send({ type: "takepaddle", seat, number }) && made.close(),
        number !== null && badge(pad, number),
        number === null ? t("unit.anyone") : nameOf(pad, number),
        pad.paddles[seat] === number && icon("check"),
      );
    const numbers = pad.players.length > pad.paddles.length ? [...pad.players, null] : pad.players;
    list.replaceChildren(...numbers.map(choice));
    setText(made.title, question(seat));
    set(made.el, { "aria-label": question(seat) });
    made.open();
  }

  return {
    el: made.el,
    opener: (/** @type {number} */ seat) =>
      iconButton("people", question(seat), () => ask(seat), { style: "paddle-taker" }),
  };
}
