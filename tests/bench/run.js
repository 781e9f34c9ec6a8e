// Runs the benchmarks, which print every number in docs/performance.md and docs/accuracy.md.
// Arguments choose parts, as in `make -f Makefile.emscripten bench ONLY=size`.
import { cpus } from "node:os";
import { launch, serve } from "../support/browser.js";

const PARTS = [
  "size",
  "first-frame",
  "frame-cost",
  "accuracy",
  "ephemeris",
  "sgp4",
  "catalogue-frame",
  "scene-graph-frame",
  "graph",
  "figure",
  "terrain",
  "mars",
  "glass",
  "model",
  "film",
  "lesson",
  "scaling",
];
const chosen = process.argv.length > 2 ? process.argv.slice(2) : PARTS;
const browser = await launch();
const site = await serve();
try {
  console.log(
    `${cpus().length} × ${cpus()[0].model}; Chromium ${browser.version()} on SwiftShader`,
  );
  for (const part of chosen) {
    if (!PARTS.includes(part)) throw new Error(`"${part}" is not one of ${PARTS.join(", ")}.`);
    console.log(`\n## ${part}`);
    await (await import(`./${part}.js`)).default({ browser, site });
  }
} finally {
  await browser.close();
  site.close();
}
