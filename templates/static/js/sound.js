import { isOn } from './preferences.js';

/** @typedef {{pitch: number, at: number, length: number, volume: number, fall?: number}} Note */

/**
 * A short tone that drops in pitch is heard as wood on wood.
 * @param {number} pitch
 * @param {number} at
 * @returns {Note[]}
 */
const knock = (pitch, at) => [
  { pitch, at, length: 0.08, volume: 0.5, fall: 0.5 },
  { pitch: pitch * 4.3, at, length: 0.03, volume: 0.18, fall: 0.7 },
];

/** @param {number[]} pitches */
const chime = (...pitches) => pitches.map((pitch, index) => ({ pitch, at: index * 0.11, length: 0.35, volume: 0.16 }));

/** @satisfies {Record<string, Note[]>} */
const SOUNDS = {
  move: knock(260, 0),
  capture: [...knock(340, 0), ...knock(230, 0.07)],
  start: chime(523, 784),
  end: chime(659, 523, 392),
  notice: chime(880),
  lowTime: chime(988, 988, 988),
};

const STALE_MILLISECONDS = 500;

/** @type {AudioContext | undefined} */
let context;

/** @param {keyof typeof SOUNDS} name */
export function playSound(name) {
  if (!isOn('sound')) return;
  const audio = (context ??= new AudioContext());
  const asked = performance.now();
  // A browser keeps a page silent until it is touched; what it held back is then out of date.
  audio.resume().then(() => {
    if (performance.now() - asked < STALE_MILLISECONDS) SOUNDS[name].forEach((note) => sound(audio, note));
  }, console.warn);
}

/**
 * @param {AudioContext} audio
 * @param {Note} note
 */
function sound(audio, { pitch, at, length, volume, fall = 1 }) {
  const start = audio.currentTime + at;
  const tone = new OscillatorNode(audio, { type: 'triangle' });
  const loudness = new GainNode(audio);
  tone.frequency.setValueAtTime(pitch, start).exponentialRampToValueAtTime(pitch * fall, start + length);
  loudness.gain.setValueAtTime(volume, start).exponentialRampToValueAtTime(0.001, start + length);
  tone.connect(loudness).connect(audio.destination);
  tone.start(start);
  tone.stop(start + length);
}
