// Measures scene `model` against three.js, with Knight.glb under the same panorama and sun.
import { existsSync } from "node:fs";
import { builtCore } from "../../tools/scenes.js";
import { codeLoadedBy, gzippedSize } from "../support/code-size.js";
import { addThreeRoutes, KNIGHT, knightPages } from "../support/three-model.js";
import { cpuPerFrame, EMPTY_PAGE, times } from "./frame-cost.js";
import { median, VIEWPORT } from "./peers.js";

const RUNS = 3;
const LINK = {
  offline: false,
  latency: 40,
  downloadThroughput: 10e6 / 8,
  uploadThroughput: 10e6 / 8,
};

// Times the first frame, from navigation with an empty cache until the GPU has finished.
async function firstFrame(browser, url) {
  const page = await browser.newPage({ viewport: VIEWPORT });
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Network.enable");
  await devtools.send("Network.emulateNetworkConditions", LINK);
  await page.waitForTimeout(700); // Lets the last page's work end.
  await page.goto(url);
  const finished = await page.evaluate(async () => {
    const view = document.querySelector("tellurion-view");
    const canvas = await (view?.ready.then(() => view.shadowRoot.querySelector("canvas")) ??
      window.textured);
    const gl = canvas.getContext("webgl2");
    gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
    return performance.now();
  });
  await page.close();
  return finished;
}

const ratio = (ours, theirs) => `ratio ${(ours / theirs).toFixed(2)}`;

async function compareStarts(browser, site, core, script) {
  const { ours, theirs } = knightPages(site, core, { speed: 0 });
  const page = await browser.newPage({ viewport: VIEWPORT });
  const { total } = await codeLoadedBy(page, site, ours.slice(site.url.length));
  await page.close();
  const peer = gzippedSize(script);
  console.log(`Code, gzipped: ${total} bytes; three.js ${peer}; ${ratio(total, peer)} (under 1)`);

  const runs = [[], []];
  for (let run = 0; run < RUNS; run++)
    for (const [i, url] of [ours, theirs].entries()) runs[i].push(await firstFrame(browser, url));
  const [a, b] = runs.map(median);
  console.log(
    `First frame: ${a.toFixed(0)} ms; three.js ${b.toFixed(0)} ms; ${ratio(a, b)} (at most 1)`,
  );
}

async function compareFrames(browser, site, core) {
  const pages = knightPages(site, core);
  // A small viewport speeds up the software renderer, and does not change the main thread's work.
  const small = { newPage: () => browser.newPage({ viewport: { width: 160, height: 120 } }) };
  site.routes["/empty.html"] = EMPTY_PAGE;
  const empty = await cpuPerFrame(small, `${site.url}empty.html`);
  const theirs = await cpuPerFrame(small, pages.theirs);
  const ours = await cpuPerFrame(small, pages.ours);
  console.log(`A page that only clears a canvas: ${times(empty)}`);
  console.log(`three.js: ${times(theirs)}`);
  console.log(`Tellurion: ${times(ours)}`);
  console.log(
    `Script ${ratio(ours.script, theirs.script)} (at most 0.35); whole thread ${ratio(ours.all, theirs.all)}`,
  );
  console.log(`Wasm memory: ${(ours.memory / 1e6).toFixed(1)} MB (at most 128)`);
}

export default async function ({ browser, site }) {
  if (!existsSync(KNIGHT)) return console.log(`Skipped: ${KNIGHT} is absent.`);
  const core = await builtCore();
  await compareStarts(browser, site, core, addThreeRoutes(site));
  await compareFrames(browser, site, core);
}
