// Tests rendering frames and a WAV file from the command line, and that a browser plays the same
// sound.
import assert from "node:assert/strict";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { flags, nativePicture, readPng, scratch, tellurion } from "../support/pictures.js";
import { slow } from "../support/slow.js";
import {
  filmWith,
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

const size = "48x32";

test("a run of frames holds the very pictures of its times, and spares other files", () => {
  const out = join(scratch, "my frames");
  mkdirSync(out);
  for (const name of ["notes.txt", "frame-00003.png"]) writeFileSync(join(out, name), "mine");
  const run = { time: 1, until: 2.5, speed: 2, fps: 4, size, out };
  const { status, stdout, stderr } = tellurion("render", "bounce", ...flags(run));
  assert.equal(status, 0, stderr);
  assert.deepEqual(readdirSync(out), [
    ...[0, 1, 2, 3].map((i) => `frame-0000${i}.png`),
    "notes.txt",
  ]);
  assert.equal(readFileSync(join(out, "frame-00003.png"), "utf8"), "mine");
  const last = readPng(readFileSync(join(out, "frame-00002.png")));
  assert.deepEqual(last.data, nativePicture({ time: 2, speed: 2 }, size, "bounce").data);
  assert.match(stderr, /^\[#{30}\] 100% {2}3\/3 frames$/m);
  assert.doesNotMatch(stderr, /\r/);
  assert.equal(
    stdout,
    `ffmpeg -framerate 4 -i '${out}/frame-%05d.png' -t 0.750000 -pix_fmt yuv420p bounce.mp4\n`,
  );
});

test("a wrong run is refused with what to do", () => {
  const out = join(scratch, "never");
  for (const [params, message] of [
    [{ fps: 30, out }, /Add --until/],
    [{ until: 1 }, /needs --out DIR/],
    [{ until: 1, out: "film.mp4" }, /fills a folder/],
    [{ until: 1, time: 2, out }, /until: "1" is not after/],
    [{ until: 1, fps: 0, out }, /fps: /],
    [{ until: 1e4, out }, /300000 frames/],
  ]) {
    const { status, stderr } = tellurion("render", "bounce", ...flags(params));
    assert.equal(status, 2);
    assert.match(stderr, message);
  }
  assert.ok(!readdirSync(scratch).includes("never"));
});

test("the WAV is as long as the frames, and mixes cues in step with the film's own audio", () => {
  const film = { path: pathOf(60, 0.5), sounds: [{ sound: "glass", at: 1.25 }], audio: "a.wav" };
  const run = { time: 0.5, until: 3.5, fps: 1 };
  const { out, status, stderr } = renderFilm("mix", film, run, { "a.wav": toneFile(1000, 1) });
  assert.equal(status, 0, stderr);
  const samples = readSound(out);
  assert.equal(samples.length, 3 * RATE);
  assertNear(strength(samples.slice(0, 0.4 * RATE), 1000), 0.25, 0.002);
  assertNear(1.5 + onset(samples.slice(RATE)), 2.5, 0.002);
});

test(
  "the widget is silent until asked, then plays the WAV's samples until it is paused",
  slow,
  async () => {
    const film = { sounds: [{ sound: "music", mood: "chase" }, { sound: "siren" }] };
    const wave = readSound(renderFilm("same", film, { until: 20, fps: 0.05 }).out);
    site.routes["/film.json"] = filmWith(film);
    const page = await newPage({ width: 240, height: 160 });
    await page.addInitScript(watchAudio);
    await page.goto(
      `${site.url}embed.html?scene=film&src=film.json&sound=on&controls=time&speed=0`,
    );
    await ready(page);
    await set(page, { speed: 1 });
    assert.equal(await page.evaluate(() => contexts.length), 0);

    await set(page, { speed: 0 });
    await press(page, "Sound");
    await set(page, { time: 5, speed: 1 });
    await page.waitForFunction(() => sources.length > 0, null, { polling: 50 });
    const { filmTime, samples } = await page.evaluate(() => ({
      filmTime: sources[0].filmTime,
      samples: [...sources[0].node.buffer.getChannelData(0).subarray(0, 200)],
    }));
    const at = wave.findIndex((_, i) => samples.every((x, j) => Math.abs(x - wave[i + j]) < 1e-4));
    assertNear(at / RATE, filmTime, 0.25);

    await set(page, { speed: 0 });
    assert.equal(await page.evaluate(() => queued().length), 0);
    await page.evaluate(() => view.remove());
    await page.waitForFunction(() => contexts[0].state === "closed", null, { polling: 50 });
  },
);
