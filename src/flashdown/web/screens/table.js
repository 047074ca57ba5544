import { arena } from "../parts/arena.js";
import { controls } from "../parts/controls.js";
import { h, set } from "../parts/dom.js";
import { hand } from "../parts/hand.js";
import { listenToKeys } from "../parts/keys.js";
import { menu } from "../parts/menu.js";
import { offers, watching } from "../parts/offers.js";
import { raceResult, shownHand } from "../parts/outcomes.js";
import { countIn, pauseButton, pauseCover, resetByHolding } from "../parts/pause.js";
import { seats } from "../parts/seats.js";
import { status } from "../parts/status.js";
import { tray } from "../parts/tray.js";
import { Choice } from "../state/choice.js";
import { Racer } from "../state/racer.js";
import { t } from "../text/text.js";

/** @import { Edition } from "../connection/wire.js" */
/** @import { Session, View } from "../state/session.js" */
/** @import { Screen } from "./visit.js" */

/** @type {(session: Session, edition: Edition, until: AbortSignal) => Screen} */
export function tableScreen(session, edition, until) {
  const racer = new Racer(session, until);
  const choice = new Choice(session);
  const cards = hand((card) => choice.begin(card));
  const buttons = controls(edition, session, racer);
  const pause = pauseButton(session);
  const drawer = menu(session);
  const parts = [
    seats(),
    arena(edition, session, racer, until),
    status(session, until),
    {
      el: cards.el,
      update: (/** @type {View} */ { scene: { play } }) => play && cards.update(play, choice.question?.card),
    },
    tray(session, choice),
    buttons,
    watching(session),
    countIn(until),
    raceResult(),
    shownHand(),
    pauseCover(session),
    offers(session),
  ];
  const corners = h("div", { class: "corners" }, pause.el, drawer.opener);
  const el = h(
    "div",
    { class: "table", "data-edition": edition },
    h("h1", { class: "spoken" }, t(`edition.${edition}`)),
    ...parts.map((part) => part.el),
    corners,
    drawer.el,
  );

  /** @param {View} view */
  function update(view) {
    const { play, seat } = view.scene;
    if (!play) return;
    set(el, {
      "data-phase": play.phase,
      "data-race": play.tempo.race?.stage,
      "data-watching": seat === null,
      "data-my-turn": seat !== null && play.actor === seat,
    });
    if (!play.tempo.race) set(el, { "data-pressed": false });
    for (const part of [...parts, pause, drawer]) part.update(view, play);
  }

  racer.moment.listen((moment) => {
    if (moment === "go") set(el, { "data-race": "cued" });
    else if (moment === "pressed") set(el, { "data-pressed": true });
    else set(el, { "data-locked": moment === "locked" });
  }, until);
  const redraw = () => session.view && update(session.view);
  choice.changed.listen(redraw, until);
  listenToKeys(el, buttons.pressDue, until);
  if (buttons.slap) resetByHolding([pause.el, buttons.slap], session);
  el.addEventListener(
    "contextmenu",
    (event) =>
      event.target instanceof Element && event.target.closest("button, .arena") && event.preventDefault(),
  );
  return { el, update };
}
