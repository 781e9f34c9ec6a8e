// Tests the element's interface: its clock, state, attributes, errors, files and size.
import assert from "node:assert/strict";
import { test } from "node:test";
import { builtCore } from "../../tools/scenes.js";
import {
  brightness,
  colourAt,
  difference,
  makePng,
  nativeState,
  readPng,
} from "../support/pictures.js";
import { slow } from "../support/slow.js";
import {
  animationFrames,
  assertNear,
  failure,
  newPage,
  openEmbed,
  openPage,
  params,
  ready,
  set,
  site,
  snapshot,
  state,
} from "../support/widget.js";

const NOON = Date.parse("2026-06-21T12:00Z");
const FACING_CUBE = {
  controls: "none",
  speed: 0,
  time: "2700 s",
  inclination: 0,
  camera: "180,0,3",
  "cube-scale": 60,
  "cube-guide": "off",
};

async function withFakeClock(query) {
  const page = await newPage();
  await page.addInitScript((start) => {
    window.fakeNow = start;
    Date.now = () => window.fakeNow;
  }, NOON);
  await page.goto(`${site.url}embed.html?${query}`);
  await ready(page);
  const advance = (seconds) => page.evaluate((s) => (window.fakeNow += 1000 * s), seconds);
  return { page, advance };
}

function assertSameState(actual, expected, path = "state") {
  if (typeof expected === "number") return assertNear(actual, expected, 1e-9, path);
  if (expected === null || typeof expected !== "object")
    return assert.equal(actual, expected, path);
  assert.deepEqual(Object.keys(actual), Object.keys(expected), path);
  for (const key in expected) assertSameState(actual[key], expected[key], `${path}.${key}`);
}

test("the site opens on the Earth as it is now", async () => {
  const page = await newPage();
  await page.goto(site.url);
  await ready(page);
  const { scene, time } = await state(page);
  assert.equal(scene, "earth");
  assertNear(time, Date.now() / 1000, 30);
});

test("a faked Date.now() moves the scene and the picture on the screen", async () => {
  const { page, advance } = await withFakeClock(
    "controls=none&frame=earth&camera=192,23,4&cube-guide=off",
  );
  const sahara = async () => {
    await animationFrames(page);
    return brightness(readPng(await page.screenshot()), [240, 180], 2);
  };
  assert.equal((await state(page)).time, NOON / 1000);
  assert.ok((await sahara()) > 150);
  await advance(43200);
  assert.equal((await state(page)).time, NOON / 1000 + 43200);
  assert.ok((await sahara()) < 40);
});

test("time is start + speed × elapsed, and a change of speed makes no jump", async () => {
  const { page, advance } = await withFakeClock("time=1000s&speed=3600&controls=none");
  await advance(2);
  await set(page, { speed: -10 });
  assert.equal((await state(page)).time, 8200);
  await advance(20);
  assert.equal((await state(page)).time, 8000);
});

test("element, core module and native program give the same state to 1e-9", async () => {
  const page = await openEmbed({ speed: 0 });
  const core = await builtCore();
  for (let i = 0; i < 40; i++) {
    const values = {
      speed: 0,
      time: -11.6e9 + i * 6.283e8 + 0.25,
      model: i % 3 ? "precise" : "textbook",
      observer: `${((i * 37) % 181) - 90},${((i * 101) % 361) - 180}`,
      inclination: i * 4,
    };
    await set(page, values);
    const native = nativeState(values);
    assertSameState(await state(page), native);
    assertSameState(core.state("earth", values), native);
  }
  assert.equal(await set(page, await params(page)), true, "the state's params are valid settings");
});

test("core.js runs in a page too", async () => {
  const page = await openPage("");
  const readouts = await page.evaluate(async () => {
    const core = await (await import("/core.js")).loadCore();
    return core.state("earth", { model: "textbook", time: new Date(21600e3) }).readouts;
  });
  assertNear(readouts.subsolar_lon_deg, 90, 1e-9);
});

test("attributes set parameters, and are live", async () => {
  const page = await openPage(
    `<tellurion-view id="a" class="b" data-c scene="earth" time="2026-06-21 17:30+05:30" speed="0" look="classic">`,
  );
  await ready(page);
  assert.equal((await state(page)).time, NOON / 1000);
  const after = await page.evaluate(() => {
    view.setAttribute("show", "axis");
    view.removeAttribute("look");
    return view.state().params;
  });
  assert.deepEqual([after.show, after.look], [["axis"], "real"]);
  assert.deepEqual(await page.evaluate(() => events), [
    { name: "ready" },
    { name: "change", params: { look: "real", show: ["axis"] } },
  ]);
});

test("set() before the element is in the page, or before it has loaded, is kept", async () => {
  const page = await openPage("<body>");
  const result = await page.evaluate(async () => {
    const element = document.createElement("tellurion-view");
    element.set({ speed: 0, time: 5, model: "textbook" });
    document.body.append(element);
    element.set({ time: 7 });
    await element.ready;
    return element.state();
  });
  assert.deepEqual([result.time, result.params.model], [7, "textbook"]);
});

test("a + in the URL may be left as it is", async () => {
  const page = await newPage();
  await page.goto(`${site.url}embed.html?speed=0&time=2026-06-21+17:30+05:30&utm_source=mail`);
  await ready(page);
  assert.equal((await state(page)).time, NOON / 1000);
});

test("a bad value is shown as text, sent as an event, and changes nothing", async () => {
  const page = await openEmbed({ speed: 0, time: 0 });
  const before = await state(page);
  assert.equal(await set(page, { look: "classic", time: "2026-02-30" }), false);
  assert.match(await page.getByRole("alert").innerText(), /time: .*28 days/);
  assert.equal(await set(page, { scene: "erth" }), false);
  assert.equal(await set(page, { model: "<img src=x>" }), false);
  assert.match(await page.getByRole("alert").innerText(), /"<img src=x>" is not an option/);
  assert.deepEqual(await state(page), before);
  const errors = await page.evaluate(() => events.filter(({ name }) => name === "error"));
  assert.equal(errors.length, 3);
  assert.match(errors[1].message, /"erth" is not a scene. Did you mean "earth"/);
  await set(page, { speed: 0 });
  assert.equal(await page.getByRole("alert").count(), 0);
});

test("a bad attribute rejects ready, and the good ones still count", async () => {
  const page = await openPage(`<tellurion-view sped="60" time="0" speed="0">`);
  assert.match(await failure(page), /"sped" is not a parameter.*"speed"/);
  assert.equal((await state(page)).time, 0);
  assert.ok(brightness(await snapshot(page), [200, 190], 5) > 30);
  assert.match(await page.getByRole("alert").innerText(), /"sped"/);
});

test("of attributes changed together, a missing picture stops only itself", async () => {
  const page = await openPage(`<tellurion-view speed="0" look="classic">`);
  await ready(page);
  await page.evaluate(() => {
    view.setAttribute("cube-texture", "missing.png");
    view.setAttribute("show", "axis");
  });
  await page.getByRole("alert").waitFor();
  const values = await params(page);
  assert.deepEqual([values["cube-texture"], values.show], [null, ["axis"]]);
});

test("a bad scene rejects ready, and a good one afterwards opens", async () => {
  const page = await openPage(`<tellurion-view scene="Eart" time="9" speed="0">`);
  assert.match(await failure(page), /Did you mean "earth"/);
  await page.evaluate(() => view.setAttribute("scene", "earth"));
  await page.waitForFunction(() => view.stats().frames > 0);
  await ready(page);
  assert.equal((await state(page)).time, 9);
});

test(
  "cube-texture takes a URL or a file, keeps its shape, and survives a bad one",
  slow,
  async () => {
    const banner = makePng(64, 32, (x, y) =>
      y < 4 ? [0, 0, 0, 0] : x < 32 ? [255, 0, 0, 255] : [0, 0, 255, 255],
    );
    site.routes["/banner.png"] = (_, response) => response.end(banner);
    site.routes["/login.png"] = "<!DOCTYPE html><title>Log in</title>";
    const page = await openEmbed({ ...FACING_CUBE, "cube-texture": "/banner.png" });
    const picture = await snapshot(page);
    assert.deepEqual(colourAt(picture, [210, 180], 0), [255, 0, 0]);
    assert.deepEqual(colourAt(picture, [270, 180], 0), [0, 0, 255]);
    assert.deepEqual(colourAt(picture, [210, 240], 0), [255, 255, 255]);

    const load = (url) => page.evaluate((u) => view.load(u).catch((error) => error.message), url);
    assert.match(await load("/missing.png"), /cube-texture: "\/missing.png": .*404/);
    assert.match(await load(["/login.png"]), /"\/login.png": this is a web page/);
    assert.equal((await params(page))["cube-texture"], "/banner.png");
    assert.equal(difference(await snapshot(page), picture).mean, 0);

    const green = [...makePng(3, 3, () => [0, 200, 0, 255])];
    await page.evaluate(
      (bytes) => view.load(new File([new Uint8Array(bytes)], "green.png")),
      green,
    );
    assert.equal((await params(page))["cube-texture"], "green.png");
    assert.deepEqual(colourAt(await snapshot(page), [210, 180], 0), [0, 200, 0]);
  },
);

test("a small map shows first, and then the large one", async () => {
  let release;
  const held = new Promise((resolve) => (release = resolve));
  site.routes["/assets/earth-day.webp"] = () => held.then(() => false);
  const page = await openEmbed({
    controls: "none",
    speed: 0,
    time: "2026-06-21T11:00Z",
    frame: "earth",
    camera: "195,30,1.8",
  });
  const detail = (picture) => {
    let sum = 0;
    for (let x = 100; x < 380; x++)
      sum += Math.abs(brightness(picture, [x, 260], 0) - brightness(picture, [x + 1, 260], 0));
    return sum;
  };
  const blurred = readPng(await page.screenshot());
  assert.ok(colourAt(blurred, [240, 260], 3)[0] > 150, "the Sahara shows already");
  release();
  assert.ok(detail(await snapshot(page)) > 1.8 * detail(blurred));
});

test("the picture follows the element's size and the pixel density", async () => {
  const page = await openPage(
    `<tellurion-view controls="none" speed="0" style="width:300px;height:200px">`,
    { deviceScaleFactor: 2 },
  );
  await ready(page);
  const hasSize = (size) =>
    page.waitForFunction((s) => {
      const canvas = view.shadowRoot.querySelector("canvas");
      return `${canvas.width}x${canvas.height}` === s;
    }, size);
  await hasSize("600x400");
  await page.evaluate(() => (view.style.width = "150px"));
  await hasSize("300x400");
  const { width, height } = await snapshot(page);
  assert.deepEqual([width, height], [300, 400]);
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Emulation.setDeviceMetricsOverride", {
    width: 500,
    height: 360,
    deviceScaleFactor: 1,
    mobile: false,
  });
  await hasSize("150x200");
});

test("stats count the frames, which stop when it is paused", async () => {
  const page = await openEmbed({ controls: "none", look: "classic", "cube-guide": "off" });
  await snapshot(page);
  const stats = () => page.evaluate(() => view.stats());
  const first = await stats();
  assert.deepEqual([first.drawCalls, first.triangles], [2, 72 * 36 * 2 + 12]);
  assert.ok(first.memoryBytes > 1e6 && first.memoryBytes < 128e6);
  await animationFrames(page);
  assert.ok((await stats()).frames > first.frames);
  await set(page, { speed: 0 });
  await animationFrames(page);
  const { frames } = await stats();
  await animationFrames(page, 10);
  assert.equal((await stats()).frames, frames);
});
