// Tests that a widget whose wasm module runs out of memory says so, and that the page's other
// widgets carry on.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { gltf, matte, panorama, sphere } from "../support/pbr.js";
import { difference } from "../support/pictures.js";
import { watchResources } from "../support/resources.js";
import { SAMPLE } from "../support/satellites.js";
import { slowTest as test } from "../support/slow.js";
import { model } from "../support/terrain.js";
import { newPage, openPage, site, snapshot } from "../support/widget.js";

const nodes = Array.from({ length: 3000 }, (_, i) => ({ name: `n${i}`, offset: [i / 100, 0, 0] }));
const ball = () => ({ ...sphere([0, 0, 0], 1, 150), material: matte([1, 0, 0]) });
const keys = Array.from({ length: 9000 }, (_, i) => `${i} 0 1 0 4 0 0 1\n`).join("");
const film = {
  version: 1,
  actors: [{ name: "a", model: "tellurion:figure.glb", acts: [{ clip: "run" }] }],
  path: [[0, 0, 1, 0, 4, 0, 0, 1]],
};
const PLAIN = `stage="albedo" shadows="off"`;

// Each case has a wasm module's name, the widgets' attributes, a file parameter, and a function
// that makes the file.
const CASES = [
  [
    "earth_full",
    `scene="earth" orbit="gps" look="classic" time="2022-02-05"`,
    "src",
    () => readFileSync(SAMPLE),
  ],
  [
    "orrery",
    `scene="orrery"`,
    "src",
    () => JSON.stringify({ format: "tellurion-system", version: 1, nodes }),
  ],
  ["mars", `scene="mars"`, "src", () => model(700, 700, (x, y) => x + y)],
  ["model", `scene="model" ${PLAIN}`, "src", () => gltf([ball()])],
  ["model", `scene="model" set="none"`, "environment", () => panorama(() => [1, 0.5, 0], 1024)],
  ["film", `scene="film" ${PLAIN}`, "path", () => keys],
  ["film", `scene="film" ${PLAIN}`, "src", () => JSON.stringify(film)],
];

// Runs in the page. Fills a module's heap until only `bytes` are free, sets the values, and returns
// any error message.
async function setWithin([family, bytes, values]) {
  const { c } = resources.heaps.get(family);
  const spared = c._malloc(bytes);
  const { release } = resources.fill(family);
  c._free(spared);
  events.length = 0;
  const isSet = await view.set(values);
  await view.snapshot().catch(() => {});
  const error = events.find(({ name }) => name === "error");
  window.release = release;
  return { isSet, message: error?.message };
}

for (const [family, attributes, param, makeFile] of CASES) {
  test(`${family}, with too little for its ${param}`, async () => {
    const file = makeFile();
    site.routes["/large"] = (_, response) => response.end(file);
    const page = await newPage();
    await watchResources(page);
    const widget = (what) =>
      `<tellurion-view ${what} speed="0" controls="none" style="width:96px;height:96px"></tellurion-view>`;
    await openPage([attributes, attributes, `scene="bounce"`].map(widget).join(""), { page });
    const before = [await snapshot(page, 0), await snapshot(page, 1), await snapshot(page, 2)];

    let refusals = 0;
    for (let bytes = 40e3; ; bytes *= 4) {
      const { isSet, message } = await page.evaluate(setWithin, [
        family,
        bytes,
        { [param]: "/large" },
      ]);
      if (isSet && !message) break;
      refusals++;
      assert.match(message, /out of memory/i, `with ${bytes} bytes`);
      assert.match(await page.getByRole("alert").innerText(), /out of memory/i);
      for (const other of [1, 2]) {
        assert.equal(difference(await snapshot(page, other), before[other]).share, 0);
      }
      await page.evaluate(() => release());
      assert.ok(await page.evaluate((name) => view.set({ [name]: null }), param));
      assert.equal(difference(await snapshot(page), before[0]).share, 0, `after ${bytes} bytes`);
    }
    assert.ok(refusals >= 2);
    assert.ok(difference(await snapshot(page), before[0]).share > 0.001, "with enough, it loads");
  });
}

test("a widget that cannot start says so, beside one that runs", async () => {
  const page = await newPage();
  await watchResources(page);
  await openPage(`<tellurion-view scene="bounce" style="height:170px"></tellurion-view>`, { page });
  const outcome = await page.evaluate(async () => {
    await view.ready;
    const { release } = resources.fill("pivot");
    const second = document.createElement("tellurion-view");
    second.setAttribute("scene", "pivot");
    document.body.append(second);
    const message = await second.ready.catch((error) => error.message);
    const { frames } = view.stats();
    for (let i = 0; i < 10; i++) await new Promise(requestAnimationFrame);
    const drawn = view.stats().frames - frames;
    release();
    return { message, drawn, recovers: await second.set({ scene: "pivot" }) };
  });
  assert.match(outcome.message, /out of memory/i);
  assert.ok(outcome.drawn >= 5 && outcome.recovers, JSON.stringify(outcome));
  assert.equal(await page.getByRole("alert").count(), 0);
});
