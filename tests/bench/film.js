// The project's own film: what it downloads, a frame while it plays, seeks, and memory.
import { readFileSync } from "node:fs";
import { builtCore, DIST } from "../../tools/scenes.js";
import { gzippedSize } from "../support/code-size.js";
import { cpuPerFrame, EMPTY_PAGE, times } from "./frame-cost.js";
import { median } from "./peers.js";

// The main thread's work is the same at any size, and the software renderer's is not.
const SMALL = { viewport: { width: 240, height: 200 } };
const SEEKS = 40;

const megabytes = (bytes) => `${(bytes / 1e6).toFixed(2)} MB`;

// Like a computer with a GPU, it then draws straight on its canvas and leaves out no effect.
function hideSoftware() {
  const { getParameter } = WebGL2RenderingContext.prototype;
  WebGL2RenderingContext.prototype.getParameter = function (name) {
    return name === this.RENDERER ? "GPU" : getParameter.call(this, name);
  };
}

async function open(browser, site) {
  const files = [];
  site.routes["*"] = ({ url }) => {
    files.push(readFileSync(DIST + url.split("?")[0]));
    return false;
  };
  const page = await browser.newPage();
  await page.goto(`${site.url}embed.html?scene=film&speed=0`);
  await page.evaluate(() => document.querySelector("tellurion-view").snapshot());
  delete site.routes["*"];
  const sum = (size) => megabytes(files.reduce((total, file) => total + size(file), 0));
  console.log(`Downloaded: ${sum((file) => file.length)}; gzipped ${sum(gzippedSize)} (at most 4)`);
  return page;
}

// The main thread's milliseconds from a change of time until its picture has been handed over.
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

// The most thread time that one script of the page takes during some work, from a trace.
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
  console.log(`Wasm memory, with the worker's: ${megabytes(memoryBytes)} (at most 256)`);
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
  // So slowly that each frame moves the film on about as far as one of 60 a second would.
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
