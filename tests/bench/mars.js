// Measures scene `mars` with a 400 MB terrain model: three ways of opening it, a frame, and baked
// against per-pixel colour.
import assert from "node:assert/strict";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import {
  HIRISE_LABEL,
  LARGE,
  withoutRanges,
  withRanges,
  writeLargeModel,
} from "../support/terrain.js";
import { cpuPerFrame, EMPTY_PAGE, times } from "./frame-cost.js";
import { VIEWPORT } from "./peers.js";

const LOW_FLIGHT = { view: "fly", altitude: 10, airspeed: 60, camera: "20,11,100" };

// Runs in the page. A GL fence tells when the GPU has finished, without blocking the thread.
async function timeLoad(source) {
  const view = document.querySelector("tellurion-view");
  const pause = () => new Promise((resume) => setTimeout(resume, 10));
  const until = async (holds) => {
    while (!holds()) await pause();
  };
  const gl = view.shadowRoot.querySelector("canvas").getContext("webgl2");
  const drawn = async () => {
    const fence = gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
    gl.flush();
    await until(() => gl.getSyncParameter(fence, gl.SYNC_STATUS) === gl.SIGNALED);
  };
  await drawn();
  const tasks = [0];
  new PerformanceObserver((list) =>
    tasks.push(...list.getEntries().map((task) => task.duration)),
  ).observe({ type: "longtask" });
  const start = performance.now();
  await view.load(source ?? document.querySelector("input").files);
  const { frames } = view.stats();
  await until(() => view.stats().frames > frames);
  await drawn();
  const picture = performance.now() - start;
  await until(() => view.state().readouts.min_m !== null);
  const whole = performance.now() - start;
  await view.set({ camera: "20,25,40" });
  for (
    let seen = -1;
    seen < view.stats().frames;
    await new Promise((resume) => setTimeout(resume, 2000))
  ) {
    seen = view.stats().frames;
    await drawn();
  }
  const task = Math.max(...tasks);
  await view.snapshot(); // This waits for every clipmap level, so that all memory is counted.
  return {
    picture,
    whole,
    task,
    memory: view.stats().memoryBytes,
    width: view.state().readouts.width,
  };
}

async function load(browser, site, label, source, path) {
  const page = await browser.newPage({ viewport: VIEWPORT });
  await page.goto(`${site.url}drop.html`);
  await page.evaluate(() => document.querySelector("tellurion-view").snapshot());
  await page.setInputFiles("body > input", path);
  const { picture, whole, task, memory, width } = await page.evaluate(timeLoad, source);
  assert.equal(width, LARGE.width);
  await page.close();
  console.log(
    `${label}: first picture ${picture.toFixed(0)} ms; statistics ${whole.toFixed(0)} ms; longest task ` +
      `${task ? task.toFixed(0) : "under 50"} ms (at most 100); wasm ${(memory / 1e6).toFixed(0)} MB (at most 256)`,
  );
}

// Returns the time until the picture can be read back, nearly all of which is GPU time.
async function drawingMs(page, params) {
  return page.evaluate(async (values) => {
    const view = document.querySelector("tellurion-view");
    await view.set(values);
    await view.snapshot();
    const gl = view.shadowRoot.querySelector("canvas").getContext("webgl2");
    const all = [];
    for (let i = 0; i < 7; i++) {
      const start = performance.now();
      view.set({ haze: 1 + i / 100 });
      await new Promise(requestAnimationFrame);
      gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
      all.push(performance.now() - start);
      // Quicker changes would count as a drag, and lower the resolution.
      await new Promise((resume) => setTimeout(resume, 400));
    }
    return all.sort((a, b) => a - b)[3];
  }, params);
}

async function pictures(browser, site) {
  const page = await browser.newPage({ viewport: VIEWPORT });
  await page.goto(`${site.url}embed.html?scene=mars&controls=none&camera=0,60,3000`);
  const [baked, unbaked] = [
    await drawingMs(page, { bake: true }),
    await drawingMs(page, { bake: false }),
  ];
  console.log(
    `Drawing with baked colour ${baked.toFixed(0)} ms, per pixel ${unbaked.toFixed(0)} ms; ratio ${(unbaked / baked).toFixed(1)}`,
  );
  await page.setViewportSize({ width: 960, height: 320 });
  for (const [name, src] of [
    ["the landscape", null],
    ["400 MB", "ranges.img"],
  ]) {
    const triangles = await page.evaluate(
      async (values) => {
        const view = document.querySelector("tellurion-view");
        await view.set(values);
        await view.snapshot();
        await view.snapshot(); // The first frame's count includes baking.
        return view.stats().triangles;
      },
      { src, bake: true, ...LOW_FLIGHT },
    );
    console.log(`Triangles 10 m over ${name}, in a 3:1 picture: ${triangles} (at most 500,000)`);
  }
  await page.close();
}

export default async function ({ browser, site }) {
  if (!existsSync(HIRISE_LABEL)) return console.log(`Skipped: ${HIRISE_LABEL} is absent.`);
  const folder = mkdtempSync(join(tmpdir(), "tellurion-"));
  const path = join(folder, "model.img");
  try {
    writeLargeModel(path);
    Object.assign(site.routes, {
      "/ranges.img": withRanges(path),
      "/whole.img": withoutRanges(path),
      "/empty.html": EMPTY_PAGE,
      "/drop.html": `<!doctype html><script src="tellurion.js"></script><body style="margin:0">
        <tellurion-view scene="mars"></tellurion-view><input type="file" hidden>`,
    });
    await load(browser, site, "Dropped (first picture within 2000)", null, path);
    await load(browser, site, "With ranges (within 2000)", "ranges.img", path);
    await load(browser, site, "Without ranges", "whole.img", path);
    await pictures(browser, site);
    console.log(
      `A page that only clears a canvas: ${times(await cpuPerFrame(browser, `${site.url}empty.html`))}`,
    );
    for (const more of [{}, { src: "ranges.img" }]) {
      const query = new URLSearchParams({ scene: "mars", speed: 1, ...LOW_FLIGHT, ...more });
      const cost = await cpuPerFrame(browser, `${site.url}embed.html?${query}`, 40);
      console.log(
        `Flying over ${more.src ? "400 MB" : "the landscape"}: ${times(cost)} (at most 2)`,
      );
    }
  } finally {
    rmSync(folder, { recursive: true });
  }
}
