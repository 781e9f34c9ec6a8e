// Tests the manual's ffmpeg command, and that the browser's sound stays in step with the film.
import assert from "node:assert/strict";
import { execFileSync, execSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { PROGRAM, scratch } from "../support/pictures.js";
import { slowTest as test } from "../support/slow.js";
import {
  filmWith,
  leftOf,
  onset,
  pathOf,
  RATE,
  readSound,
  renderFilm,
  strength,
  toneFile,
  watchAudio,
} from "../support/sound.js";
import { assertNear, newPage, press, ready, set, site } from "../support/widget.js";

const env = { ...process.env, PATH: `${resolve(dirname(PROGRAM))}:${process.env.PATH}` };
const shell = (line, cwd) => String(execSync(line, { cwd, env, stdio: "pipe" }));
const ffmpeg = (...words) =>
  execFileSync("ffmpeg", ["-v", "error", ...words, "-"], { maxBuffer: 1e8 });
const soundOf = (video) => leftOf(ffmpeg("-i", video, "-f", "s16le"));

function streamsOf(video) {
  const words = ["-v", "error", "-show_streams", "-of", "json", video];
  return JSON.parse(execFileSync("ffprobe", words)).streams;
}

test("the manual's lines make a video with sound", () => {
  const manual = readFileSync("docs/film-sound.md", "utf8");
  const [render, encode] = [/^tellurion render .*/m, /^ffmpeg .*/m].map((r) => manual.match(r)[0]);
  // A later flag replaces an earlier one.
  assert.equal(shell(`${render} --until 1.5 --size 64x36`, scratch), `${encode}\n`);
  shell(encode, scratch);
  const [video, audio] = streamsOf(join(scratch, "film.mp4"));
  assert.deepEqual(
    [video.codec_name, video.pix_fmt, video.width, video.nb_frames, video.r_frame_rate],
    ["h264", "yuv420p", 64, "45", "30/1"],
  );
  assert.deepEqual([audio.codec_name, audio.channels, audio.sample_rate], ["aac", 2, "48000"]);
  assertNear(Number(audio.duration), 1.5, 0.03);
  assert.ok(onset(soundOf(join(scratch, "film.mp4"))) >= 0);
});

test("the printed line adds an MP3, pads odd sizes, and leaves out stale frames", () => {
  const tone = "sine=frequency=1000:duration=1.5,volume=2";
  const files = { "my song.mp3": ffmpeg("-f", "lavfi", "-i", tone, "-f", "mp3") };
  const film = { sounds: [{ sound: "glass", at: 2.5 }], audio: "my song.mp3" };
  renderFilm("it's 100%", film, { until: 4, fps: 2 }, files);
  const run = { time: 1, until: 3, fps: 2, size: "33x19" };
  const { stdout, stderr, folder, out } = renderFilm("it's 100%", film, run, files);
  assert.match(stderr, /"my song.mp3": it is not a WAV file/);
  assertNear(onset(readSound(out)), 1.5, 0.002);
  shell(stdout, folder);
  const [video, audio] = streamsOf(join(folder, "film.mp4"));
  assert.deepEqual([video.width, video.height, video.nb_frames, audio.channels], [34, 20, "4", 2]);
  const samples = soundOf(join(folder, "film.mp4"));
  assert.ok(strength(samples.slice(0.1 * RATE, 0.4 * RATE), 1000) > 0.22);
  assertNear(1 + onset(samples.slice(RATE)), 1.5, 0.02);
});

test("WAV files as ffmpeg writes them are read", () => {
  for (const codec of ["pcm_u8", "pcm_s24le", "pcm_f32le"]) {
    const tone = "sine=frequency=1000:duration=1:sample_rate=96000";
    const files = { "a.wav": ffmpeg("-f", "lavfi", "-i", tone, "-c:a", codec, "-f", "wav") };
    const { out } = renderFilm(codec, { audio: "a.wav" }, { until: 1, fps: 1 }, files);
    assertNear(strength(readSound(out), 1000), 1 / 8, 0.002, codec);
  }
});

async function openFilm(fields, query = "") {
  site.routes["/film.json"] = filmWith({ sounds: [{ sound: "siren" }], ...fields });
  const page = await newPage({ width: 240, height: 160 });
  await page.addInitScript(watchAudio);
  await page.goto(`${site.url}embed.html?scene=film&src=film.json&controls=time&speed=1${query}`);
  await ready(page);
  return page;
}

const until = (page, check, value) => page.waitForFunction(check, value, { polling: 50 });
const playsFrom = (page, time) =>
  until(page, (t) => queued()[0]?.filmTime > t - 0.2 && queued()[0].filmTime < t + 5, time);
const sleeps = (page) =>
  until(page, () => queued().length === 0 && contexts[0].state === "suspended");
const sound = (page) => page.getByRole("button", { name: "Sound" });

test("an author's sound=on waits for a gesture on the widget", async () => {
  const page = await openFilm({}, "&sound=on");
  await page.evaluate(() => (navigator.audioSession = { type: "auto" })); // as on iOS
  await page.keyboard.press("Tab");
  await page.evaluate(() => view.shadowRoot.querySelector(".viewport").click());
  assert.equal(await page.evaluate(() => contexts.length), 0);
  assert.equal(await sound(page).getAttribute("aria-pressed"), "false");
  await page.mouse.click(120, 40);
  await until(page, () => queued().length > 0);
  assert.equal(await sound(page).getAttribute("aria-pressed"), "true");
  assert.equal(await page.evaluate(() => navigator.audioSession.type), "playback");
});

test("sound follows seeking, speed, reversing, a hidden tab and its button", async () => {
  const page = await openFilm({});
  await press(page, "Sound");
  await set(page, { time: 30 });
  await playsFrom(page, 30);
  await set(page, { time: 10, speed: 2 });
  await playsFrom(page, 10);
  const chunk = await page.evaluate(() => [...queued()[0].node.buffer.getChannelData(0)]);
  const within = (low) =>
    Math.max(...Array.from({ length: 60 }, (_, i) => strength(chunk, low + 10 * i)));
  assert.ok(within(1170) > 0.01, "the siren is an octave up");
  await set(page, { speed: -1 });
  await sleeps(page);
  await set(page, { time: 20, speed: 1 });
  await playsFrom(page, 20);
  const hide = (value) => {
    Object.defineProperty(document, "hidden", { value, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
  };
  await page.evaluate(hide, true);
  await sleeps(page);
  await page.evaluate(hide, false);
  await until(page, () => queued().length > 0);
  await press(page, "Sound");
  await sleeps(page);
  assert.equal(await page.evaluate(() => contexts.length), 1);
});

test("sound has no gap while each frame takes half a second", async () => {
  const page = await openFilm({});
  await press(page, "Sound");
  await until(page, () => queued().length > 25);
  const chunks = await page.evaluate(async () => {
    const first = sources.length - 1;
    for (let frame = 0; frame < 12; frame++) {
      await new Promise(requestAnimationFrame);
      for (const end = performance.now() + 500; performance.now() < end; );
    }
    return sources.slice(first).map(({ node, ...rest }) => rest);
  });
  assert.ok(chunks.length > 40);
  for (const [i, { when, lead, isStopped }] of chunks.entries()) {
    assert.ok(lead > 0 && !isStopped);
    if (i > 0) assertNear(when, chunks[i - 1].end, 1e-9);
  }
});

test("sound starts again with a film that loops, and follows a new path", async () => {
  const page = await openFilm({ path: pathOf(2) });
  await press(page, "Sound");
  // The state's time keeps growing while the film loops, so a time over 4 s is in the third loop or
  // later.
  await until(page, () =>
    queued().some(
      ({ filmTime, node }) => filmTime > 4 && node.buffer.getChannelData(0).some(Boolean),
    ),
  );
  const keys = pathOf(60, 0).map((key) => key.join(" "));
  await page.evaluate((text) => view.load(new File([text], "path.txt")), keys.join("\n"));
  await set(page, { time: 30 });
  await playsFrom(page, 30);
  const chunk = await page.evaluate(() => [...queued()[0].node.buffer.getChannelData(0)]);
  const lowered = Array.from({ length: 30 }, (_, i) => strength(chunk, 293 + 5 * i));
  assert.ok(Math.max(...lowered) > 0.035, "the siren is an octave down");
});

test("a film's own audio plays from the film's time, and a bad file is named", async () => {
  site.routes["/a.wav"] = (_, response) => response.end(toneFile(1000, 50));
  const page = await openFilm({ sounds: [], audio: "a.wav" });
  await set(page, { time: 20 });
  await press(page, "Sound");
  await until(page, () => queued().some(({ offset }) => offset > 20));
  const { offset, filmTime } = await page.evaluate(() => ({
    ...queued().find((one) => one.offset > 20),
    node: null,
  }));
  assertNear(offset, filmTime, 0.1);

  site.routes["/bad.mp3"] = "This is no sound.";
  site.routes["/other.json"] = filmWith({ audio: "bad.mp3" });
  await page.evaluate(() => view.load("other.json"));
  await until(page, () => events.some(({ message }) => /"bad.mp3".*cannot play/.test(message)));
  assert.equal(await page.evaluate(() => queued().some((one) => one.offset > 0)), false);
});
