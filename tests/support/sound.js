// Makes small films with sound, reads their WAV files, and records what a page sends to Web Audio.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { flags, scratch, tellurion } from "./pictures.js";

export const RATE = 48000;

export const pathOf = (seconds, scale = 1) =>
  [0, seconds].map((time) => [time, 0, 1, 0, 5 + time, 0, -0.2, scale]);

export const filmWith = (fields) => JSON.stringify({ version: 1, path: pathOf(60), ...fields });

// Saves a film in a folder of its own, with any other files, and renders it into `out` there.
export function renderFilm(name, fields, params, files = {}) {
  const folder = join(scratch, name);
  mkdirSync(folder, { recursive: true });
  for (const [file, bytes] of Object.entries({ "film.json": filmWith(fields), ...files }))
    writeFileSync(join(folder, file), bytes);
  const [src, out] = [join(folder, "film.json"), join(folder, "out")];
  const result = tellurion("render", "film", ...flags({ src, out, size: "32x18", ...params }));
  return { ...result, folder, out };
}

// Returns the left channel of 16-bit stereo samples.
export const leftOf = (bytes) =>
  Array.from({ length: bytes.length / 4 }, (_, i) => bytes.readInt16LE(4 * i) / 32768);

export const readSound = (out) => leftOf(readFileSync(join(out, "sound.wav")).subarray(44));

export const onset = (samples) => samples.findIndex((x) => Math.abs(x) > 0.01) / RATE;

// Returns the amplitude at one frequency, by a Fourier sum.
export function strength(samples, hz) {
  const sum = (wave) => samples.reduce((s, x, i) => s + x * wave((2 * Math.PI * hz * i) / RATE), 0);
  return (2 * Math.hypot(sum(Math.sin), sum(Math.cos))) / samples.length;
}

// Returns a mono WAV file of a sine wave with an amplitude of 0.25.
export function toneFile(hz, seconds, rate = 22050) {
  const file = Buffer.alloc(44 + 2 * seconds * rate);
  file.write("RIFF....WAVEfmt ....................data");
  const words = { 4: file.length - 8, 16: 16, 20: 0x10001, 24: rate, 28: 2 * rate, 32: 0x100002 };
  for (const [at, word] of Object.entries({ ...words, 40: file.length - 44 }))
    file.writeUInt32LE(word, Number(at));
  for (let i = 0; i < seconds * rate; i++)
    file.writeInt16LE(Math.round(8192 * Math.sin((2 * Math.PI * hz * i) / rate)), 44 + 2 * i);
  return file;
}

// Pass this to addInitScript. In the page, `contexts` then lists the audio contexts, `sources` the
// buffers that were started, and `queued()` those that are still to play. A source's `filmTime` is
// what the widget's clock will show when the source is heard.
export function watchAudio() {
  Object.assign(window, { contexts: [], sources: [] });
  window.queued = () =>
    window.sources.filter((one) => !one.isStopped && one.end > one.node.context.currentTime);
  window.AudioContext = class extends AudioContext {
    constructor(options) {
      super(options);
      window.contexts.push(this);
    }
  };
  const { start, stop } = AudioBufferSourceNode.prototype;
  AudioBufferSourceNode.prototype.start = function (when, offset = 0) {
    const { time, params } = view.state();
    const lead = when - this.context.currentTime;
    const filmTime = time + (lead + this.context.outputLatency) * params.speed;
    const end = when + (this.buffer.duration - offset) / this.playbackRate.value;
    window.sources.push({ node: this, when, end, offset, lead, filmTime });
    start.call(this, when, offset);
  };
  AudioBufferSourceNode.prototype.stop = function (when) {
    window.sources.find(({ node }) => node === this).isStopped = true;
    stop.call(this, when);
  };
}
