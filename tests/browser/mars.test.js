// Tests terrain in the element: dropping and downloading files, cancelling, measuring and sharing.
import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { DIST } from "../../tools/scenes.js";
import { codeLoadedBy } from "../support/code-size.js";
import { colourAt, difference, makePng, nativePicture, scratch } from "../support/pictures.js";
import { slow } from "../support/slow.js";
import { heightPng, model, withoutRanges, withRanges } from "../support/terrain.js";
import {
  newPage,
  openEmbed,
  params,
  press,
  ready,
  set,
  site,
  snapshot,
  state,
} from "../support/widget.js";

const SIZE = { width: 320, height: 240 };
const hill = (x, y) => (x === 30 && y === 20 ? null : 50 + x / 4 + Math.abs(y - 20) / 8);
const SMALL = model(60, 40, hill);

function write(name, bytes) {
  writeFileSync(join(scratch, name), bytes);
  return join(scratch, name);
}

site.routes["/small.img"] = withRanges(write("small.img", SMALL));
// This file is too large to be read in one request.
const LONG = write(
  "long.img",
  model(40, 200, (x, y) => (x === 7 && y === 151 ? 999 : x / 8), 12000),
);

const open = (more, options) =>
  openEmbed({ scene: "mars", src: "small.img", ...more }, { ...SIZE, ...options });
const readouts = async (page) => (await state(page)).readouts;
const whole = (page) => page.waitForFunction(() => view.state().readouts.max_m !== null);

// Loads files as if they were dropped. Resolves to the error message if that fails.
const drop = (page, files) =>
  page.evaluate(
    (list) =>
      view
        .load(list.map(([name, bytes]) => new File([new Uint8Array(bytes)], name)))
        .catch((error) => error.message),
    Object.entries(files).map(([name, bytes]) => [name, [...Buffer.from(bytes)]]),
  );

const LABEL = `PDS_VERSION_ID = PDS3\n^IMAGE = "P #1.IMG"\nOBJECT = IMAGE\nLINES = 2\nLINE_SAMPLES = 2
  SAMPLE_TYPE = UNSIGNED_INTEGER\nSAMPLE_BITS = 8\nSCALING_FACTOR = 0.1\nEND_OBJECT\nEND\n`;
const GREEN = makePng(2, 2, () => [0, 255, 0, 255]);

test("it draws as the native program does, and again after the context is lost", slow, async () => {
  const look = { controls: "none", colour: "height", show: "contours,shadows" };
  const page = await open(look);
  const picture = await snapshot(page);
  const native = nativePicture({ ...look, src: join(scratch, "small.img") }, "320x240", "mars");
  assert.ok(difference(picture, native).share < 0.02);
  const frames = await page.evaluate(() => {
    view.shadowRoot
      .querySelector("canvas")
      .getContext("webgl2")
      .getExtension("WEBGL_lose_context")
      .loseContext();
    return view.stats().frames;
  });
  await page.waitForFunction((count) => view.stats().frames > count, frames);
  assert.equal(difference(await snapshot(page), picture).share, 0);
});

test("dropped files find their places, and a bad one leaves what was there", async () => {
  const page = await open({ at: "8,4", controls: "none" });
  assert.equal((await readouts(page)).at_m, hill(8, 4));
  assert.match(
    await drop(page, { "cut.img": SMALL.subarray(0, 900) }),
    /^src: "cut.img": the file is truncated/,
  );
  assert.match(await drop(page, { "a.img": SMALL, "b.img": SMALL }), /one at a time/);
  assert.match(await drop(page, { "p #1.lbl": LABEL }), /label without its image/);
  assert.equal(await set(page, { at: [60, 0] }), false);
  await set(page, { at: [30, 21] });
  assert.deepEqual(await readouts(page), {
    width: 60,
    height: 40,
    metres_per_pixel: 1,
    min_m: 50,
    max_m: hill(59, 0),
    missing: 1,
    at_m: hill(30, 21),
    profile_length_m: null,
  });

  await drop(page, { "green.png": GREEN, "p #1.img": [1, 2, 3, 7] });
  await set(page, { at: [1, 1] });
  assert.equal((await readouts(page)).at_m, 7 * 0.1);
  const [r, g] = colourAt(await snapshot(page), [160, 120]);
  assert.ok(g > 2 * r);

  await drop(page, { "levels.png": heightPng(2, 1, [10, 60000]) });
  assert.deepEqual(
    [(await params(page)).at, (await params(page)).ortho, (await readouts(page)).max_m],
    [null, null, null],
  );
  await set(page, { "height-scale": 0.01 });
  assert.equal((await readouts(page)).max_m, 600);
});

test("a large file shows before its statistics are there, and a download can be cancelled", async () => {
  let release;
  const gate = new Promise((resolve) => (release = resolve));
  site.routes["/long.img"] = withRanges(LONG, {
    before: (start, end) => end - start > 1e6 && gate,
  });
  const page = await open({ src: "long.img", at: "7,151", controls: "none" });
  const early = await readouts(page);
  assert.deepEqual(
    [early.height, early.at_m, early.min_m, early.max_m, early.missing],
    [200, 999, null, null, null],
  );
  await page.getByRole("progressbar", { name: "Reading the file" }).waitFor();
  release();
  await whole(page);
  assert.equal((await readouts(page)).max_m, 999);

  const asked = new Promise((resolve) => {
    site.routes["/stalled.img"] = (_, response) => resolve(response);
  });
  const loading = page.evaluate(() => view.load("stalled.img").catch((error) => error.message));
  const stalled = once(await asked, "close");
  await press(page, "Cancel");
  assert.match(await loading, /cancelled/);
  await stalled;
  assert.deepEqual([(await params(page)).src, (await readouts(page)).max_m], ["long.img", 999]);
});

test("it loads with no ranges, no worker, and a label on another site", async () => {
  site.routes["/plain.img"] = withoutRanges(LONG);
  const page = await newPage(SIZE);
  await page.addInitScript(() => {
    window.Worker = undefined;
  });
  await page.goto(`${site.url}embed.html?scene=mars&src=plain.img&controls=none`);
  await ready(page);
  await whole(page);
  assert.equal((await readouts(page)).max_m, 999);

  const headers = { "Access-Control-Allow-Origin": "*" };
  const elsewhere = site.url.replace("127.0.0.1", "localhost");
  site.routes["/p%20%231.lbl"] = withRanges(write("p.lbl", LABEL), { headers });
  site.routes["/p%20%231.img"] = withRanges(write("p.img", Buffer.alloc(300000, 20)), { headers });
  await page.evaluate((url) => view.load(url), `${elsewhere}p%20%231.lbl`);
  assert.equal((await readouts(page)).max_m, 2);
  assert.equal(await set(page, { src: "absent.img" }), false);
  assert.match(
    await page.getByRole("alert").innerText(),
    /src: "absent.img": the server answered 404/,
  );
});

test(
  "a dragged line gives a plot and a CSV, and the single file holds the terrain",
  slow,
  async () => {
    const page = await open(
      { camera: "0,90,90", target: "30,10" },
      { width: 700, height: 300, acceptDownloads: true },
    );
    await page.locator(".terrain-tools").getByRole("button", { name: "Measure" }).click();
    await page.mouse.move(300, 120);
    await page.mouse.down();
    await page.mouse.move(400, 120);
    await page.mouse.up();
    const [from, row, to] = (await params(page)).profile;
    assert.ok(from < 20 && to > 40 && Math.abs(row - 10) < 3);
    await set(page, { profile: [28, 20, 32, 20] });
    const save = async (name) => {
      const [download] = await Promise.all([page.waitForEvent("download"), press(page, name)]);
      await download.saveAs(join(scratch, download.suggestedFilename()));
      return join(scratch, download.suggestedFilename());
    };
    assert.equal(
      readFileSync(await save("Save as CSV"), "utf8"),
      "distance_m,column,row,height_m\n0,28,20,57\n1,29,20,57.25\n2,30,20,\n3,31,20,57.75\n4,32,20,58\n",
    );
    assert.equal((await page.locator(".profile .curve").getAttribute("d")).match(/M/g).length, 2);

    await drop(page, { "p #1.lbl": LABEL, "p #1.img": [1, 2, 3, 7], "green.png": GREEN });
    await press(page, "Share");
    const offline = await newPage(SIZE);
    await offline.goto(pathToFileURL(await save("Save as a single file")).href);
    await ready(offline);
    assert.deepEqual(
      [(await readouts(offline)).max_m, (await params(offline)).ortho],
      [7 * 0.1, "green.png"],
    );
  },
);

test("an earth embed loads none of the terrain's code", async () => {
  const { sizes } = await codeLoadedBy(
    await newPage(SIZE),
    site,
    "embed.html?scene=earth&speed=0&look=classic",
  );
  for (const file of Object.keys(sizes))
    assert.doesNotMatch(
      readFileSync(`${DIST}/${file}`, "latin1"),
      /LINE_SAMPLES|u_heights|Content-Range|HiRISE/,
      file,
    );
  assert.match(readFileSync(`${DIST}/mars.wasm`, "latin1"), /u_heights/);
});

test("a profile of one pixel is answered, beside a height elsewhere", async () => {
  const page = await open({ at: "9,9" }, { width: 700, height: 400 });
  assert.equal(await set(page, { profile: "5,5,5,5", controls: "profile" }), true);
  await page.getByText("Both ends of this line are on one pixel.").waitFor();
  assert.ok(await page.getByRole("button", { name: "Save as CSV" }).isEnabled());
  assert.equal((await readouts(page)).at_m, hill(9, 9));
});
