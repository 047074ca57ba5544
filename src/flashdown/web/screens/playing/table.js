// The round in play, on a player's phone or on the shared screen.

import { setup } from "../../connection/setup.js";
import { choreography } from "../../effects/choreography.js";
import { soundtrack } from "../../effects/soundtrack.js";
import { tabTitle } from "../../effects/tab-title.js";
import { voice } from "../../effects/voice.js";
import { cardBack, cardFace } from "../../parts/art/card.js";
import { h, set, setVars } from "../../parts/common/dom.js";
import { KEY_MARKS, listenToKeys } from "../../parts/input/keys.js";
import { smallInvite } from "../../parts/links/invite.js";
import { drawer } from "../../parts/menu/drawer.js";
import { houseRulesReminder } from "../../parts/options/house-rules.js";
import { muteButton } from "../../parts/options/preferences.js";
import { emojiPicker } from "../../parts/people/emoji.js";
import { offers } from "../../parts/people/offers.js";
import { watching } from "../../parts/people/watching.js";
import { arena } from "../../parts/table/arena.js";
import { choicePrompt } from "../../parts/table/choice-prompt.js";
import { controls } from "../../parts/table/controls.js";
import { duelShow } from "../../parts/table/duel-show.js";
import { hand } from "../../parts/table/hand.js";
import { handCover, handOwner } from "../../parts/table/hand-cover.js";
import { raceResult, shownHand } from "../../parts/table/outcomes.js";
import { partnerHand } from "../../parts/table/partner-hand.js";
import { countIn, pauseButton, pauseCover } from "../../parts/table/pause.js";
import { pointer } from "../../parts/table/pointer.js";
import { seats } from "../../parts/table/seats.js";
import { standInNote } from "../../parts/table/stand-in.js";
import { idleWarning, status } from "../../parts/table/status.js";
import { tvTools } from "../../parts/table/tv-tools.js";
import { Choice } from "../../state/choice.js";
import { isOn, preferenceChanged } from "../../state/preferences.js";
import { Racer } from "../../state/racer.js";
import { raceIn } from "../../state/settings.js";
import { t } from "../../text/text.js";

/** @import { Edition, Play } from "../../connection/wire.js" */
/** @import { EditionModule } from "../../editions/index.js" */
/** @import { Session } from "../../state/session.js" */
/** @import { View } from "../../state/views.js" */
/** @import { Screen } from "../visit.js" */
/** @typedef {{el?: Element, update?(view: View, play: Play): unknown}} Part */
/** @typedef {{parts: Part[], hand: ReturnType<typeof hand> | null}} ViewerParts */

/** @type {(session: Session, edition: Edition, own: EditionModule, until: AbortSignal) => Screen} */
export function tableScreen(session, edition, own, until) {
  const traits = setup.editions[edition];
  const el = h(
    "div",
    { class: "table", "data-edition": edition, "data-tv": session.isScreen },
    h("h1", { class: "spoken" }, t(`edition.${edition}`)),
  );
  const scale = textScale();
  setVars(el, { "text-scale": scale });
  set(el, { "data-large-text": scale > 1.1 });
  const racer = new Racer(session, until);
  const redraw = () => session.view && update(session.view);
  const [players, middle] = [
    seats(),
    arena(own.centrepiece(session, until), traits.race ?? setup.stakedRace, session, racer, until),
  ];
  const viewer = session.isScreen
    ? screenParts(el, session, until)
    : playerParts(el, edition, own, session, racer, middle, redraw, until);
  const places = { ...middle.places, chipOf: players.chipOf, hand: viewer.hand };
  const motion = choreography(places, { cardBack, cardFace }, own.sounds, until, middle.show);
  /** @type {Part[]} */
  const parts = [
    players,
    middle,
    status(session, racer, until),
    countIn(until),
    houseRulesReminder(),
    raceResult(!session.isScreen),
    pauseCover(session),
    ...viewer.parts,
    ...(session.view?.room.passed
      ? [handCover(session), handOwner(), own.passedLayer?.(session, until) ?? {}]
      : []),
    soundtrack(session, racer, own.sounds ?? {}, until),
    tabTitle(session, racer, until),
    motion,
  ];
  el.append(...parts.flatMap((part) => part.el ?? []));

  /** @param {View} view */
  function update(view) {
    const { play, seat } = view.scene;
    if (!play) return;
    motion.prepare(view);
    const stage = play.timers.race?.stage;
    set(el, {
      "data-phase": play.phase,
      "data-race": racer.counted ? "counted" : racer.missedCue ? "waiting" : stage,
      "data-racer": racer.race !== null,
      "data-watching": seat === null && !view.room.passed,
      "data-passed": view.room.passed,
      "data-partners": view.room.settings.rules.partners === true,
      "data-no-duels": !raceIn(view.room.settings),
      "data-my-turn": seat !== null && play.actor === seat,
      "data-easy": isOn("easy") && !view.isScreen,
      "data-lesson": view.room.lesson !== null,
    });
    if (!stage) set(el, { "data-pressed": false });
    for (const part of parts) part.update?.(view, play);
  }

  racer.moment.listen((moment) => {
    if (moment === "go") set(el, { "data-race": "cued" });
    else if (moment === "pressed") set(el, { "data-pressed": true });
    else set(el, { "data-locked": moment === "locked" });
  }, until);
  // Block the long-press menu. On iOS, this is also the only way to block pinch zoom.
  for (const gesture of ["contextmenu", "gesturestart"])
    el.addEventListener(gesture, (event) => event.preventDefault());
  return { el, update };
}

/** How much larger than usual the reader has set their text. The table's own size is not affected by it. */
function textScale() {
  const sample = h("i", { hidden: true });
  sample.style.fontSize = "medium";
  document.body.append(sample);
  const size = Number.parseFloat(getComputedStyle(sample).fontSize);
  sample.remove();
  return Math.max(size / 16, 1);
}

/** @type {(root: HTMLElement, session: Session, until: AbortSignal) => ViewerParts} */
function screenParts(root, session, until) {
  listenToKeys(root, null, until);
  return {
    hand: null,
    parts: [
      { el: h("div", { class: "corners" }, ...tvTools(session, until)) },
      duelShow(until),
      smallInvite(session.code, until),
    ],
  };
}

/** @type {(root: HTMLElement, edition: Edition, own: EditionModule, session: Session, racer: Racer, middle: ReturnType<typeof arena>, redraw: () => void, until: AbortSignal) => ViewerParts} */
function playerParts(root, edition, own, session, racer, middle, redraw, until) {
  const choice = new Choice(session);
  const pause = pauseButton(session);
  const buttons = controls(edition, session, racer);
  own.holdWithPause?.([pause.el, buttons.big], session, until);
  const menu = drawer(session, until, () => choice.cancel());
  const emoji = emojiPicker(session);
  choice.changed.listen(redraw, until);
  preferenceChanged.listen((name) => name === "easy" && redraw(), until);
  const [cards, question] = [hand(choice), choicePrompt(session, choice, until)];
  /** A card that stacks is an answer too. */
  const steps = () =>
    question.steps().length
      ? [...(choice.question ? [] : cards.playable()), ...question.steps()]
      : cards.steps();
  listenToKeys(root, { onSpace: buttons.pressDue, wantsSpace: buttons.wantsSpace, steps }, until);
  const corners = h(
    "div",
    { class: "corners", [KEY_MARKS.tucksButtons]: true },
    pause.el,
    menu.rulesButton,
    muteButton(until),
    emoji.opener,
    emoji.row,
    menu.menuButton,
  );
  const parts = [
    partnerHand(),
    cards,
    question,
    buttons,
    watching(session),
    shownHand(),
    offers(session, { inPlay: true }),
    standInNote(),
    { el: corners, update: pause.update },
    menu,
    idleWarning("idle.warning", until),
    voice(question.spoken, until),
    pointer([question, middle, buttons, cards], buttons.main, session, until),
  ];
  return { parts, hand: cards };
}
