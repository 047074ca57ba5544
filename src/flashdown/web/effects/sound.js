// Every sound is synthesised here, and every one has its own shape, so that they can be told apart by ear.

import { isOn } from "../state/preferences.js";

/**
 * @typedef {object} Note
 * @property {number} hz For noise, the middle of its band.
 * @property {number} length In seconds, as is `at`.
 * @property {number} [at]
 * @property {number} [to] The pitch that it slides to.
 * @property {OscillatorType | "noise"} [wave]
 * @property {number} [gain]
 */

/** @type {(pitches: number[], step: number, note: Omit<Note, "hz">) => Note[]} */
export const run = (pitches, step, note) =>
  pitches.map((hz, place) => ({ ...note, hz, at: (note.at ?? 0) + place * step }));

/** @satisfies {Record<string, Note[]>} */
export const SOUNDS = {
  turn: run([659, 988], 0.09, { length: 0.22, wave: "triangle", gain: 0.4 }),
  tick: [{ hz: 1700, to: 1100, length: 0.03, wave: "square", gain: 0.07 }],
  count: [{ hz: 523, length: 0.14, gain: 0.3 }],
  buzzer: run([110, 117], 0, { length: 0.55, wave: "sawtooth", gain: 0.2 }),
  card: [{ hz: 2400, to: 900, length: 0.07, wave: "noise", gain: 0.5 }],
  draw: [{ hz: 900, to: 3200, length: 0.13, wave: "noise", gain: 0.3 }],
  swap: [
    { hz: 500, to: 3000, length: 0.24, wave: "noise", gain: 0.5 },
    { hz: 3000, to: 500, at: 0.2, length: 0.24, wave: "noise", gain: 0.5 },
  ],
  shuffle: [
    { hz: 3000, to: 500, length: 0.24, wave: "noise", gain: 0.5 },
    ...run([1500, 2600, 1700, 2800, 1900, 3000, 2100, 3200, 2300, 3400], 0.055, {
      at: 0.32,
      length: 0.04,
      wave: "noise",
      gain: 0.7,
    }),
    ...run([900, 900, 900, 900], 0.1, { at: 0.95, to: 3200, length: 0.09, wave: "noise", gain: 0.35 }),
  ],
  penalty: run([392, 330, 262], 0.09, { length: 0.14, wave: "triangle", gain: 0.3 }),
  stake: run([196, 196, 294], 0.11, { length: 0.13, wave: "sawtooth", gain: 0.14 }),
  wait: [{ hz: 330, length: 0.09, wave: "square", gain: 0.08 }],
  green: run([1319, 1760], 0, { length: 0.35, wave: "square", gain: 0.13 }),
  slap: [
    { hz: 1500, length: 0.16, wave: "noise", gain: 1.6 },
    { hz: 190, to: 55, length: 0.2, gain: 0.7 },
  ],
  press: [{ hz: 240, to: 120, length: 0.08, gain: 0.5 }],
  false_start: run([311, 311], 0.2, { length: 0.17, to: 150, wave: "square", gain: 0.18 }),
  uno: [
    { hz: 523, to: 784, length: 0.14, wave: "square", gain: 0.13 },
    { hz: 1047, to: 988, at: 0.15, length: 0.35, wave: "square", gain: 0.13 },
  ],
  caught: run([1200, 1200, 1200], 0.08, { length: 0.07, to: 2000, gain: 0.25 }),
  emoji: [{ hz: 500, to: 1100, length: 0.09, gain: 0.15 }],
  win: [
    ...run([523, 659, 784, 1047, 784], 0.12, { length: 0.16, wave: "triangle", gain: 0.35 }),
    ...run([523, 784, 1047, 1319], 0, { at: 0.6, length: 0.9, wave: "triangle", gain: 0.18 }),
  ],
  round_over: run([587, 523, 392], 0.16, { length: 0.35, wave: "triangle", gain: 0.25 }),
};

/**
 * @typedef {keyof typeof SOUNDS} Sound
 * @typedef {{notes: Note[], vibration?: number[], lasts?: number}} Tune An edition's own sound. The next event's waits `lasts` seconds.
 */

/** Milliseconds on and off. @type {Partial<Record<Sound, number[]>>} */
const VIBRATIONS = {
  turn: [60, 50, 60],
  buzzer: [350],
  green: [90],
  slap: [90],
  false_start: [120, 60, 120],
  penalty: [150],
  win: [80, 60, 80, 60, 250],
};

/** @type {AudioContext | null} */
let context = null;

/** Null until the first tap. */
export const audioContext = () => context;

// As a game's sound should, it obeys an iPhone's mute switch and plays beside the player's music.
const { audioSession } = /** @type {{audioSession?: {type: string}}} */ (navigator);
if (audioSession) audioSession.type = "ambient";

/** Whether even a video that could be heard leaves other sound alone. */
export const isAmbient = () => audioSession?.type === "ambient";

// iOS starts sound only from a tap's release, and stops it again after a call or a locked screen.
for (const gesture of ["click", "touchend", "keyup"]) {
  window.addEventListener(
    gesture,
    () => {
      context ??= new AudioContext({ latencyHint: "interactive" });
      if (context.state !== "running") context.resume().catch(() => {});
    },
    { capture: true },
  );
}

/**
 * @param {Sound | Tune} sound
 * @param {{after?: number, felt?: boolean}} [how] `after` is in seconds. What concerns this player is felt too.
 */
export function play(sound, { after = 0, felt = false } = {}) {
  const { notes, vibration } =
    typeof sound === "string" ? { notes: SOUNDS[sound], vibration: VIBRATIONS[sound] } : sound;
  if (felt && vibration && context && isOn("vibration")) navigator.vibrate?.(vibration);
  playNotes(notes, after);
}

/** @type {(notes: Note[], after?: number) => void} */
export function playNotes(notes, after = 0) {
  if (context?.state !== "running" || !isOn("sound")) return;
  for (const note of notes) sing(context, note, context.currentTime + after);
}

/** @type {(audio: AudioContext, note: Note, from: number) => void} */
function sing(audio, { hz, to = hz, at = 0, length, wave = "sine", gain = 0.2 }, from) {
  const [start, end] = [from + at, from + at + length];
  const volume = new GainNode(audio, { gain: 0 });
  volume.gain
    .setValueAtTime(0, start)
    .linearRampToValueAtTime(gain, start + 0.004)
    .exponentialRampToValueAtTime(gain / 60, end);
  const source =
    wave === "noise"
      ? new AudioBufferSourceNode(audio, { buffer: noise(audio) })
      : new OscillatorNode(audio, { type: wave });
  const pitched =
    source instanceof OscillatorNode
      ? source
      : source.connect(new BiquadFilterNode(audio, { type: "bandpass" }));
  /** @type {OscillatorNode} */ (pitched).frequency
    .setValueAtTime(hz, start)
    .exponentialRampToValueAtTime(to, end);
  pitched.connect(volume).connect(audio.destination);
  source.start(start);
  source.stop(end);
}

/** @type {AudioBuffer | undefined} */
let hiss;

/** @param {AudioContext} audio */
function noise(audio) {
  if (!hiss) {
    hiss = audio.createBuffer(1, audio.sampleRate / 4, audio.sampleRate);
    hiss.copyToChannel(
      Float32Array.from({ length: hiss.length }, () => 2 * Math.random() - 1),
      0,
    );
  }
  return hiss;
}
