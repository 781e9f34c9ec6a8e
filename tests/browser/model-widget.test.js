// Tests scene `model` in the widget: its controls, context loss, Share, and its picture against
// three.js.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync } from "node:fs";
import { builtCore } from "../../tools/scenes.js";
import {
  ALBEDO,
  assertMiddle,
  drop,
  FILES,
  PAINT,
  SMALL,
  serveFiles,
} from "../support/model-widget.js";
import { NEEDS_DATA } from "../support/models.js";
import { lightAt, save } from "../support/pbr.js";
import {
  colourAt,
  difference,
  makePng,
  nativePicture,
  readPng,
  scratch,
} from "../support/pictures.js";
import { slowTest as test } from "../support/slow.js";
import { addThreeRoutes, knightPages } from "../support/three-model.js";
import {
  failure,
  newPage,
  openEmbed,
  openPage,
  params,
  press,
  ready,
  set,
  site,
  snapshot,
} from "../support/widget.js";

serveFiles(site);
const LIT = { scene: "model", speed: 0, time: 0.2, controls: "none" };

test("the widget draws what the native program does, also with no float targets", async () => {
  const effects = { time: 0.2, "motion-blur": "on", "depth-of-field": "on" };
  const expected = nativePicture({ speed: 0, ...effects }, "160x160", "model");
  for (const hasFloats of [true, false]) {
    const page = await newPage(SMALL);
    if (!hasFloats)
      await page.addInitScript(() => (WebGL2RenderingContext.prototype.getExtension = () => null));
    await page.goto(`${site.url}embed.html?${new URLSearchParams({ ...LIT, ...effects })}`);
    await ready(page);
    const { mean } = difference(await snapshot(page), expected);
    assert.ok(mean < 2.5, `${mean}`);
    // An 8-bit target clips bright light before tone mapping, and a float target does not.
    await set(page, { sky: "white", "sky-strength": 16, "tone-mapping": "reinhard", bloom: false });
    const [corner] = colourAt(await snapshot(page), [150, 4]);
    assert.ok(Math.abs(corner - (hasFloats ? 248 : 231)) < 2, `${corner}`);
  }
});

test("a clip from the menu fades in while time runs, and a click selects a joint", async () => {
  const page = await openEmbed(
    { ...ALBEDO, controls: "settings", speed: 1e-3, time: 2 },
    { width: 900, height: 300 },
  );
  await page.getByRole("combobox", { name: "Clip" }).selectOption("wave");
  const { clip, "from-clip": from, "fade-start": start } = await params(page);
  assert.deepEqual([clip, from, Math.round(start)], ["wave", "walk", 2]);
  await set(page, {
    clip: "idle",
    speed: 0,
    controls: "inspector",
    set: "none",
    camera: "0,0,3",
    node: "head",
  });
  assert.equal((await params(page))["from-clip"], null);
  await page.locator(".inspector table").first().waitFor();
  const box = await page.locator(".viewport").boundingBox();
  await page.mouse.click(box.x + box.width / 2, box.y + box.height / 2 - 10);
  assert.match((await params(page)).node, /hips|spine|thigh/);
});

test("a wrong clip or panorama is named", async () => {
  const page = await newPage(SMALL);
  await page.goto(
    `${site.url}embed.html?${new URLSearchParams({ ...ALBEDO, clip: "dance", environment: "files/sky.hdr" })}`,
  );
  assert.match(await failure(page), /no clip "dance"/);
  assert.match(
    await drop(page, ["x.hdr"], { "x.hdr": FILES["sky.hdr"].subarray(0, 900) }),
    /environment: "x.hdr": byte \d+: row 2 of 64/,
  );
});

test("widgets keep their own models and skies, through a lost context and a move", async () => {
  const widget = (more) =>
    `<tellurion-view scene="model" speed="0" controls="none" shadows="off" bloom="off" light="none" tone-mapping="off" ${more}></tellurion-view>`;
  const page = await openPage(
    widget('src="files/tile.obj" stage="albedo" labels="off" style="width:150px;height:120px"') +
      widget('src="files/tile.obj" sky="white" sky-strength="0" style="width:130px;height:140px"'),
  );
  await page.evaluate(() =>
    Promise.all([...document.querySelectorAll("tellurion-view")].map((one) => one.ready)),
  );
  await drop(page, ["sky.hdr", "tile.bin", "my paint.png", "tile.gltf"]);
  const check = async () => {
    await set(page, { stage: "albedo" });
    await assertMiddle(page, PAINT);
    await assertMiddle(page, [0, 0, 0], 1);
    await set(page, { stage: "final" });
    const sky = lightAt(await snapshot(page), [3, 3]);
    assert.deepEqual(
      sky.map((part) => +part.toFixed(2)),
      [0.5, 0.25, 0],
    );
  };
  await check();
  const frames = await page.evaluate(() => {
    const canvases = [...view.shadowRoot.querySelectorAll("canvas")];
    canvases
      .map((one) => one.getContext("webgl2"))
      .find(Boolean)
      .getExtension("WEBGL_lose_context")
      .loseContext();
    return view.stats().frames;
  });
  await page.waitForFunction((before) => view.stats().frames > before, frames);
  await check();
  await page.evaluate(async () => {
    const moved = view;
    moved.remove();
    await new Promise((resume) => setTimeout(resume, 200));
    document.body.prepend(moved);
  });
  await check();
});

test("a single file holds the model, its linked files and the panorama", async () => {
  const page = await openEmbed({ ...ALBEDO, controls: "share" }, { width: 700, height: 300 });
  await drop(page, ["tile.gltf", "sky.hdr", "my paint.png", "tile.bin"]);
  await press(page, "Share");
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    press(page, "Save as a single file"),
  ]);
  await download.saveAs(`${scratch}/shared.html`);

  mkdirSync(`${scratch}/maps`);
  for (const [name, bytes] of Object.entries(FILES))
    save(name.endsWith(".png") ? `maps/${name}` : name, bytes);
  const words = [
    "single",
    "model",
    "--stage",
    "albedo",
    "--labels",
    "off",
    "--speed",
    "0",
    "--environment",
    `${scratch}/sky.hdr`,
  ];
  execFileSync(
    "node",
    [
      "bin/tellurion-site.js",
      ...words,
      "--src",
      `${scratch}/tile.gltf`,
      "--out",
      `${scratch}/made.html`,
    ],
    { stdio: "pipe" },
  );

  for (const name of ["shared.html", "made.html"]) {
    const offline = await newPage({ ...SMALL, offline: true });
    await offline.goto(`file://${scratch}/${name}`);
    await ready(offline);
    await assertMiddle(offline, PAINT);
    assert.equal((await params(offline)).environment, "sky.hdr");
    await set(offline, { src: null });
    assert.ok(await offline.evaluate(() => view.state().nodes.hips), "the figure is in it too");
  }
});

test("a picture of 16,384 pixels a side is scaled to fit, and a damaged one is named", async () => {
  const page = await openEmbed({ ...ALBEDO, src: "files/tile.obj" }, SMALL);
  const long = makePng(16384, 4, () => [10, 20, 200, 255]);
  await drop(page, ["tile.gltf", "tile.bin", "my paint.png"], { ...FILES, "my paint.png": long });
  await assertMiddle(page, [10, 20, 200]);
  await drop(page, ["my paint.png"], {
    "my paint.png": readFileSync("assets/logo.png").subarray(0, 40),
  });
  await page.waitForFunction(() =>
    events.some(({ message }) => /my paint.png.*damaged/.test(message)),
  );
});

test(
  "the Knight looks as it does in three.js, under the same panorama and sun",
  NEEDS_DATA,
  async () => {
    addThreeRoutes(site);
    const pictures = [];
    for (const url of Object.values(
      knightPages(site, await builtCore(), { speed: 0, time: 0.1 }),
    )) {
      const page = await newPage({ width: 320, height: 320 });
      await page.goto(url);
      await page.evaluate(() => (view?.snapshot() ?? window.textured).then(() => {}));
      pictures.push(readPng(await page.screenshot()));
    }
    const { mean, share } = difference(...pictures);
    assert.ok(mean < 4 && share < 0.04, `${mean}, ${share}`);
  },
);
