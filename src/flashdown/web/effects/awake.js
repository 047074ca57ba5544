// Keeps the screen on at a table.
//
// Wake Lock needs HTTPS, which a home server does not have. There, browsers still keep the screen on
// for a playing video: Chromium and Firefox for any live stream, Safari only for one that could be heard.
// An audible video would stop the player's music, so it stays muted unless the page can mix with it.

import { Signal } from "../state/signal.js";
import { audioContext, isAmbient } from "./sound.js";

let refused = false; // As under a battery saver.
/** @type {Signal<void>} */
export const awakeChanged = new Signal();

/** Whether the screen is sure to stay on. No browser tells whether the video has worked. */
export const staysAwake = () => "wakeLock" in navigator && !refused;

/** @param {AbortSignal} until */
export function stayAwake(until) {
  const renew = "wakeLock" in navigator ? wakeLock(until) : blankVideo(until);
  // Either lapses while the page is hidden, and either may need a tap to begin.
  for (const moment of ["visibilitychange", "click", "touchend"]) {
    document.addEventListener(moment, () => document.hidden || renew(), { signal: until });
  }
  renew();
}

/** @param {AbortSignal} until */
function wakeLock(until) {
  /** @type {Promise<WakeLockSentinel | null>} */
  let lock = Promise.resolve(null);
  until.addEventListener("abort", () => lock.then((held) => held?.release()));
  return () => {
    lock = lock.then((held) =>
      held && !held.released ? held : navigator.wakeLock.request("screen").catch(() => null),
    );
    lock.then((held) => {
      refused = !held && !document.hidden;
      awakeChanged.emit();
    });
  };
}

/** @param {AbortSignal} until */
function blankVideo(until) {
  const canvas = Object.assign(document.createElement("canvas"), { width: 2, height: 2 });
  const pen = canvas.getContext("2d");
  const stream = canvas.captureStream?.();
  if (!stream) return () => {};
  const video = Object.assign(document.createElement("video"), {
    className: "awake",
    ariaHidden: "true",
    muted: true,
    playsInline: true,
    srcObject: stream,
  });
  document.body.append(video);
  const paint = () => pen?.fillRect(0, 0, 2, 2);
  const painter = setInterval(paint, 1000);
  until.addEventListener("abort", () => {
    clearInterval(painter);
    for (const track of stream.getTracks()) track.stop();
    video.remove();
  });
  return () => {
    const audio = audioContext();
    if (audio && video.muted && isAmbient()) {
      stream.addTrack(audio.createMediaStreamDestination().stream.getAudioTracks()[0]); // It carries silence.
      video.muted = false;
    }
    paint();
    if (video.paused) video.play().catch(() => {});
  };
}
