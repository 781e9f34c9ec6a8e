// Times the first textured frame, from navigation with an empty cache until the GPU has finished.
import { addGlobePages, median, VIEWPORT } from "./peers.js";

const RUNS = 9;
const LINK = {
  offline: false,
  latency: 40,
  downloadThroughput: 10e6 / 8,
  uploadThroughput: 10e6 / 8,
};

// Runs in the page. Reading a pixel waits for the GPU.
function timeFirstFrame() {
  window.firstFrame = new Promise((resolve) => {
    const finish = (canvas) => {
      const issued = performance.now();
      const gl = canvas.getContext("webgl2");
      gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
      resolve({ issued, finished: performance.now() });
    };
    addEventListener("tellurion-ready", ({ target }) =>
      finish(target.shadowRoot.querySelector("canvas")),
    );
    addEventListener("DOMContentLoaded", () => window.textured?.then(finish));
  });
}

async function measure(browser, url) {
  const page = await browser.newPage({ viewport: VIEWPORT });
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Network.enable");
  await devtools.send("Network.emulateNetworkConditions", LINK);
  await page.addInitScript(timeFirstFrame);
  // Lets the last page's work end, and this page's process start.
  await page.waitForTimeout(700);
  await page.goto(url);
  const times = await page.evaluate(() => window.firstFrame);
  await page.close();
  return times;
}

export default async function ({ browser, site }) {
  addGlobePages(site);
  const pages = {
    Tellurion: "embed.html?scene=earth",
    "globe.gl": "globe.html",
    "globe.gl with only Tellurion's small map": "globe-small.html",
  };
  const runs = Object.keys(pages).map(() => []);
  for (let run = 0; run < RUNS; run++) {
    for (const [i, path] of Object.values(pages).entries()) {
      runs[i].push(await measure(browser, site.url + path));
    }
  }
  for (const [i, name] of Object.keys(pages).entries()) {
    const figures = ["issued", "finished"].map((stage) => {
      const [ours, theirs] = [0, i].map((k) => median(runs[k].map((times) => times[stage])));
      return `${stage} ${theirs.toFixed(0)} ms${i ? ` (ratio ${(ours / theirs).toFixed(2)})` : ""}`;
    });
    console.log(`${name}: ${figures.join(", ")}`);
  }
  console.log("The two ratios are to be at most 0.2 and 0.45.");
}
