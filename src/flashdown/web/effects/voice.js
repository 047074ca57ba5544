// In the easy view, the device's own speech says what was played, whose turn it is, and what is asked.

import { tellEvent } from "../state/lineup.js";
import { isOn } from "../state/preferences.js";
import { withoutDirectionMarks } from "../text/direction.js";
import { t } from "../text/text.js";
import { chooseVoice, ON_APPLE } from "./voice-choice.js";

/** @import { Play } from "../connection/wire.js" */
/** @import { View } from "../state/views.js" */

const speaks = () => isOn("easy") && isOn("sound");

/** It cuts off what it was saying, since the game does not wait. @param {string} words */
function say(words) {
  const speech = window.speechSynthesis;
  if (!speech) return;
  speech.cancel();
  speech.onvoiceschanged = null;
  if (!words) return;
  const { lang } = document.documentElement;
  const voice = chooseVoice(speech.getVoices(), lang);
  if (voice) speech.speak(Object.assign(new SpeechSynthesisUtterance(words), { lang, rate: 1.1, voice }));
  // The list may come late. With no voice named, the browser might choose one on the network.
  else speech.onvoiceschanged = () => speaks() && say(words);
}

/**
 * @param {() => string} question What the player is being asked, if anything.
 * @param {AbortSignal} until
 */
export function voice(question, until) {
  let [turn, asked, wasRacing] = ["", "", false];
  until.addEventListener("abort", () => speaks() && say(""));
  return {
    /** @type {(view: View, play: Play) => void} */
    update(view, { actor, turn: number, timers }) {
      if (!speaks()) return;
      const { history, news, names, scene, room } = view;
      // In a race a word could be taken for the cue.
      const racing = timers.race !== undefined && timers.race.stage !== "staked";
      if (racing && !wasRacing) say("");
      wasRacing = racing;
      const now = actor === null || timers.pause || timers.countEnds ? "" : `${number} ${actor}`;
      const played = news.findLastIndex(({ type }) => type === "played");
      const own = actor === scene.seat && !room.passed;
      const words = [
        played >= 0 && tellEvent(view, history.length - news.length + played),
        now && now !== turn && (own ? t("title.turn") : t("prompt.turn_of", { seat: names[actor ?? 0] })),
        question() !== asked && question(),
      ].filter(Boolean);
      [turn, asked] = [now, question()];
      if (words.length && !racing) say(withoutDirectionMarks(words.join(" ")));
    },
  };
}

// iOS speaks only once it has been asked to from a tap.
addEventListener("click", function unlock() {
  if (!ON_APPLE || !isOn("easy")) return;
  window.speechSynthesis?.speak(new SpeechSynthesisUtterance(""));
  removeEventListener("click", unlock);
});
