// Measures a frame's main-thread CPU time, its allocations in C, and the wasm memory.
import { execFileSync } from "node:child_process";
import { addGlobePages, VIEWPORT } from "./peers.js";

const WARM_UP = 0.4; // as a fraction of the measured frames
const FRAMES = 150;

// This page shows what the browser itself spends on any animated WebGL frame.
export const EMPTY_PAGE = `<!doctype html><canvas width="640" height="400"></canvas><script>
  const gl = document.querySelector("canvas").getContext("webgl2");
  window.frames_drawn = 0;
  (function draw() {
    gl.clear(gl.COLOR_BUFFER_BIT);
    window.frames_drawn++;
    requestAnimationFrame(draw);
  })();
</script>`;

// Measures thread time, so that waiting for the software renderer does not count.
export async function cpuPerFrame(browser, url, frames = FRAMES) {
  const page = await browser.newPage({ viewport: VIEWPORT });
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Performance.enable", { timeDomain: "threadTicks" });
  await page.goto(url);
  await page.evaluate(async () => {
    const view = document.querySelector("tellurion-view");
    await (view?.snapshot() ?? window.textured);
    window.count = () => view?.stats().frames ?? window.frames_drawn;
  });
  const after = async (goal) => {
    const count = await page.evaluate(async (more) => {
      const goal = window.count() + more;
      while (window.count() < goal) await new Promise((resume) => setTimeout(resume, 1000));
      return window.count();
    }, goal);
    const { metrics } = await devtools.send("Performance.getMetrics");
    return { count, ...Object.fromEntries(metrics.map(({ name, value }) => [name, value])) };
  };
  const [start, end] = [await after(WARM_UP * frames), await after(frames)];
  const memory = await page.evaluate(
    () => document.querySelector("tellurion-view")?.stats().memoryBytes,
  );
  await page.close();
  const each = (name) => (1000 * (end[name] - start[name])) / (end.count - start.count);
  return { script: each("ScriptDuration"), all: each("TaskDuration"), memory };
}

export const times = ({ script, all }) =>
  `script ${script.toFixed(2)} ms, whole thread ${all.toFixed(2)} ms`;

export default async function ({ browser, site }) {
  addGlobePages(site);
  const peer = await cpuPerFrame(browser, `${site.url}globe.html`);
  site.routes["/empty.html"] = EMPTY_PAGE;
  const empty = await cpuPerFrame(browser, `${site.url}empty.html`);
  console.log(`A page that only clears a canvas: ${times(empty)}`);
  console.log(`globe.gl: ${times(peer)}`);
  let memory = 0;
  const aids = "axis,equator,tropics,graticule,ecliptic,terminator,subsolar,analemma";
  for (const query of ["scene=earth", `show=${aids}&observer=52,13&speed=3600`]) {
    const ours = await cpuPerFrame(browser, `${site.url}embed.html?${query}`);
    memory = Math.max(memory, ours.memory);
    console.log(
      `${query}: ${times(ours)}; that is ${(ours.all / peer.all).toFixed(2)} of globe.gl's, and ` +
        `${(ours.all / empty.all).toFixed(2)} of the empty page's (at most 1.4)`,
    );
  }
  const report = execFileSync(
    `${process.env.TELLURION_BUILD ?? "build/bench"}/tests/unit/test_render`,
    {
      encoding: "utf8",
      stdio: "pipe",
    },
  );
  console.log(report.match(/allocations in .*/)[0]);
  console.log(`Wasm memory: ${(memory / 1e6).toFixed(1)} MB (at most 12)`);
}
