// Tests that a widget behaves well in its host page: many can share a page, they rest when unseen,
// and they leave the page's scrolling and globals alone.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import {
  brightness,
  countPixels,
  difference,
  makePng,
  readPng,
  scratch,
} from "../support/pictures.js";
import { slowTest as test } from "../support/slow.js";
import {
  animationFrames,
  assertNear,
  clickThirtyEast,
  newPage,
  openEmbed,
  openPage,
  params,
  ready,
  set,
  site,
  snapshot,
  state,
  swipe,
} from "../support/widget.js";

const SAHARA = `controls="none" frame="earth" camera="192,23,3" cube-guide="off"`;
const [DAY, NIGHT] = ["2026-03-20T11:00Z", "2026-03-20T23:00Z"];
const widget = (more, size = "width:200px;height:160px") =>
  `<tellurion-view ${SAHARA} ${more} style="${size}"></tellurion-view>`;
const GAP = `<div style="height:2000px"></div>`;
const frames = (page, index = 0) =>
  page.evaluate((i) => document.querySelectorAll("tellurion-view")[i].stats().frames, index);

async function assertRests(page, index) {
  await animationFrames(page, 4);
  const before = await frames(page, index);
  await animationFrames(page, 10);
  assert.equal(await frames(page, index), before);
}

async function assertDraws(page, index = 0) {
  const before = await frames(page, index);
  await page.waitForFunction(
    ([i, n]) => document.querySelectorAll("tellurion-view")[i].stats().frames > n + 1,
    [index, before],
  );
}

// Returns whether the middle of each widget is bright in a screenshot.
async function litOnScreen(page) {
  await animationFrames(page);
  const screen = readPng(await page.screenshot());
  const centres = await page
    .locator("tellurion-view")
    .evaluateAll((all) =>
      all
        .map((element) => element.getBoundingClientRect())
        .map((box) => [box.x + box.width / 2, box.y + box.height / 2]),
    );
  return centres.map((centre) => brightness(screen, centre, 2) > 100);
}

test("30 widgets all draw, with one context, one download of each file, and under 2 MB each", async () => {
  const requests = [];
  site.routes["*"] = ({ url }) => !url.includes("worker") && !requests.push(url);
  const one = (i) =>
    widget(
      `time="${i % 3 ? DAY : NIGHT}" speed="${i % 5 ? 0 : 1}"`,
      `float:left;width:${70 + i}px;height:${60 + (i % 4) * 5}px`,
    );
  const page = await newPage({ width: 700, height: 520 });
  await page.addInitScript(() => {
    const { getContext } = HTMLCanvasElement.prototype;
    window.contexts = new Set();
    HTMLCanvasElement.prototype.getContext = function (type, options) {
      if (type !== "2d") window.contexts.add(this);
      return getContext.call(this, type, options);
    };
  });
  await openPage(one(0), { page });
  await snapshot(page);
  const memory = () => page.evaluate(() => view.stats().memoryBytes);
  const before = await memory();
  await page.evaluate(
    async (html) => {
      document.body.insertAdjacentHTML("beforeend", html);
      await Promise.all([...document.querySelectorAll("tellurion-view")].map((v) => v.ready));
    },
    Array.from({ length: 29 }, (_, i) => one(i + 1)).join(""),
  );
  delete site.routes["*"];
  assert.deepEqual(
    await litOnScreen(page),
    Array.from({ length: 30 }, (_, i) => i % 3 !== 0),
  );
  assert.equal(await page.evaluate(() => contexts.size), 1);
  assert.deepEqual(requests, [...new Set(requests)]);
  assert.ok(((await memory()) - before) / 29 <= 2e6);
  await assertRests(page, 1);
});

test("a widget starts when scrolled near, and rests off screen, in a hidden tab, and paused", async () => {
  const page = await openPage(GAP + widget(`look="classic"`) + GAP);
  await animationFrames(page, 5);
  assert.deepEqual(
    await page.evaluate(() =>
      performance.getEntriesByType("resource").filter(({ name }) => /wasm|earth-day/.test(name)),
    ),
    [],
  );
  await page.evaluate(() => scrollTo(0, 2000 - innerHeight - 150));
  await ready(page);
  await assertRests(page);
  await page.evaluate(() => view.scrollIntoView());
  await assertDraws(page);

  const hide = (value) =>
    page.evaluate((v) => {
      Object.defineProperty(document, "hidden", { value: v, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }, value);
  await hide(true);
  await assertRests(page);
  await hide(false);
  await assertDraws(page);
  await page.evaluate(() => scrollTo(0, 0));
  await assertRests(page);
  await page.evaluate(() => view.scrollIntoView());
  await snapshot(page);
  await set(page, { speed: 0 });
  await assertRests(page);
});

test("adding and removing one 200 times leaks nothing", async () => {
  const page = await newPage();
  await page.addInitScript(() => {
    window.glObjects = 0;
    const gl = WebGL2RenderingContext.prototype;
    for (const kind of ["Texture", "Buffer", "VertexArray", "Program"]) {
      for (const [verb, step] of [
        ["create", 1],
        ["delete", -1],
      ]) {
        const original = gl[verb + kind];
        gl[verb + kind] = function (...given) {
          if (step > 0 || given[0]) window.glObjects += step;
          return original.apply(this, given);
        };
      }
    }
  });
  const logo = makePng(4, 4, () => [9, 9, 9, 255]);
  site.routes["/tiny.png"] = (_, response) => response.end(logo);
  await openPage("<body>", { page });
  const devtools = await page.context().newCDPSession(page);
  async function cycle(times) {
    const counts = await page.evaluate(async (n) => {
      let memory;
      for (let i = 0; i < n; i++) {
        document.body.innerHTML = `<tellurion-view observer="5,5" lang="de" cube-texture="tiny.png" camera="0,0,90" style="width:300px;height:320px"></tellurion-view>`;
        // Some are removed before they are ready.
        if (i % 4 !== 1) await (i ? view.ready : view.snapshot());
        memory = view.stats().memoryBytes;
        view.remove();
        await null;
      }
      await new Promise((resume) => setTimeout(resume, 300));
      return { memory, glObjects };
    }, times);
    await animationFrames(page);
    for (let i = 0; i < 3; i++) await devtools.send("HeapProfiler.collectGarbage");
    const { nodes, jsEventListeners } = await devtools.send("Memory.getDOMCounters");
    return {
      ...counts,
      nodes,
      jsEventListeners,
      heap: (await devtools.send("Runtime.getHeapUsage")).usedSize,
    };
  }
  const [early, late] = [await cycle(12), await cycle(200)];
  assert.deepEqual([late.memory, late.glObjects], [early.memory, early.glObjects]);
  assert.ok(
    late.nodes < early.nodes + 1000 && late.jsEventListeners < early.jsEventListeners + 100,
    JSON.stringify([early, late]),
  );
  assert.ok(late.heap < early.heap + 1e6, `${early.heap} to ${late.heap}`);
});

test("moved in the DOM, or put back later, it keeps its state and goes on", async () => {
  const page = await openPage(`${widget(`time="${NIGHT}" speed="0"`)}<p></p>`);
  await set(page, { time: DAY, observer: "1,2" });
  await page.evaluate(
    (bytes) => view.load(new File([new Uint8Array(bytes)], "own.png")),
    [...makePng(2, 2, () => [1, 2, 3, 255])],
  );
  const before = await state(page);
  await page.evaluate(() => document.querySelector("p").append(view));
  assert.deepEqual([await state(page), await litOnScreen(page)], [before, [true]]);
  await page.evaluate(async () => {
    const element = view;
    element.remove();
    await new Promise((resume) => setTimeout(resume, 50));
    document.body.append(element);
    await element.ready;
  });
  assert.deepEqual([await state(page), await litOnScreen(page)], [before, [true]]);
  await set(page, { time: NIGHT });
  assert.deepEqual(await litOnScreen(page), [false]);
});

test("a lost WebGL context is recovered with the state intact", async () => {
  const page = await openPage(
    widget(`time="${DAY}" speed="0"`) +
      widget(`time="${DAY}" speed="0" cube-texture="assets/earth-day-small.jpg" cube-scale="300"`),
  );
  const before = [await snapshot(page, 0), await snapshot(page, 1), await state(page)];
  for (const restores of [false, true]) {
    const drawn = await frames(page, 1);
    await page.evaluate(async (andRestore) => {
      const canvas = document
        .querySelectorAll("tellurion-view")[1]
        .shadowRoot.querySelector("canvas");
      const extension = canvas.getContext("webgl2").getExtension("WEBGL_lose_context");
      extension.loseContext();
      await new Promise((resume) => setTimeout(resume, 100));
      if (andRestore) extension.restoreContext();
    }, restores);
    await page.waitForFunction(
      (n) => document.querySelectorAll("tellurion-view")[1].stats().frames > n,
      drawn,
    );
    assert.equal((await litOnScreen(page))[0], true);
    for (const i of [0, 1]) assert.equal(difference(await snapshot(page, i), before[i]).mean, 0);
    assert.deepEqual(await state(page), before[2]);
  }
  assert.equal(await page.getByRole("alert").count(), 0);
});

test("wheel and keys belong to the page until the reader engages the widget", async () => {
  // As in Moodle, a part of the page scrolls and the document does not.
  const page = await openPage(
    `<div id="pane" style="height:300px;overflow:auto">${widget(`speed="0" look="classic"`, "height:290px")}${GAP}</div>`,
  );
  await ready(page);
  const camera = async () => (await params(page)).camera;
  await page.mouse.move(20, 100);
  await page.mouse.wheel(0, 40);
  await page.waitForFunction(() => pane.scrollTop === 40);
  await page.keyboard.press("+");
  assert.deepEqual(await camera(), [192, 23, 3]);

  await page.mouse.click(20, 100);
  // Chromium keeps sending a wheel gesture to the element where it began.
  await page.waitForTimeout(600);
  await page.mouse.wheel(0, 100);
  await page.waitForFunction(() => view.state().params.camera[2] > 3);
  await page.keyboard.press("ArrowDown");
  assert.ok((await camera())[1] < 23);
  assert.equal(await page.evaluate(() => pane.scrollTop), 40);

  await page.keyboard.press("Escape");
  await page.waitForTimeout(600);
  await page.mouse.wheel(0, 40);
  await page.waitForFunction(() => pane.scrollTop === 80);
});

test("a vertical swipe scrolls the page until the reader has tapped the widget", async () => {
  const page = await openPage(widget(`speed="0" look="classic"`, "height:700px") + GAP, {
    hasTouch: true,
  });
  await ready(page);
  const upward = () =>
    swipe(page, [[100, 300]], [[100, 260]], [[100, 220]], [[100, 200]], [[100, 200]]);
  await upward();
  await page.waitForFunction(() => scrollY > 30);
  assert.deepEqual((await params(page)).camera, [192, 23, 3]);
  await page.waitForTimeout(800);
  await page.touchscreen.tap(15, 20);
  await animationFrames(page, 5);
  const scrolled = await page.evaluate(() => scrollY);
  await upward();
  assert.ok((await params(page)).camera[1] < 20);
  assert.equal(await page.evaluate(() => scrollY), scrolled);
});

test("it adds no global but Lit's, no style, storage or cookie, calls no define(), and stays on its origin", async () => {
  const page = await newPage({ width: 700, height: 500 });
  const origins = new Set();
  page.context().on("request", (request) => origins.add(new URL(request.url()).origin));
  site.routes["/twice.html"] = `<!doctype html><script>
      window.define = Object.assign(() => { throw new Error("define() was called"); }, { amd: {} });
      window.before = Object.getOwnPropertyNames(window).concat("before");
    </script><script src="tellurion.js"></script><tellurion-view speed="0" look="classic"></tellurion-view><script src="tellurion.js"></script>`;
  await page.goto(`${site.url}twice.html`);
  await snapshot(page);
  const traces = await page.evaluate(async () => {
    view.shadowRoot.querySelector("[aria-label=Share]").click();
    while (!view.shadowRoot.querySelector("textarea")) await new Promise(requestAnimationFrame);
    return {
      globals: Object.getOwnPropertyNames(window).filter((name) => !before.includes(name)),
      styles: document.styleSheets.length + document.adoptedStyleSheets.length,
      scripts: document.scripts.length,
      stored:
        localStorage.length +
        sessionStorage.length +
        document.cookie.length +
        (await indexedDB.databases()).length +
        (await caches.keys()).length,
    };
  });
  assert.deepEqual(traces, { globals: ["litHtmlVersions"], styles: 0, scripts: 3, stored: 0 });
  assert.deepEqual([...origins], [new URL(site.url).origin]);
});

test("a click lands on the right place under CSS scaling, and an enlarged picture is sharp", async () => {
  for (const css of ["transform:scale(0.6)", "transform:scale(1.7)", "zoom:1.5"]) {
    const page = await openPage(
      `<div style="${css};transform-origin:0 0">${widget(`speed="0" look="classic"`)}</div>`,
    );
    await set(page, { camera: "180,0,3" });
    await ready(page);
    const box = await clickThirtyEast(page);
    const [lat, lon] = (await params(page)).observer;
    assertNear(lat, 0, 1, css);
    assertNear(lon, 30, 1.5, css);
    assert.ok((await snapshot(page)).width >= box.width - 1, css);
  }
});

test("it starts correctly inside a hidden tab panel", async () => {
  const page = await openPage(
    `<div id="tab" hidden>${widget(`time="${DAY}" speed="0"`, "width:333px;height:222px")}</div>`,
  );
  await set(page, { model: "textbook" });
  await assertRests(page);
  assert.equal(await frames(page), 0);
  await page.evaluate(() => tab.removeAttribute("hidden"));
  await ready(page);
  assert.deepEqual(await litOnScreen(page), [true]);
  assert.deepEqual(
    await page.locator("canvas").evaluate((canvas) => [canvas.width, canvas.height]),
    [333, 222],
  );
});

test("it prints as a picture with a caption, even where the reader never scrolled", async () => {
  const figure = `<tellurion-view time="${DAY}" speed="0" frame="earth" camera="192,23,3" style="height:400px;break-before:page"></tellurion-view>`;
  const sandByPage = async (body) => {
    const page = await openPage(body, { width: 600, height: 450 });
    if (body.startsWith(figure)) await snapshot(page);
    writeFileSync(join(scratch, "print.pdf"), await page.pdf());
    const text = execFileSync("pdftotext", [join(scratch, "print.pdf"), "-"], { encoding: "utf8" });
    execFileSync("pdftoppm", [
      "-r",
      "40",
      "-png",
      join(scratch, "print.pdf"),
      join(scratch, "sheet"),
    ]);
    const sand = (n) =>
      countPixels(
        readPng(readFileSync(join(scratch, `sheet-${n}.png`))),
        ([r, , b]) => r > 120 && r > b + 25,
      );
    return { text, sand: [sand(1), sand(2)] };
  };
  const spacer = `<style>@media screen { p { height: 3000px } }</style><p>Text</p>`;
  const { text, sand } = await sandByPage(figure + spacer + figure);
  assert.ok(sand[0] > 1500 && sand[1] > 1500, String(sand));
  assert.match(text, /2026-03-20 11:00 UTC/);
  assert.doesNotMatch(text, /Real time/);
  // If no widget has started, no wasm is loaded to draw with. No substitute picture may be printed.
  const unstarted = await sandByPage(spacer + figure);
  assert.equal(unstarted.sand[1], 0);
  assert.match(unstarted.text, /2026-03-20/);
});

test("resolution drops while frames are slow, and is sharp again at rest", async () => {
  const page = await openEmbed({ controls: "none", look: "classic", speed: 3600 });
  const width = () =>
    page.locator("canvas").evaluate((canvas) => [canvas.width, canvas.clientWidth]);
  await page.evaluate(function slowDown() {
    for (const until = performance.now() + 60; performance.now() < until; );
    requestAnimationFrame(slowDown);
  });
  await page.waitForFunction(() => view.stats().resolution < 0.6);
  const [pixels, shown] = await width();
  assert.ok(pixels < 300);
  assertNear(shown, 480, 1);
  assert.equal((await snapshot(page)).width, 480);
  await set(page, { speed: 0 });
  await page.waitForFunction(() => view.stats().resolution === 1);

  await page.getByRole("application").focus();
  await page.waitForFunction(() => {
    view.shadowRoot.activeElement.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowLeft" }));
    return view.stats().resolution < 0.6; // Moving the camera also lowers the resolution.
  });
  await page.waitForFunction(() => view.stats().resolution === 1);
  assert.deepEqual(await width(), [480, 480]);
});

test("it has a width in a flex row, a table and a float, and takes width and height", async () => {
  const page = await openPage(
    `<div style="display:flex"><tellurion-view></tellurion-view><p>Text</p></div>
    <table><td><tellurion-view></tellurion-view></table><div style="float:right"><tellurion-view></tellurion-view></div>
    <tellurion-view width="300" height="150"></tellurion-view>`.replaceAll(
      "<tellurion-view",
      '$& speed="0" look="classic"',
    ),
    { width: 700 },
  );
  const sizes = await page
    .locator("tellurion-view")
    .evaluateAll((all) => all.map((v) => `${v.offsetWidth}x${v.offsetHeight}`));
  assert.deepEqual(sizes, ["480x480", "480x480", "480x480", "300x150"]);
});

test("on a phone the picture gets most of the height", async () => {
  const page = await openEmbed(
    { speed: 0, look: "classic", observer: "52,13" },
    { width: 344, height: 480, hasTouch: true },
  );
  assert.ok((await page.getByRole("application").boundingBox()).height > 340);
});
