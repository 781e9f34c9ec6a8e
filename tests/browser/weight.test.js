// Tests what a widget downloads and when, and how much memory it takes.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { afterEach, test } from "node:test";
import { codeLoadedBy } from "../support/code-size.js";
import { slowTest } from "../support/slow.js";
import { newPage, openEmbed, params, press, ready, site } from "../support/widget.js";

const WIDE = { width: 1100, height: 500 };

afterEach(() => {
  for (const path of Object.keys(site.routes)) delete site.routes[path];
});

// Opens an embed, and lists the paths that it requests as they come.
async function openWatched(query, options) {
  const page = await newPage(options);
  const requested = [];
  page.on("request", (request) => requested.push(request.url().slice(site.url.length)));
  await page.goto(`${site.url}embed.html?${query}`);
  return { page, requested };
}

const whenRequested = (path) =>
  new Promise((resolve) => (site.routes[path] = () => resolve() ?? false));

// Makes the server refuse a file until the returned function is called.
function refuse(path) {
  site.routes[path] = (_, response) => response.writeHead(503).end();
  return () => delete site.routes[path];
}

// The bounds leave room for the difference between versions of Emscripten.
for (const [scene, kilobytes] of [
  ["earth", 118],
  ["sky", 158],
  ["figure", 192],
]) {
  test(`an embed of ${scene} loads at most ${kilobytes} KB of gzipped code`, async () => {
    const path = `embed.html?scene=${scene}&speed=0`;
    const { sizes, total } = await codeLoadedBy(await newPage(), site, path);
    assert.ok(sizes[`${scene}.wasm`] && sizes["tellurion.js"], "scripts and modules are counted");
    assert.ok(total <= 1000 * kilobytes, JSON.stringify(sizes));
  });
}

test("an embed asks for its module once, and before the main script has arrived", async () => {
  const asked = whenRequested("/orrery.wasm");
  site.routes["/tellurion.js"] = () => asked.then(() => false);
  const { page, requested } = await openWatched("scene=orrery&speed=0");
  await ready(page);
  const code = requested.filter((path) => /\.(js|wasm)$/.test(path)).sort();
  assert.deepEqual(code, ["early.js", "orrery.js", "orrery.wasm", "tellurion.js"]);
});

test("a wide widget asks for its panels and language before its module has arrived", async () => {
  const awaited = ["/settings.js", "/readouts.js", "/help/earth.json", "/locales/de.json"].map(
    whenRequested,
  );
  site.routes["/earth.wasm"] = () => Promise.all(awaited).then(() => false);
  const { page } = await openWatched("speed=0&lang=de", WIDE);
  const panels = await page.evaluate(async () => {
    await view.ready;
    return [".settings", ".readouts"].map((name) => !!view.shadowRoot.querySelector(name));
  });
  assert.deepEqual(panels, [true, true], "the first frame shows both panels");
});

test("the settings load on first use with their help, also after a failed attempt", async () => {
  const { page, requested } = await openWatched("speed=0");
  await ready(page);
  assert.ok(!requested.some((path) => /settings|readouts|help|file/.test(path)), `${requested}`);

  const allow = refuse("/settings.js");
  await press(page, "Settings");
  await page.getByRole("alert").getByText("settings.js").waitFor();
  allow();
  await press(page, "Try again");
  await page.getByTitle("What the camera holds still").waitFor();
  assert.equal(await page.getByRole("alert").count(), 0);
});

test("neither the picture nor the settings wait for the help texts", async () => {
  site.routes["/help/earth.json"] = () => {};
  const page = await openEmbed({ speed: 0 }, WIDE);
  await page.getByText("Hold still").waitFor();
});

test("a panel that never arrives does not hold up the picture", async () => {
  site.routes["/settings.js"] = () => {};
  const page = await newPage(WIDE);
  await page.goto(`${site.url}embed.html?speed=0`, { waitUntil: "domcontentloaded" });
  await ready(page);
  assert.ok(await page.evaluate(() => view.stats().frames > 0));
});

test("a module that failed to download can be tried again", async () => {
  const allow = refuse("/pivot.wasm");
  const { page } = await openWatched("scene=pivot&speed=0");
  await page.getByRole("alert").getByText("503").waitFor();
  allow();
  await press(page, "Try again");
  await page.waitForFunction(() => view.stats().frames > 0);
});

for (const [address, module] of [
  ["speed=0#src=assets/figure-arm.tell", "figure.wasm"],
  ["speed=0#orbit=gps", "earth_full.wasm"],
  ["speed=0&orbit=", "earth.wasm"],
  ["scene=sky&scene=pivot&speed=0", "pivot.wasm"],
]) {
  test(`embed.html?${address} downloads only ${module}`, async () => {
    const { page, requested } = await openWatched(address);
    await ready(page);
    assert.deepEqual(
      requested.filter((path) => path.endsWith(".wasm")),
      [module],
    );
  });
}

test("the controls over a terrain have their tooltips before any panel has loaded", async () => {
  const page = await newPage({ width: 390, height: 500 });
  await page.goto(`${site.url}embed.html?scene=mars&speed=0`);
  await page.getByTitle("Circles the target").waitFor();
  await page.getByTitle("What dragging does").waitFor();
});

test("without the file loader's script the picture shows, and a later file loads", async () => {
  const allow = refuse("/file-loader.js");
  const { page } = await openWatched("speed=0&cube-texture=assets/moon-small.jpg");
  await page.getByRole("alert").getByText("file-loader.js").waitFor();
  await page.waitForFunction(() => view.stats().frames > 0);
  allow();
  assert.ok(await page.evaluate(() => view.set({ "cube-texture": "assets/logo.png" })));
  assert.equal((await params(page))["cube-texture"], "assets/logo.png");
});

test("where a driver compiles in the background, nothing waits for it or draws meanwhile", async () => {
  const page = await newPage();
  await page.addInitScript(() => {
    const COMPLETION_STATUS_KHR = 0x91b1;
    const { prototype } = WebGL2RenderingContext;
    const { getExtension, getProgramParameter } = prototype;
    window.driver = { polls: 0, blockingCalls: 0, isDone: false };
    prototype.getExtension = function (name) {
      if (name === "KHR_parallel_shader_compile") return { COMPLETION_STATUS_KHR };
      return getExtension.call(this, name);
    };
    prototype.getProgramParameter = function (program, name) {
      if (name === COMPLETION_STATUS_KHR) return ++driver.polls && driver.isDone;
      driver.blockingCalls++;
      return getProgramParameter.call(this, program, name);
    };
  });
  await page.goto(`${site.url}embed.html?speed=0`);
  await page.waitForFunction(() => driver.polls > 50);
  assert.deepEqual(await page.evaluate(() => [driver.blockingCalls, view.stats().frames]), [0, 0]);
  await page.evaluate(() => (driver.isDone = true));
  await ready(page);
});

test("no picture in assets/ has a colour profile that would change its pixels", async () => {
  const page = await openEmbed({ scene: "pivot", speed: 0 });
  const names = readdirSync("assets").filter((name) => /\.(jpg|png|webp)$/.test(name));
  assert.ok(names.includes("earth-day.webp"));
  const changed = await page.evaluate(async (files) => {
    const context = new OffscreenCanvas(64, 64).getContext("2d", { willReadFrequently: true });
    const differs = async (name) => {
      const blob = await (await fetch(`assets/${name}`)).blob();
      const pixels = [];
      for (const colorSpaceConversion of ["none", "default"]) {
        const bitmap = await createImageBitmap(blob, { colorSpaceConversion });
        context.reset();
        context.drawImage(bitmap, 0, 0, 64, 64);
        pixels.push(String(context.getImageData(0, 0, 64, 64).data));
      }
      return pixels[0] !== pixels[1];
    };
    const found = [];
    for (const name of files) if (await differs(name)) found.push(name);
    return found;
  }, names);
  assert.deepEqual(changed, []);
});

const memoryOf = (page) =>
  page.evaluate(async () => {
    await view.snapshot();
    return view.stats().memoryBytes;
  });

test("the Earth with all its aids and an observer takes at most 12 MB of wasm memory", async () => {
  const page = await openEmbed({ speed: 0, show: "all", observer: "52,13" });
  assert.ok((await memoryOf(page)) <= 12e6);
});

slowTest("the film takes at most 96 MB of wasm memory", async () => {
  const page = await openEmbed({ scene: "film", speed: 0, time: 31 }, { width: 160, height: 160 });
  assert.ok((await memoryOf(page)) <= 96e6);
});
