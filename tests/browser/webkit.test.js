// Tests that WebKit, Safari's engine, draws every scene as the native program does. WebDriver
// controls it.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { after } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { readFamilies } from "../../tools/scenes.js";
import { findProgram, serve } from "../support/browser.js";
import { countPixels, difference, nativePicture, readPng } from "../support/pictures.js";
import { FULL, slowTest as test } from "../support/slow.js";

const VIEWS = {
  earth: { time: "2022-02-22T17:00Z", show: "axis,tropics", src: "sample", satellite: 25544 },
  orrery: { time: "2026-06-21T17:00Z" },
  sky: { time: "2027-03-10T18:40Z", direction: "250,25", show: "constellations,ecliptic" },
  pivot: { time: 2 },
  bounce: { time: 0.3 },
  mars: {},
  model: { time: 0.5 },
  figure: { src: "arm", time: 1 },
  film: { time: 2, quality: "full" },
};

async function startWebKit() {
  // Starting a server and closing it at once finds a free port for the driver.
  const probe = await serve();
  probe.close();
  const site = await serve();
  const port = new URL(probe.url).port;
  const driver = spawn("xvfb-run", ["-a", findProgram("WebKitWebDriver"), `--port=${port}`], {
    detached: true,
    stdio: "ignore",
  });
  after(() => {
    process.kill(-driver.pid, "SIGKILL");
    site.close();
  });

  async function call(path, body) {
    const response = await fetch(probe.url + path, { method: "POST", body: JSON.stringify(body) });
    const { value } = await response.json();
    assert.ok(response.ok, value?.message);
    return value;
  }

  const isListening = () => fetch(`${probe.url}status`).then(Boolean, () => false);
  for (let tries = 0; tries < 300 && !(await isListening()); tries++) await sleep(200);
  const session = `session/${(await call("session", { capabilities: {} })).sessionId}`;
  await call(`${session}/timeouts`, { script: 240_000 });
  return { site, call, session };
}

const { site, call, session } = FULL ? await startWebKit() : {};

const SNAPSHOT = `const [done] = arguments, view = document.querySelector("tellurion-view");
  const reader = new FileReader();
  reader.onload = () => done({ png: reader.result, message: view.shadowRoot.querySelector("[role=alert]")?.innerText });
  view.ready.then(() => view.snapshot()).then((blob) => reader.readAsDataURL(blob), (error) => done({ message: String(error) }));`;

test("every scene has a view here", async () => {
  assert.deepEqual(Object.keys(VIEWS).sort(), Object.keys(await readFamilies()).sort());
});

async function drawInWebKit(scene, params) {
  const attributes = Object.entries(params).map(([name, value]) => `${name}="${value}"`);
  const path = `${scene}-${params.labels}.html`;
  site.routes[`/${path}`] = `<!doctype html><script src="tellurion.js"></script>
    <tellurion-view scene="${scene}" ${attributes.join(" ")} width="320" height="240"></tellurion-view>`;
  await call(`${session}/url`, { url: site.url + path });
  const { png, message } = await call(`${session}/execute/async`, { script: SNAPSHOT, args: [] });
  assert.equal(message ?? "", "");
  return readPng(Buffer.from(png.split(",")[1], "base64"));
}

// Each host draws text with its own font engine, so these pictures have no labels.
for (const [scene, own] of Object.entries(VIEWS)) {
  test(`WebKit draws ${scene} as the native program does`, async () => {
    const params = { ...own, speed: 0, controls: "none", labels: "off" };
    const picture = await drawInWebKit(scene, params);
    const { mean, share } = difference(picture, nativePicture(params, "320x240", scene));
    assert.ok(mean < 1.5 && share < 0.01, `mean ${mean}, share ${share}`);
  });
}

test("WebKit draws about as much of a caption's text as the native program does", async () => {
  const params = { speed: 0, controls: "none", labels: "on" };
  const pictures = [await drawInWebKit("pivot", params), nativePicture(params, "320x240", "pivot")];
  const [inWebKit, natively] = pictures.map(({ data }) =>
    countPixels({ data: data.subarray(0, 4 * 320 * 40) }, (rgb) => Math.min(...rgb) > 80),
  );
  assert.ok(natively > 500 && Math.abs(inWebKit / natively - 1) < 0.3, `${inWebKit}, ${natively}`);
});

// WebKit reports a selection inside a shadow root in a way of its own, which the editor depends on.
test("in WebKit the figure follows what is typed into the editor", async () => {
  site.routes["/editor.html"] = `<!doctype html><script src="tellurion.js"></script>
    <tellurion-view scene="figure" controls="source" width="700" height="300">
      <script type="text/tellurion">readout("sum", 1)</script></tellurion-view>`;
  await call(`${session}/url`, { url: `${site.url}editor.html` });
  const waitFor = (formula) => {
    const script = `const [done] = arguments, view = document.querySelector("tellurion-view");
      const look = () => ((found) => (found ? done(found) : setTimeout(look, 50)))(${formula});
      look();`;
    return call(`${session}/execute/async`, { script, args: [] });
  };
  const line = await waitFor(`view.shadowRoot.querySelector(".tok-number")`);
  const [END, LEFT] = ["\uE010", "\uE012"];
  const keys = [END, LEFT, "+", "2"].flatMap((value) => [
    { type: "keyDown", value },
    { type: "keyUp", value },
  ]);
  await call(`${session}/element/${Object.values(line)[0]}/click`, {});
  await call(`${session}/actions`, { actions: [{ type: "key", id: "keys", actions: keys }] });
  assert.equal(await waitFor("view.state().readouts.sum > 1 && view.state().readouts.sum"), 3);
});
