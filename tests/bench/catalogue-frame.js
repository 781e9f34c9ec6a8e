// Times a frame that shows a whole satellite catalogue, against a page that only propagates it with
// satellite.js.
import { existsSync, readFileSync } from "node:fs";
import * as esbuild from "esbuild";
import { CATALOGUE } from "../support/satellites.js";
import { cpuPerFrame } from "./frame-cost.js";

const PEER = `import { propagate, twoline2satrec } from "./node_modules/satellite.js/dist/index.js";
  window.frames_drawn = 0;
  window.textured = fetch("/25975.tle").then((response) => response.text()).then((text) => {
    const lines = text.split("\\n");
    const all = Array.from({ length: lines.length / 2 }, (_, i) => twoline2satrec(lines[2 * i], lines[2 * i + 1]));
    (function frame() {
      const date = new Date(Date.parse("2022-08-10") + performance.now());
      for (const one of all) propagate(one, date);
      window.frames_drawn++;
      requestAnimationFrame(frame);
    })();
  });`;

export default async function ({ browser, site }) {
  if (!existsSync(CATALOGUE)) return console.log(`Skipped: ${CATALOGUE} is absent.`);
  const lines = readFileSync(CATALOGUE, "utf8").trim().split(/\r?\n/);
  for (const count of [25975, 100000]) {
    const text = Array.from({ length: 2 * count }, (_, i) => lines[i % lines.length]).join("\n");
    site.routes[`/${count}.tle`] = (_, response) => response.end(text);
  }
  const { outputFiles } = await esbuild.build({
    stdin: { contents: PEER, resolveDir: "tests/bench" },
    bundle: true,
    write: false,
    format: "esm",
    external: ["#wasm*", "node:*"],
  });
  site.routes["/peer.js"] = (_, response) =>
    response.writeHead(200, { "Content-Type": "text/javascript" }).end(outputFiles[0].text);
  site.routes["/peer.html"] = `<!doctype html><script type="module" src="peer.js"></script>`;
  const peer = await cpuPerFrame(browser, `${site.url}peer.html`);
  console.log(
    `satellite.js, 25,975 objects, drawing nothing: whole thread ${peer.all.toFixed(2)} ms`,
  );

  const { memory: bare } = await cpuPerFrame(
    browser,
    `${site.url}embed.html?orbit=station&look=classic`,
  );
  for (const [count, more, most] of [
    [25975, "", 2],
    [25975, "&satellite=25544&follow=on&observer=52,13", 2],
    [25975, "&speed=3600"],
    [100000, "", 8],
  ]) {
    const query = `src=${count}.tle&time=2022-08-10${more}`;
    const { script, all, memory } = await cpuPerFrame(browser, `${site.url}embed.html?${query}`);
    const ratio = (all / peer.all / (count / 25975)).toFixed(3);
    console.log(
      `${query}: script ${script.toFixed(2)} ms, whole thread ${all.toFixed(2)} ms${most ? ` (at most ${most})` : ""}; ` +
        `ratio for each object ${ratio}; ${Math.round((memory - bare) / count)} bytes an object (at most 1500)`,
    );
  }
}
