// Measures the film that ships: its download size, the cost of a frame and of a seek, and its
// memory.
import { readFileSync } from "node:fs";
import { builtCore, DIST } from "../../tools/scenes.js";
import { gzippedSize } from "../support/code-size.js";
import { cpuPerFrame, EMPTY_PAGE, times } from "./frame-cost.js";
import { median } from "./peers.js";

// A small viewport speeds up the software renderer, and does not change the main thread's work.
const SMALL = { viewport: { width: 240, height: 200 } };
const SEEKS = 40;

const megabytes = (bytes) => `${(bytes / 1e6).toFixed(2)} MB`;

// Hides the software renderer's name, so that the widget draws as it would on a GPU: straight to
// its canvas, with every effect.
function hideSoftware() {
  const { getParameter } = WebGL2RenderingContext.prototype;
  WebGL2RenderingContext.prototype.getParameter = function (name) {
    return name === this.RENDERER ? "GPU" : getParameter.call(this, name);
  };
}

// The worker that makes the landscape ends as soon as it has answered. This notes its memory and
// the widget's at that moment.
function watchWorkerMemory() {
  window.Worker = class extends Worker {
    constructor(url) {
      super(url);
      this.addEventListener("message", ({ data }) => {
        const widget = document.querySelector("tellurion-view").stats().memoryBytes;
        if (data.result?.memoryBytes) window.withWorker = data.result.memoryBytes + widget;
      });
    }
  };
}

async function open(browser, site) {
  const files = [];
  site.routes["*"] = ({ url }) => {
    files.push(readFileSync(DIST + url.split("?")[0]));
    return false;
  };
  const page = await browser.newPage();
  await page.addInitScript(watchWorkerMemory);
  await page.goto(`${site.url}embed.html?scene=film&speed=0`);
  await page.evaluate(() => document.querySelector("tellurion-view").snapshot());
  delete site.routes["*"];
  const sum = (size) => megabytes(files.reduce((total, file) => total + size(file), 0));
  console.log(`Downloaded: ${sum((file) => file.length)}; gzipped ${sum(gzippedSize)} (at most 4)`);
  return page;
}

// Returns a function that sets the time, and measures the main thread's milliseconds until the
// picture is submitted.
async function seeker(page) {
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Performance.enable", { timeDomain: "threadTicks" });
  const busy = async () => {
    const { metrics } = await devtools.send("Performance.getMetrics");
    return 1000 * metrics.find(({ name }) => name === "TaskDuration").value;
  };
  return async (values) => {
    const start = await busy();
    await page.evaluate(async (given) => {
      const view = document.querySelector("tellurion-view");
      await view.set(given);
      await new Promise(requestAnimationFrame);
      await new Promise(requestAnimationFrame);
    }, values);
    return (await busy()) - start;
  };
}

// Traces some work, and returns its result and the thread time of the page's longest script.
async function longestScript(browser, page, work) {
  await browser.startTracing(page, { categories: ["devtools.timeline"] });
  const result = await work();
  const { traceEvents } = JSON.parse(await browser.stopTracing());
  const scripts = traceEvents.filter(({ name }) =>
    /^(FunctionCall|RunMicrotasks|TimerFire|FireAnimationFrame)$/.test(name),
  );
  return [result, Math.max(...scripts.map(({ tdur = 0 }) => tdur)) / 1000];
}

async function seeks(browser, page, duration) {
  const seek = await seeker(page);
  const [first, longest] = await longestScript(browser, page, () => seek({ time: duration }));
  console.log(
    `The first jump to the end: ${first.toFixed(0)} ms in all, the longest script ${longest.toFixed(0)} ms`,
  );
  const all = [];
  // The first round builds shaders.
  for (let i = 0; i < 2 * SEEKS; i++)
    all.push(await seek({ time: (((17 * i) % SEEKS) / SEEKS) * duration }));
  const later = all.slice(SEEKS);
  console.log(
    `A seek once simulated: median ${median(later).toFixed(1)} ms, worst ${Math.max(...later).toFixed(1)} ms (at most 16)`,
  );
  const { memoryBytes } = await page.evaluate(() =>
    document.querySelector("tellurion-view").stats(),
  );
  const withWorker = await page.evaluate(() => window.withWorker);
  console.log(
    `Wasm memory: ${megabytes(withWorker)} while the worker runs, then ${megabytes(memoryBytes)} (at most 96)`,
  );
}

function states(core, duration) {
  const took = (time) => {
    const start = performance.now();
    core.state("film", { time });
    return performance.now() - start;
  };
  const first = took(duration);
  const later = median(Array.from({ length: 21 }, (_, i) => took((i / 20) * duration)));
  console.log(
    `core.state: ${first.toFixed(0)} ms at first, at the end; then ${later.toFixed(1)} ms`,
  );
}

export default async function ({ browser, site }) {
  const small = {
    async newPage() {
      const page = await browser.newPage(SMALL);
      await page.addInitScript(hideSoftware);
      return page;
    },
  };
  const page = await open(small, site);
  const { duration_s: duration } = await page.evaluate(
    () => document.querySelector("tellurion-view").state().readouts,
  );
  await page.evaluate(() => document.querySelector("tellurion-view").set({ quality: "full" }));
  await seeks(browser, page, duration);
  await page.close();

  site.routes["/empty.html"] = EMPTY_PAGE;
  const empty = await cpuPerFrame(small, `${site.url}empty.html`);
  console.log(`A page that only clears a canvas: ${times(empty)}`);
  // At this speed, each software-rendered frame advances the film about as far as a frame at 60 Hz
  // would.
  for (const share of [0.05, 0.45, 0.75]) {
    const time = Math.round(share * duration);
    const url = `${site.url}embed.html?scene=film&quality=full&time=${time}&speed=0.05`;
    for (const more of ["", "&controls=none"]) {
      const cost = await cpuPerFrame(small, url + more, 40);
      console.log(`Playing from ${time} s${more}: ${times(cost)} (at most 4)`);
    }
  }
  states(await builtCore(), duration);
}
