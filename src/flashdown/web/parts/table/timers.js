// Things that run down on this page, between the server's views.

/** @import { Timers } from "../../connection/wire.js" */

const DRAIN_STEP = 100; // Milliseconds. Between steps a slow phone has nothing to draw, and is free for a tap.

/**
 * Drains an element in step with the Flash clock, by keyframes from full to empty.
 * Give it transforms alone, so that the page does no work while the clock runs.
 * @param {Element} element
 * @param {Keyframe[]} keyframes
 */
export function drain(element, keyframes) {
  const effect = new KeyframeEffect(element, keyframes, { fill: "both" });
  const animation = new Animation(effect);
  let following = "";
  return (/** @type {Timers["clock"]} */ clock, /** @type {number | null} */ ends) => {
    const wanted = clock ? `${clock.length} ${clock.left} ${Math.round((ends ?? 0) / 20)}` : "";
    if (wanted === following) return;
    following = wanted;
    element.toggleAttribute("data-draining", clock !== undefined);
    if (!clock) return animation.cancel();
    const left = ends === null ? (clock.left ?? 0) : ends - performance.now();
    effect.updateTiming({ duration: clock.length, easing: `steps(${clock.length / DRAIN_STEP})` });
    if (ends === null) animation.pause();
    else animation.play();
    animation.currentTime = Math.min(clock.length - left, clock.length);
  };
}

/**
 * Reports the whole seconds left until a moment, each time that they change. Null stops it.
 * @param {(seconds: number | null) => void} report
 * @param {AbortSignal} until
 */
export function secondsUntil(report, until) {
  let timer = 0;
  /** @type {number | null | undefined} */
  let reported;
  until.addEventListener("abort", () => clearTimeout(timer));
  return function follow(/** @type {number | null} */ moment) {
    clearTimeout(timer);
    const left = moment === null ? null : Math.max(moment - performance.now(), 0);
    const seconds = left === null ? null : Math.ceil(left / 1000);
    if (seconds !== reported) report(seconds);
    reported = seconds;
    if (left) timer = window.setTimeout(() => follow(moment), (left % 1000) + 1);
  };
}
