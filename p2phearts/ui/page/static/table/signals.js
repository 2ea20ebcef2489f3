// What reaches a player who is not looking: sounds, a buzz and the title.

/** @import { Cue } from "./view" */

import { recall } from "../memory.js";

const SWISHES = { card: 0.06, sweep: 0.25 };
const BETWEEN_CUES = 0.5;

/** @type {AudioContext | null} */
let audio = null;
let touched = false;
let hushed = false;

// A browser allows neither sound nor a buzz before the first touch.
for (const name of ["click", "keydown"]) {
  addEventListener(name, () => {
    touched = true;
    const Context = window.AudioContext || /** @type {any} */ (window).webkitAudioContext;
    if (!Context || recall("sound") === "off") return;
    audio = audio || new Context();
    if (audio && audio.state !== "running") audio.resume().catch(() => {});
  });
}

/** @param {boolean} quiet no sound of cards, until this is called again */
export function hush(quiet) {
  hushed = quiet;
}

/** @type {(context: AudioContext, source: AudioNode, start: number, length: number, volume: number) => void} */
function shape(context, source, start, length, volume) {
  const gain = context.createGain();
  gain.gain.setValueAtTime(0.0001, start);
  gain.gain.exponentialRampToValueAtTime(volume, start + 0.012);
  gain.gain.exponentialRampToValueAtTime(0.0001, start + length);
  source.connect(gain);
  gain.connect(context.destination);
}

const isSilent = () => !audio || audio.state !== "running" || recall("sound") === "off";

/** @param {keyof typeof SWISHES} name */
export function sound(name) {
  if (!audio || isSilent() || hushed) return;
  const noise = audio.createBufferSource();
  const buffer = audio.createBuffer(1, 8000, 22050);
  const samples = buffer.getChannelData(0);
  for (let index = 1; index < samples.length; index++) {
    samples[index] = 0.6 * samples[index - 1] + Math.random() - 0.5;
  }
  noise.buffer = buffer;
  shape(audio, noise, audio.currentTime, SWISHES[name], 0.09);
  noise.start(audio.currentTime);
}

/** @type {(cues: Cue[], heard: Cue[]) => void} */
export function playCues(cues, heard) {
  let delay = 0;
  for (const { id, name, notes } of cues) {
    const beckons = name === "turn" || name === "knock";
    if (heard.some((old) => old.id === id) || (document.hidden && !beckons)) continue;
    if (beckons && touched && navigator.vibrate) navigator.vibrate([40, 60, 40]);
    if (!audio || isSilent()) continue;
    for (const [pitch, start, length] of notes) {
      const [tone, at] = [audio.createOscillator(), audio.currentTime + delay + start];
      tone.type = pitch < 300 ? "triangle" : "sine";
      tone.frequency.value = pitch;
      shape(audio, tone, at, length, 0.1);
      tone.start(at);
      tone.stop(at + length);
    }
    delay += BETWEEN_CUES;
  }
}

/** @param {string} asked what is due from the player, if anything */
export function signalTurn(asked) {
  const { dataset } = document.body;
  if (asked === (dataset.asked || "")) return;
  document.title = asked ? "♥ Your turn · Hearts" : "Hearts";
  if (asked) dataset.asked = asked;
  else delete dataset.asked;
}
