// Tests that overlapping calls leave the element in the same state as if each successful call had
// run alone, in order.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { DIST } from "../../tools/scenes.js";
import { makePng } from "../support/pictures.js";
import { seeded } from "../support/random.js";
import { SAMPLE } from "../support/satellites.js";
import { FULL } from "../support/slow.js";
import { failure, openPage, params, press, ready, set, site, state } from "../support/widget.js";

const LINES = readFileSync(SAMPLE, "utf8").split("\n").slice(1);
const catalogue = (count) => `${LINES.slice(0, 3 * count).join("\n")}\n`;
const LOGO = makePng(4, 4, () => [255, 0, 0, 255]);
const STILL = 'time="2022-02-22T12:00Z" speed="0" look="classic" controls="none" height="60"';
const VANGUARD_2 = "11"; // the first object of every catalogue

// The URL's query says how many objects the file has, how long it takes to serve, and how it fails.
const serveFile = (contents) => async (request, response) => {
  const { count, ms, fault } = Object.fromEntries(new URL(request.url, site.url).searchParams);
  await sleep(Number(ms ?? 0));
  if (fault === "stall") return;
  if (fault === "absent") return response.writeHead(404).end();
  response.end(fault === "damaged" ? "neither\nelements nor a picture" : contents(Number(count)));
};
site.routes["/catalogue.tle"] = serveFile(catalogue);
site.routes["/logo.png"] = serveFile(() => LOGO);

const DEFAULTS = {
  earth: { src: null, satellite: null, "cube-texture": null, observer: null, inclination: 45 },
  bounce: { gravity: 9.81 },
};

// Each step lists the parameters that it writes if it succeeds. `mustFail` marks a bad value, and
// `badFile` a download that fails.
function randomSteps(seed) {
  const { below, pick } = seeded(seed);
  let scene = "earth";
  let serial = 0;
  const file = (name) => {
    const fault = pick(["", "", "", "absent", "damaged"]);
    const query = { count: 1 + below(9), ms: pick([0, 10, 40, 120]), fault, n: serial++, seed };
    return [`/${name}?${new URLSearchParams(query)}`, !!fault];
  };
  const withFile = (kind, name, param, more = {}) => {
    const [url, isBad] = file(name);
    return { kind, writes: { [param]: url, ...more }, badFile: isBad && param };
  };
  const plain = () =>
    scene === "bounce"
      ? { gravity: 1 + serial++ }
      : pick([{ inclination: serial++ }, { observer: [below(80), serial++] }]);
  const onEarth = [
    () => withFile("set", "catalogue.tle", "src"),
    () => withFile("set", "catalogue.tle", "src", plain()),
    () => withFile("set", "catalogue.tle", "src", { satellite: VANGUARD_2 }),
    () => withFile("load", "catalogue.tle", "src"),
    () => withFile("set", "logo.png", "cube-texture", plain()),
    () => ({ kind: "set", writes: { [pick(["src", "cube-texture"])]: null } }),
  ];
  const anywhere = [
    () => ({ kind: "set", writes: plain() }),
    () => ({ kind: "attribute", writes: plain() }),
    () => ({ kind: "set", writes: { ...plain(), speed: "fast" }, mustFail: true }),
    () => ({ kind: "remove" }),
    () => ({ kind: "insert" }),
  ];
  const changeScene = () => {
    scene = scene === "earth" ? "bounce" : "earth";
    return { kind: "set", writes: { scene, speed: 0, controls: "none" } };
  };
  return Array.from({ length: 4 + below(8) }, () => {
    const choices = scene === "earth" ? [...anywhere, ...onEarth] : anywhere;
    const step = below(16) === 0 ? changeScene() : pick(choices)();
    return { ...step, pauseMs: pick([null, null, 0, 15, 60]) };
  });
}

// Runs in the page.
async function perform({ steps, attributes, startsInPage }) {
  document.body.innerHTML = `<tellurion-view ${attributes}></tellurion-view>`;
  const element = view;
  if (!startsInPage) element.remove();
  const acts = {
    set: (writes) => element.set(writes),
    load: ({ src }) =>
      element.load(src).then(
        () => true,
        () => false,
      ),
    attribute: (writes) => element.setAttribute(...Object.entries(writes)[0]) ?? true,
    remove: () => element.remove(),
    insert: () => document.body.append(element),
  };
  const answers = [];
  for (const { kind, writes, pauseMs } of steps) {
    answers.push(acts[kind](writes));
    if (pauseMs !== null) await new Promise((resolve) => setTimeout(resolve, pauseMs));
  }
  const results = await Promise.all(answers);
  document.body.append(element);
  await element.snapshot();
  return { results, ...element.state() };
}

function model(steps, results) {
  let values = { scene: "earth", ...DEFAULTS.earth };
  for (const [i, { writes }] of steps.entries()) {
    if (!writes || !results[i]) continue;
    const { speed, controls, ...own } = writes;
    if (own.scene) values = { ...DEFAULTS[own.scene] };
    Object.assign(values, own);
  }
  return values;
}

test("random calls, delays, failures and removals end as the plain model does", async () => {
  const page = await openPage("");
  const [first, count] = [Number(process.env.SEED ?? 0), FULL ? 400 : 40];
  for (let seed = first; seed < first + count; seed++) {
    const steps = randomSteps(seed);
    const given = { steps, attributes: STILL, startsInPage: seed % 3 > 0 };
    const { results, scene, params, readouts } = await page.evaluate(perform, given);
    const story = `seed ${seed}\n${steps.map((step, i) => `${JSON.stringify(step)} → ${results[i]}`).join("\n")}`;
    for (const [i, { writes, mustFail, badFile }] of steps.entries()) {
      // A call that a later call supersedes may resolve before it learns that it would have failed.
      const isReplaced = (name) => steps.some((s, k) => k > i && results[k] && name in s.writes);
      if (!writes || isReplaced("scene") || (badFile && !mustFail && isReplaced(badFile))) continue;
      assert.equal(results[i], !mustFail && !badFile, `step ${i} of ${story}`);
    }
    const expected = model(steps, results);
    const actual = Object.keys(expected).map((name) => [name, { scene, ...params }[name]]);
    assert.deepEqual(Object.fromEntries(actual), expected, story);
    const objects = Number(/count=(\d)/.exec(expected.src)?.[1]) || null;
    assert.equal(readouts.catalogue_count ?? null, objects, story);
  }
});

async function openStill(attributes = "") {
  const page = await openPage(`<tellurion-view ${STILL} ${attributes}></tellurion-view>`);
  await ready(page);
  return page;
}

test("a stalled download holds up neither calls nor attributes", async () => {
  const page = await openStill();
  await page.evaluate(() => void view.set({ src: "/catalogue.tle?fault=stall" }));
  assert.equal(await set(page, { inclination: 10 }), true);
  await page.evaluate(() => view.setAttribute("cube-scale", "7"));
  const values = await params(page);
  assert.deepEqual([values.inclination, values["cube-scale"]], [10, 7]);
  assert.equal(await set(page, { src: "/catalogue.tle?count=2" }), true);
  assert.equal((await state(page)).readouts.catalogue_count, 2);
});

test("load() fetches the same address again", async () => {
  let count = 0;
  site.routes["/daily.tle"] = (_, response) =>
    response.writeHead(200, { "Cache-Control": "max-age=3600" }).end(catalogue(++count));
  const page = await openStill();
  for (const expected of [1, 2]) {
    await page.evaluate(() => view.load("/daily.tle"));
    assert.equal((await state(page)).readouts.catalogue_count, expected);
  }
});

test("a scene that is changed out of the page opens without the other scene's settings", async () => {
  const page = await openPage('<tellurion-view speed="0"></tellurion-view>');
  await ready(page);
  await set(page, { observer: "52,13" });
  const after = await page.evaluate(async () => {
    const element = view;
    element.remove();
    await new Promise((resolve) => setTimeout(resolve));
    element.setAttribute("scene", "bounce");
    document.body.append(element);
    await element.ready;
    return [element.state().scene, events.filter(({ name }) => name === "error")];
  });
  assert.deepEqual(after, ["bounce", []]);
});

test("a bad set() before insertion says so", async () => {
  const page = await openPage("");
  const call = (values) =>
    page.evaluate((v) => document.createElement("tellurion-view").set(v), values);
  assert.deepEqual([await call({ speed: "fast" }), await call({ speed: 2 })], [false, true]);
});

test("a texture that failed keeps its message until another try brings it", async (t) => {
  let isDown = true;
  site.routes["*"] = (request, response) =>
    isDown && /earth-day/.test(request.url) && response.writeHead(503).end();
  t.after(() => delete site.routes["*"]);
  const page = await openPage('<tellurion-view speed="0"></tellurion-view>');
  assert.match(await failure(page), /earth-day.*503/);
  await set(page, { inclination: 3 });
  await page.getByRole("alert").getByText(/503/).waitFor();
  isDown = false;
  await press(page, "Try again");
  await ready(page);
  assert.equal(await page.getByRole("alert").count(), 0);
});

const WASM = readFileSync(`${DIST}/earth.wasm`);
const OTHER_BUILD = Buffer.concat([WASM.subarray(0, -4), Buffer.from("zzzz")]);

for (const [what, bytes, message] of [
  ["of another build", OTHER_BUILD, /earth\.wasm: it is from another version/],
  ["that is cut short", WASM.subarray(0, 50000), /earth\.wasm: the file is cut short/],
]) {
  test(`a module ${what} is fetched past the cache, or else named`, async (t) => {
    t.after(() => delete site.routes["/earth.wasm"]);
    site.routes["/earth.wasm"] = ({ url }, response) => !url.includes("?") && response.end(bytes);
    await openStill();
    site.routes["/earth.wasm"] = (_, response) => response.end(bytes);
    assert.match(await failure(await openPage("<tellurion-view></tellurion-view>")), message);
  });
}
