// A question that takes one tap: a colour, a victim, a stake, or the answer to a Wild Draw Four.

import { COLORS, readCard } from "../../connection/notation.js";
import { lastToPlay } from "../../state/lineup.js";
import { prompt } from "../../state/prompt.js";
import { ownKey, t } from "../../text/text.js";
import { icon, shapeIcon } from "../art/glyphs.js";
import { button, h, set, slot, withSmallPrint } from "../common/dom.js";
import { iconButton } from "../common/widgets.js";
import { avatarOf } from "../people/avatar.js";
import { face } from "./controls.js";
import { digitsOfCards } from "./hand.js";

/** @import { Color, Play } from "../../connection/wire.js" */
/** @import { Choice, Topic } from "../../state/choice.js" */
/** @import { TableSession } from "../../state/session.js" */
/** @import { View } from "../../state/views.js" */
/** @import { Child } from "../common/dom.js" */

/**
 * @param {TableSession} session
 * @param {Choice} choice
 * @param {AbortSignal} until
 */
export function choicePrompt(session, choice, until) {
  const el = h("div", {
    class: "choice-prompt",
    role: "group",
    "aria-labelledby": "choice-prompt-title",
    tabindex: -1,
  });
  const show = slot(el);
  /** @type {Element | null} Where the focus goes back to. */
  let cameFrom = null;
  /** @type {HTMLElement[]} */
  let answersShown = [];
  /** @type {Record<string, HTMLElement | undefined>} Challenge and Accept, while they are on show. */
  let replies = {};
  let asked = "";
  let complaint = ""; // The choice prompt covers the line that would say why a card was refused.
  session.notices.told.listen((words) => {
    if (complaint || !replies.accept) return;
    complaint = words;
    choice.changed.emit();
    complaint = "";
  }, until);

  /** @type {(title: string, answers: HTMLElement[], cancel?: boolean) => Child[]} */
  const ask = (title, answers, cancel = false) => {
    answersShown = answers;
    asked = title;
    return [
      h("p", { id: "choice-prompt-title" }, title),
      cancel && iconButton("close", t("choice.cancel"), () => choice.cancel(), { key: "Escape" }),
      h("div", { class: "answers" }, ...answers),
    ];
  };

  /** @type {(view: View, play: Play) => [string, () => Child[]] | null} */
  function current(view, play) {
    const { question } = choice;
    if (question) {
      const { topic, answers, card } = question;
      const swaps = topic === "target" && /^.\d/.test(card);
      const title = t(swaps ? "choice.swap" : ownKey(`choice.${topic}`, readCard(card).symbol));
      const buttons = () =>
        answers.map((answer, place) =>
          option(topic, answer, place, view, () => choice.answer(topic, answer)),
        );
      return [`${card} ${topic}`, () => ask(title, buttons(), true)];
    }
    if (play.legal.includes("name red")) {
      const buttons = () =>
        COLORS.map((color, place) => option("color", color, place, view, () => session.act(`name ${color}`)));
      return ["name", () => ask(t("choice.color"), buttons())];
    }
    const { count, wrong, color, seat: attacker } = play.attack ?? {};
    const seat = view.names[attacker ?? -1];
    const verbs = ["challenge", "accept"].filter((verb) => play.legal.includes(verb));
    if (!verbs.length) return null;
    const doubt =
      verbs.length > 1 &&
      !view.room.lesson &&
      t("choice.answer", { seat: lastToPlay(view)?.name, color: t(`color.${color}`) });
    const title =
      complaint || [doubt, (!doubt || play.stack) && prompt(view, play).text].filter(Boolean).join(" ");
    const outcome = (/** @type {string} */ verb) => t(`choice.${verb}`, { seat, count, wrong });
    const reply = (/** @type {string} */ verb, /** @type {number} */ place) =>
      withSmallPrint(
        button(
          {
            class: `answer answer-${verb}`,
            "aria-label": t(`control.${verb}`),
            "aria-keyshortcuts": digitsOfCards(play) + place + 1,
            "data-taps": "repeat",
          },
          () => session.act(verb),
          h("b", {}, face(icon(verb === "accept" ? "cards" : "search"), t(`control.${verb}`))),
        ),
        `${verb}-outcome`,
        outcome(verb),
      );
    const askForReply = () => {
      const buttons = verbs.map(reply);
      replies = Object.fromEntries(verbs.map((verb, place) => [verb, buttons[place]]));
      return ask(title, buttons);
    };
    return [`answer ${verbs} ${title} ${seat} ${digitsOfCards(play)}`, askForReply];
  }

  return {
    el,
    due: () => replies.challenge,
    steps: () => answersShown,
    /** The question, for someone who cannot read it. Challenge and Accept are read out with what they cost. */
    spoken() {
      const said = Object.values(replies).map(
        (each) => `${each?.ariaLabel}: ${each?.querySelector("small")?.textContent}`,
      );
      return answersShown.length ? [asked, ...said].join(" ") : "";
    },
    /** @type {(view: View, play: Play) => void} */
    update(view, play) {
      const [key, make] = current(view, play) ?? [null, () => []];
      const hadFocus = el.contains(document.activeElement);
      const remake = () => {
        [answersShown, replies] = [[], {}];
        return make();
      };
      if (!show(key, remake)) return;
      if (!hadFocus) cameFrom = document.activeElement;
      set(el, { hidden: key === null });
      // With the focus on it, a screen reader says the question.
      if (key !== null) {
        el.blur();
        el.focus({ preventScroll: true });
      } else if (hadFocus && cameFrom instanceof HTMLElement) cameFrom.focus();
    },
  };
}

/** @type {(topic: Topic, answer: string, place: number, view: View, onTap: () => void) => HTMLElement} */
function option(topic, answer, place, { room, scene }, onTap) {
  const common = {
    class: `answer answer-${topic}`,
    "aria-keyshortcuts": (place + 1) % 10,
    "data-taps": "repeat",
  };
  if (topic === "color") {
    const name = t(`color.${answer}`);
    return button(
      { ...common, "data-color": answer, "aria-label": name },
      onTap,
      shapeIcon(/** @type {Color} */ (answer)),
      h("b", {}, name),
    );
  }
  const player = topic === "target" && room.seats[Number(answer)];
  const count = scene.play?.counts[Number(answer)];
  if (player)
    return button(
      { ...common, "aria-label": player.name, "aria-description": t("choice.cards", { count }) },
      onTap,
      avatarOf(player),
      h("b", {}, player.name),
      h("i", { class: "answer-count", "data-drawn": count }),
    );
  return button(
    { ...common, "aria-label": t("choice.cards", { count: Number(answer) }) },
    onTap,
    h("b", {}, answer),
  );
}
