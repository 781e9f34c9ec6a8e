// Measures how much code a page downloads.
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { DIST } from "../../tools/scenes.js";

export const gzippedSize = (bytes) => gzipSync(bytes).length;

// Returns the gzipped size of each script and wasm module that a page and its workers request
// before the picture has full detail.
export async function codeLoadedBy(page, site, path) {
  const sizes = {};
  site.routes["*"] = ({ url }) => {
    if (/\.(js|wasm)$/.test(url)) sizes[url.slice(1)] = gzippedSize(readFileSync(DIST + url));
    return false;
  };
  await page.goto(site.url + path);
  await page.evaluate(() => document.querySelector("tellurion-view").snapshot());
  delete site.routes["*"];
  return { sizes, total: Object.values(sizes).reduce((sum, size) => sum + size) };
}
