// Play, pause, step and a scrubber.

import { t } from "../../text/text.js";
import { icon } from "../art/glyphs.js";
import { button, h, set, slot } from "../common/dom.js";
import { iconButton } from "../common/widgets.js";

const STEP = 1100;
const TO_READ = 5000;

/**
 * @param {number} frames
 * @param {(frame: number, how: {stepped: boolean, playing: boolean}) => boolean} show Returns true if there is a reason to read.
 * @param {HTMLElement} keysIn
 * @param {AbortSignal} until
 */
export function playback(frames, show, keysIn, until) {
  const last = frames - 1;
  let [at, timer, playing] = [0, 0, false];
  until.addEventListener("abort", () => clearTimeout(timer));

  /** @type {(frame: number, plays?: boolean) => void} */
  function go(frame, plays = false) {
    const before = at;
    at = Math.min(Math.max(frame, 0), last);
    playing = plays && at < last;
    const lingers = show(at, { stepped: at === before + 1, playing });
    scrubber.value = String(at);
    set(scrubber, { "aria-valuetext": t("playback.move", { count: at, last }) });
    set(toggle, { "aria-label": t(playing ? "control.pause" : "playback.play") });
    showIcon(playing, () => [icon(playing ? "pause" : "play")]);
    clearTimeout(timer);
    if (playing) timer = window.setTimeout(() => go(at + 1, true), lingers ? TO_READ : STEP);
  }

  const playOrPause = () => (playing ? go(at) : go(at === last ? 0 : at, true));
  const toggle = button({ class: "round-button play-toggle", "data-taps": "repeat" }, playOrPause);
  const showIcon = slot(toggle);
  const back = iconButton("previous", t("playback.back"), () => go(at - 1), { taps: "repeat" });
  const forward = iconButton("next", t("playback.forward"), () => go(at + 1), { taps: "repeat" });
  const scrubber = h("input", {
    type: "range",
    min: 0,
    max: last,
    value: 0,
    "aria-label": t("playback.position"),
  });
  scrubber.addEventListener("input", () => go(Number(scrubber.value)));

  /** @param {KeyboardEvent} event */
  function keyDown(event) {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!by || event.altKey || (event.target instanceof Element && event.target.matches("select"))) return;
    event.preventDefault();
    go(at + by);
  }
  keysIn.addEventListener("keydown", keyDown, { signal: until });

  return { buttons: h("div", { class: "playback-buttons" }, back, toggle, forward), scrubber, go };
}
