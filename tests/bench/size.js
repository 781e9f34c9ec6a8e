// Measures the gzipped code that an embed downloads, and compares `earth` with
// three.js and globe.gl.
import { codeLoadedBy, gzippedSize } from "../support/code-size.js";
import { globeScript, threeSphere, VIEWPORT } from "./peers.js";

const kilobytes = (bytes) => `${(bytes / 1000).toFixed(1)} KB`;

// Prints the sizes of an embed's files, and returns their sum.
async function measure(browser, site, scene, viewport, aim) {
  const page = await browser.newPage({ viewport });
  const { sizes, total } = await codeLoadedBy(page, site, `embed.html?scene=${scene}`);
  await page.close();
  console.log(`${scene}, ${viewport.width} pixels wide: ${kilobytes(total)} (at most ${aim})`);
  for (const [file, size] of Object.entries(sizes)) console.log(`  ${file}: ${kilobytes(size)}`);
  return total;
}

export default async function ({ browser, site }) {
  await measure(browser, site, "figure", VIEWPORT, 100);
  await measure(browser, site, "sky", VIEWPORT, 130);
  await measure(browser, site, "earth", { width: 1280, height: 720 }, 80);
  const total = await measure(browser, site, "earth", VIEWPORT, 80);
  for (const [name, code] of [
    ["three.js sphere", threeSphere()],
    ["globe.gl", globeScript],
  ]) {
    const size = gzippedSize(code);
    console.log(`${name}: ${kilobytes(size)}; ratio ${(total / size).toFixed(2)}`);
  }
}
