// Measures the gzipped code that an `earth` embed downloads, against three.js and globe.gl.
import { codeLoadedBy, gzippedSize } from "../support/code-size.js";
import { globeScript, threeSphere, VIEWPORT } from "./peers.js";

const kilobytes = (bytes) => `${(bytes / 1000).toFixed(1)} KB`;

export default async function ({ browser, site }) {
  const page = await browser.newPage({ viewport: VIEWPORT });
  const { sizes, total } = await codeLoadedBy(page, site, "embed.html?scene=earth");
  await page.close();
  for (const [file, size] of Object.entries(sizes)) console.log(`  ${file}: ${kilobytes(size)}`);
  console.log(`Tellurion, gzipped: ${kilobytes(total)} (at most 140)`);
  for (const [name, code] of [
    ["three.js sphere", threeSphere()],
    ["globe.gl", globeScript],
  ]) {
    const size = gzippedSize(code);
    console.log(`${name}: ${kilobytes(size)}; ratio ${(total / size).toFixed(2)}`);
  }
}
