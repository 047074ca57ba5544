// The words of a replay: why a moment mattered, or else what has just happened.

import { cardName, tell } from "../../text/phrases.js";
import { t } from "../../text/text.js";
import { h, set, setText } from "../common/dom.js";

/** @import { Frame, Moment, Replay } from "../../connection/wire.js" */

/** @type {(moment: Moment, names: string[]) => string} */
export const reasonFor = ({ kind, seat, target, card, color, count, held }, names) =>
  t(`moment.${kind}`, {
    seat: names[seat],
    target: names[target ?? seat],
    card: card && cardName(card),
    color: color && t(`color.${color}`),
    count,
    held,
  });

/** @type {(frame: Frame, names: string[]) => string} */
const linesOf = ({ events }, names) =>
  events
    .slice(-3)
    .flatMap((event) => tell(event, names, null) ?? [])
    .join(" ");

/**
 * @param {Replay} replay
 * @param {string[]} names
 */
export function commentary({ frames, moments, cutShort }, names) {
  const words = h("p");
  const el = h("div", { class: "replay-words", role: "status" }, words);
  /** @param {number} place */
  function happened(place) {
    if (cutShort && place === frames.length - 1) return t("playback.cut_short");
    const told = frames.slice(0, place + 1).findLast((each) => linesOf(each, names));
    return told ? linesOf(told, names) : "";
  }
  return {
    el,
    /** @type {(place: number, playing: boolean) => void} */
    show(place, playing) {
      const moment = moments.find(({ frame }) => frame === place);
      set(el, { "aria-live": playing && !moment ? "off" : "polite" });
      set(words, { class: moment ? "replay-reason" : "replay-happened", "data-good": moment?.good });
      setText(words, moment ? reasonFor(moment, names) : happened(place));
    },
  };
}
