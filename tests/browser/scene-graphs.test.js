// Tests the scenes `orrery`, `pivot` and `bounce` in the widget, and the inspector.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import {
  brightness,
  colourAt,
  countPixels,
  difference,
  makePng,
  nativePicture,
  project,
  scratch,
  seenFrom,
} from "../support/pictures.js";
import { slow } from "../support/slow.js";
import {
  animationFrames,
  assertNear,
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

const WIDE = { width: 1000, height: 700 };
const BARE = { speed: 0, controls: "none", labels: "off" };
const isRed = ([r, g, b]) => r > 200 && g < 70 && b < 70;
const placeOf = ({ nodes }, name) => nodes[name].world.slice(12, 15);

test("the balls are round, on white, and in their places at any aspect ratio", async () => {
  const page = await openEmbed({ ...BARE, scene: "bounce" });
  for (const [width, height] of [
    [600, 300],
    [300, 500],
  ]) {
    await page.setViewportSize({ width, height });
    const picture = await snapshot(page);
    const at = (x, y) => [width / 2 + 150 * x, height / 2 - 150 * y];
    assert.deepEqual(colourAt(picture, at(0, 0)), [255, 255, 255]);
    for (const [dx, dy] of [
      [1, 0],
      [-1, 0],
      [0, 1],
      [0, -1],
    ]) {
      assert.ok(isRed(colourAt(picture, at(-0.3 + 0.088 * dx, 0.5 + 0.088 * dy), 0)));
      assert.deepEqual(
        colourAt(picture, at(-0.3 + 0.112 * dx, 0.5 + 0.112 * dy), 0),
        [255, 255, 255],
      );
    }
    assertNear(countPixels(picture, isRed), Math.PI * 15 ** 2, 45);
    assert.ok(colourAt(picture, at(0.3, 0.7))[2] > 220 && colourAt(picture, at(0.3, 0.7))[0] < 60);
    assert.ok(brightness(picture, at(0, -0.903), 0) < 120, "the floor");
  }
});

test("a ball is dragged, dropped and added; the picture replays and the state goes on", async () => {
  const page = await newPage({ width: 400, height: 400 });
  await page.clock.setFixedTime(1e12);
  await page.goto(`${site.url}embed.html?scene=bounce&controls=none&show=none`);
  await ready(page);
  await page.mouse.move(140, 100);
  await page.mouse.down();
  await page.mouse.move(60, 200, { steps: 3 });
  assert.deepEqual([(await params(page))["ball-1"], (await params(page)).speed], [[-0.7, 0], 0]);
  await page.mouse.up();
  await page.clock.setFixedTime(1e12 + 8200);
  assertNear((await state(page)).time, 8.2, 1e-6);
  assertNear(placeOf(await state(page), "ball-1")[1], -0.8, 1e-12);
  assert.ok(isRed(colourAt(await snapshot(page), [60, 200 + 200 * 4.905 * 0.04])));
  await page.mouse.click(340, 150);
  assert.deepEqual([(await params(page)).balls, (await params(page))["ball-3"]], [3, [0.7, 0.25]]);
});

test("bounce's controls: steps of dt, gravity of the Moon, and a plot line for each ball and ghost", async () => {
  const page = await openEmbed({ scene: "bounce", speed: 0 }, WIDE);
  await page.getByRole("combobox", { name: "Integrator" }).selectOption("semi-implicit");
  await page.getByRole("textbox", { name: "Step dt" }).fill("1/10");
  await page.keyboard.press("Enter");
  await press(page, "Moon");
  for (let i = 0; i < 3; i++) await press(page, "Step forward");
  assertNear(placeOf(await state(page), "ball-1")[1], 0.5 - 1.62 * 0.06, 1e-12);
  assert.equal(await page.getByRole("img", { name: "Height" }).locator(".line").count(), 4);
  await page.getByRole("slider", { name: "Time" }).fill("150");
  assert.equal((await state(page)).time, 1.5);
  assert.equal(await set(page, { integrator: "exact", time: 1e12 }), true);
  assert.equal(await set(page, { integrator: "verlet" }), false);
  assert.equal(await set(page, { integrator: "verlet", time: 1 }), true);
  await press(page, "Restart");
  assert.equal(await page.getByRole("textbox", { name: "Time in seconds" }).inputValue(), "0");
});

test("pivot has a blue planet with 0.2 of ambient light and a white moon, and its pivot drags", async () => {
  const page = await openEmbed({
    ...BARE,
    scene: "pivot",
    method: "child",
    angle: 180,
    camera: "0,0,40",
  });
  const picture = await snapshot(page);
  const [red, green, blue] = colourAt(picture, project(picture, 40, [-1, 1.5, 2.4]));
  assert.ok(red < 60 && green > 110 && green < 140 && blue > 220, `${[red, green, blue]}`);
  assert.ok(Math.min(...colourAt(picture, project(picture, 40, [-10, 0.5, 0.8]))) > 220);
  // Away from the light, 0.2 of full blue is sRGB 124.
  assertNear(colourAt(picture, project(picture, 40, [1.1, -2.6, 0.9]), 0)[2], 124, 2);

  await set(page, { method: "shell" });
  await page.mouse.move(240, 180);
  await page.mouse.down();
  await page.mouse.move(...project(picture, 40, [5, 2, 0]), { steps: 3 });
  await page.mouse.up();
  const moved = await params(page);
  assert.ok(Math.hypot(moved.pivot[0] - 5, moved.pivot[1] - 2, moved.pivot[2]) < 0.1);
  assert.deepEqual(moved.camera, [0, 0, 40]);
});

test("German fields read decimal commas, and a still lesson stays sharp", async () => {
  const page = await openEmbed({ scene: "pivot", lang: "de", angle: 10 }, WIDE);
  for (const [name, text] of [
    ["Winkel", "12,5"],
    ["Achse", "0,5; 1; 0"],
    ["Drehpunkt", "1,2,3"],
  ]) {
    await page.getByRole("textbox", { name }).fill(text);
    await page.keyboard.press("Enter");
  }
  const { angle, axis, pivot } = await params(page);
  assert.deepEqual([angle, axis, pivot], [12.5, [0.5, 1, 0], [1, 2, 3]]);
  await animationFrames(page, 30);
  assert.equal(await page.evaluate(() => view.stats().resolution), 1);
});

test("a slider of the Euler angles moves those of the quaternion", async () => {
  const page = await openEmbed(
    { scene: "pivot", lesson: "gimbal", euler: "0,0,0", speed: 0 },
    WIDE,
  );
  await page.getByRole("slider", { name: "Euler angles y" }).fill("270");
  assert.equal(await page.getByRole("textbox", { name: "Quaternion y" }).inputValue(), "0.707");
  await page.getByRole("slider", { name: "Quaternion y" }).fill("180");
  assert.deepEqual((await params(page)).euler, [0, 0, 0]);
});

test("without the depth test, the Earth covers the Sun that it is behind", async () => {
  const page = await openEmbed({
    ...BARE,
    scene: "orrery",
    time: "2024-06-21T07:30Z",
    camera: "270,0,30",
    show: "none",
    "moon-distance": 50,
    month: 1e5,
  });
  const middle = async () => colourAt(await snapshot(page), [246, 180]);
  assert.ok((await middle()).every((level) => level > 180));
  await set(page, { "depth-test": "off", camera: "270,0,30" });
  assert.ok((await middle())[0] < 150);
});

test(
  "the Moon's shadow is on Mexico in April 2024, at either scale and natively",
  slow,
  async () => {
    const eclipse = {
      ...BARE,
      model: "precise",
      time: "2024-04-08T18:17:20Z",
      view: "ride",
      frame: "body",
      show: "none",
      camera: "75.9,25.3,24",
    };
    const page = await openEmbed({ scene: "orrery", ...eclipse }, { width: 400, height: 400 });
    for (const scale of ["teaching", "true"]) {
      await set(page, { scale, time: eclipse.time });
      const during = await snapshot(page);
      await set(page, { time: "2024-04-07T18:17:20Z" });
      const before = await snapshot(page);
      const left = (place) => {
        const at = project(during, 3, seenFrom([25.3, -104.1], place));
        return brightness(during, at, 0) / brightness(before, at, 0);
      };
      assert.ok(left([25.3, -104.1]) < 0.3, "the umbra");
      assert.ok(left([32, -112]) > 0.4 && left([32, -112]) < 0.9, "the penumbra");
      assertNear(left([-15, -75]), 1, 0.05, "Peru sees none of it");
      assert.ok(
        difference(during, nativePicture({ ...eclipse, scale }, "400x400", "orrery")).share < 0.002,
      );
    }
  },
);

test("from the Earth the Moon waxes on the right, and is copper in the umbra", async () => {
  const page = await openEmbed({
    ...BARE,
    scene: "orrery",
    model: "precise",
    view: "look",
    show: "none",
    time: "2025-03-06T16:32Z",
  });
  const sides = async () => {
    const picture = await snapshot(page);
    return [200, 280].map((x) => colourAt(picture, [x, 180], 8));
  };
  const [east, west] = await sides();
  assert.ok(west[1] > 90 && east[1] < 35);
  await page.getByRole("application").waitFor();
  await set(page, { controls: "time" });
  await page.getByRole("combobox", { name: "Go to a moment" }).selectOption("Next lunar eclipse");
  assertNear((await state(page)).time, Date.parse("2025-03-14T06:58:47Z") / 1000, 20);
  await set(page, { controls: "none" });
  for (const [red, green] of await sides())
    assert.ok(red > 1.4 * green && red < 110, `${red} ${green}`);

  await set(page, { view: "overview", show: "phase", time: "2025-03-22T11:29Z" });
  const picture = await snapshot(page);
  assert.ok(
    brightness(picture, [28, 308], 4) > 80 && brightness(picture, [74, 308], 4) < 35,
    "the inset at last quarter",
  );
});

test(
  "the inspector selects by list and by picture, factors, and steps through the traversal",
  slow,
  async () => {
    const page = await openEmbed(
      { scene: "pivot", method: "nested", angle: 45, camera: "0,0,40", speed: 0 },
      WIDE,
    );
    const box = await page.locator(".viewport").boundingBox();
    await page.mouse.click(box.width / 2 + 20, box.height / 2 + 20);
    await page.getByText("Local: planet").waitFor();
    await press(page, /^\s*moon/);
    const panel = page.locator(".inspector");
    assert.match(
      await panel.innerText(),
      /Local: moon.*position\s+10\.000\s+0\.000\s+0\.000.*World = shell × local.*−10\.000.*rotation\s+90\.0°/s,
    );

    await panel.getByRole("radio", { name: "Traversal" }).check();
    const lines = await panel.locator(".code button").allTextContents();
    assert.deepEqual(lines.map((line) => line.trimEnd()).slice(0, 5), [
      "push planet",
      "  transform planet",
      "  draw planet",
      "  push shell",
      "    transform shell",
    ]);
    const isBlue = ([r, , b]) => b > 120 && r < 60;
    for (let i = 0; i < 2; i++) await press(page, "Next line");
    assert.ok(countPixels(await snapshot(page), isBlue) < 50, "only the Z axis is blue");
    for (let i = 0; i < 3; i++) await press(page, "Next line");
    assert.ok(countPixels(await snapshot(page), isBlue) > 5000);
    assert.deepEqual(await panel.locator(".stack li").allInnerTexts(), [
      "shell",
      "planet",
      "identity",
    ]);
    await press(page, "Draw all");
    assert.equal((await params(page)).traversal, "off");
  },
);

test(
  "it works in earth and bounce too, where a click then selects and does nothing else",
  slow,
  async () => {
    const page = await openEmbed(
      { speed: 0, look: "classic", controls: "inspector", node: "cube" },
      WIDE,
    );
    await page.getByText("Local: cube").waitFor();
    await page.mouse.click(340, 350);
    assert.deepEqual([(await params(page)).node, (await params(page)).observer], ["earth", null]);
    assert.equal(await set(page, { orbit: "gps", node: "satellite" }), true);
    await page.getByText("Local: satellite").waitFor();
    assert.equal(
      await set(page, { scene: "bounce", speed: 0, controls: "inspector", node: "ball-2" }),
      true,
    );
    await page.getByText("Local: ball-2").waitFor();
    await page.mouse.click(340, 400);
    assert.deepEqual([(await params(page)).node, (await params(page)).balls], [null, 2]);
  },
);

const GREEN = makePng(8, 8, () => [0, 255, 0, 255]);
const SYSTEM = JSON.stringify({
  format: "tellurion-system",
  version: 1,
  nodes: [{ name: "<i>box</i>", shape: "cube", texture: "maps/green.png", glows: true }],
});
const showsGreen = async (page) => {
  const picture = await snapshot(page);
  assert.deepEqual(colourAt(picture, [picture.width / 2, picture.height / 2]), [0, 255, 0]);
};

test(
  "a system's picture comes from beside its file, by drop, and in a single file",
  slow,
  async () => {
    site.routes["/mine/s.json"] = (_, response) => response.end(SYSTEM);
    site.routes["/mine/maps/green.png"] = (_, response) => response.end(GREEN);
    const page = await openEmbed(
      { scene: "orrery", speed: 0, src: "mine/s.json", node: "<i>box</i>", labels: "off" },
      WIDE,
    );
    await page.getByText("Local: <i>box</i>").waitFor();
    await set(page, { node: null });
    await showsGreen(page);

    await page.evaluate((text) => view.load(new File([text], "s.json")), SYSTEM);
    assert.match(
      await page.getByRole("alert").innerText(),
      /"maps\/green.png": drop this picture on the figure too/,
    );
    await page.evaluate(
      (bytes) => view.load(new File([new Uint8Array(bytes)], "green.png")),
      [...GREEN],
    );
    await showsGreen(page);
    const cycle = SYSTEM.replace('"shape"', '"parent":"<i>box</i>","shape"');
    assert.match(
      await page.evaluate((text) => view.load(text).catch((error) => error.message), cycle),
      /<i>box<\/i>/,
    );
    await showsGreen(page);

    mkdirSync(join(scratch, "maps"));
    writeFileSync(join(scratch, "maps/green.png"), GREEN);
    writeFileSync(join(scratch, "s.json"), SYSTEM);
    const [src, packed, saved] = ["s.json", "packed.html", "saved.html"].map((name) =>
      join(scratch, name),
    );
    execFileSync(
      "node",
      ["bin/tellurion-site.js", "single", "orrery", "--src", src, "--speed", "0", "--out", packed],
      { stdio: "pipe" },
    );
    await press(page, "Share");
    const [download] = await Promise.all([
      page.waitForEvent("download"),
      press(page, "Save as a single file"),
    ]);
    await download.saveAs(saved);
    for (const path of [packed, saved]) {
      await page.goto(pathToFileURL(path).href);
      await showsGreen(page);
    }
    assert.deepEqual(colourAt(nativePicture({ src }, "100x100", "orrery"), [50, 50]), [0, 255, 0]);
  },
);

test("10,000 nodes take a few draw calls, and the inspector finds one of them", slow, async () => {
  const nodes = Array.from({ length: 10000 }, (_, i) => ({
    name: `n${i}`,
    shape: i % 2 ? "cube" : "sphere",
    size: 0.02,
    offset: [1 + i / 1000, 0, 0],
    orbit: 1 + i,
  }));
  const page = await openEmbed({ scene: "orrery", speed: 0, controls: "inspector" }, WIDE);
  await page.evaluate(
    (text) => view.load(text),
    JSON.stringify({ format: "tellurion-system", version: 1, nodes }),
  );
  await snapshot(page);
  await animationFrames(page);
  assert.ok((await page.evaluate(() => view.stats().drawCalls)) < 12);
  await press(page, "Inspector");
  await page.getByRole("textbox", { name: "Search" }).fill("n9876");
  await press(page, "n9876");
  assert.match(await page.locator(".inspector").innerText(), /Local: n9876/);
});
