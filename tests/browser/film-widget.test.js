// Tests scene `film` in the widget: the film that ships, every kind of file, Share, and context
// loss.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync, readFileSync } from "node:fs";
import { builtCore } from "../../tools/scenes.js";
import {
  assertSameState,
  drop,
  FILES,
  GREEN,
  nativeState,
  PLAIN,
  placeOf,
  SMALL,
  serveFiles,
  TINY,
  WITH_BAR,
} from "../support/film-widget.js";
import { assertMiddle } from "../support/model-widget.js";
import { save } from "../support/pbr.js";
import { difference, flags, nativePicture, scratch } from "../support/pictures.js";
import { FULL, slowTest as test } from "../support/slow.js";
import { DATA, model, NEEDS_DATA } from "../support/terrain.js";
import {
  assertNear,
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
  state,
} from "../support/widget.js";

serveFiles(site);
const core = FULL && (await builtCore());
const DURATION = FULL && nativeState({}).readouts.duration_s;
const { breaks: BREAKS } = JSON.parse(readFileSync("assets/film.json", "utf8")).glass;
const timeAfterBreak = () =>
  Array.from({ length: 10 * DURATION }, (_, i) => i / 10).find(
    (time) => time > BREAKS && core.state("film", { time }).readouts.world_time_s > BREAKS + 0.1,
  );
const WALL = ["my wall.gltf", "shot.txt", "wall.json"];

const slider = (page) => page.getByRole("slider", { name: "Time" });
const until = (page, check, value) =>
  page.waitForFunction(check, value, { polling: 50, timeout: 120e3 });
const open = (more, size = SMALL) => openEmbed({ ...PLAIN, ...more }, size);
const duration = async (page) => (await state(page)).readouts.duration_s;

// Checks that the actor lands on the terrain of ramp.img.
async function assertOnRamp(page) {
  await set(page, { time: 7 });
  const [, y, z] = placeOf(await state(page), "jumper");
  assert.ok(z < -7);
  assertNear(y, -5 + z / 4, 0.02);
}

test("the film starts at its start, however late it comes, and repeats and scrubs", async () => {
  site.routes["/assets/office.glb"] = () =>
    new Promise((resume) => setTimeout(resume, 3000, false));
  const page = await newPage(WITH_BAR);
  await page.goto(`${site.url}embed.html?scene=film`);
  const { time, readouts } = await page.evaluate(() => view.ready.then(() => view.state()));
  assert.ok(time < 1);
  assert.equal(readouts.duration_s, DURATION);
  delete site.routes["/assets/office.glb"];
  await until(page, () => view.stats().frames > 3 && view.state().time > 0.2);
  assert.equal(await slider(page).getAttribute("max"), String(Math.round(100 * DURATION)));

  await set(page, { time: DURATION - 0.5 });
  const shown = () => view.shadowRoot.querySelector("input[type=range]").value / 100;
  await until(page, `view.state().time > ${DURATION} && (${shown})() < ${DURATION / 2}`);

  await press(page, "Pause");
  await slider(page).fill("1234");
  assert.equal((await state(page)).time, 12.34);
  await slider(page).press("End");
  assertNear((await state(page)).time, DURATION, 0.005);
  await press(page, "Play");
  assert.equal((await params(page)).time, 0);
  assert.deepEqual(await page.evaluate(() => events.filter(({ name }) => name === "error")), []);
});

test("the widget and core.js have the native program's state, and the widget its picture", async () => {
  const page = await openEmbed({ scene: "film", speed: 0, controls: "none" }, SMALL);
  for (const time of [timeAfterBreak(), DURATION / 3]) {
    await set(page, { time });
    const expected = nativeState({ time });
    assertSameState(await state(page), expected);
    assertSameState(core.state("film", { time }), expected);
    const { mean } = difference(await snapshot(page), nativePicture({ time }, "160x120", "film"));
    assert.ok(mean < 3, `${mean}`);
  }
});

test("a jump far past the break lets timers run, and ends with the right picture", async () => {
  const page = await open({
    src: "files/tiny.json",
    path: "files/other.txt",
    controls: "readouts",
  });
  const ticks = await page.evaluate(async () => {
    let count = 0;
    const timer = setInterval(() => count++);
    await view.set({ time: 12 });
    clearInterval(timer);
    return count;
  });
  assert.ok(ticks > 3, `${ticks}`);
  const jumped = await snapshot(page);

  const other = await open({
    src: "files/tiny.json",
    path: "files/other.txt",
    controls: "readouts",
  });
  const immediate = await other.evaluate(() => view.set({ time: 12 }) && view.state());
  assert.deepEqual(
    immediate.nodes,
    (await state(page)).nodes,
    "a state does not wait for the picture",
  );
  assert.equal(difference(jumped, await snapshot(other)).mean, 0);
});

test("a film comes with its parts by URL, in a list, or piece by piece", async () => {
  const page = await open({ src: "files/wall.json?v=2", controls: "none", time: 3 });
  await assertMiddle(page, GREEN);
  assert.equal(await drop(page, ["tiny.json"]), null);
  assertSameState(await state(page), nativeState({ src: "tiny.json", time: 0 }));

  assert.match(await drop(page, ["wall.json"]), /"wall.json".*"shot.txt" is missing/);
  assert.match(await drop(page, ["shot.txt"]), /"parts\/my wall.gltf" is missing/);
  assert.equal(await duration(page), TINY.path.at(-1)[0], "it keeps what it had");
  assert.equal(await drop(page, ["my wall.gltf"]), null);
  await assertMiddle(page, GREEN);

  await set(page, { path: "files/other.txt" });
  assert.equal(await duration(page), 12.5);
  await page.evaluate((text) => view.load(text), FILES["tiny.json"]);
  assert.equal((await params(page)).path, null, "a path goes with its film");
  assert.equal(await drop(page, WALL), null);
  assert.deepEqual([await duration(page), (await params(page)).path], [8, null]);
  assert.equal(await drop(page, [...WALL, "other.txt", "ramp.img"]), null);
  assert.equal(await duration(page), 12.5);
  await assertOnRamp(page);

  const given = { src: "wall.json", path: "other.txt", terrain: "ramp.img", time: 7 };
  assertSameState(core.state("film", given, FILES), await state(page));
  await set(page, { src: null, path: null, terrain: null, time: 1 });
  assertSameState(await state(page), nativeState({ time: 1 }));
});

test("a film is told by its contents, behind a comment and under any name", async () => {
  const page = await open({ controls: "none", src: "files/wall.json" });
  for (const comment of ["// Take 2: 1 2 3\r\n", "\uFEFF/**\n * 0 0 0 0 3 0 0 1\n */\n"]) {
    assert.equal(
      await drop(page, ["film.txt"], { "film.txt": comment + FILES["tiny.json"] }),
      null,
    );
    assert.equal(await duration(page), TINY.path.at(-1)[0]);
    await set(page, { src: "files/wall.json" });
  }
});

test("a real path and real terrain, by URL and dropped", NEEDS_DATA, async () => {
  const [path, louth] = [`${DATA}/../camera/flight.txt`, `${DATA}/louth.img`];
  site.routes["/flight.txt"] = (_, response) => response.end(readFileSync(path));
  site.routes["/louth.img"] = (_, response) => response.end(readFileSync(louth));
  const page = await open({ path: "flight.txt", terrain: "louth.img", time: 7, controls: "none" });
  assertSameState(await state(page), nativeState({ path, terrain: louth, time: 7 }));

  const files = { "my flight.txt": readFileSync(path) };
  for (const name of ["megt90n000cb.img", "megt90n000cb.lbl"])
    files[name] = readFileSync(`${DATA}/${name}`);
  await drop(page, WALL);
  assert.equal(await drop(page, Object.keys(files), files), null);
  await set(page, { time: 7 });
  const given = { src: "wall.json", path: "my flight.txt", terrain: "megt90n000cb.lbl", time: 7 };
  assertSameState(await state(page), core.state("film", given, { ...FILES, ...files }));
});

test("another ground replaces the old one in the picture too", async () => {
  const ridges = model(65, 65, (column) => 3 * Math.sin(column / 3));
  const above = { stage: "normals", controls: "none", camera: "0,70,60", target: "0,-5,0" };
  const page = await open({ ...above, src: "files/wall.json", terrain: "files/ramp.img" });
  const src = save(
    "bare.json",
    JSON.stringify({ ...JSON.parse(FILES["wall.json"]), set: undefined }),
  );
  save("shot.txt", FILES["shot.txt"]);
  const { scene, ...plain } = { ...PLAIN, ...above, src };
  const assertShows = async (ground) => {
    const expected = nativePicture({ ...plain, ...ground }, "160x120", scene);
    const { mean } = difference(await snapshot(page), expected);
    assert.ok(mean < 1, `${mean}`);
  };
  await assertShows({ terrain: save("ramp.img", FILES["ramp.img"]) });
  await drop(page, ["ridges.img"], { "ridges.img": ridges });
  await assertShows({ terrain: save("ridges.img", ridges) });
  for (const seed of [1, 2]) {
    await set(page, { terrain: null, seed });
    await assertShows({ seed });
  }
});

test("a bad file is named, and the widget keeps what it had", async () => {
  const page = await open({ src: "files/wall.json", terrain: "files/ramp.img", time: 7 });
  const before = await state(page);
  const cases = {
    "empty.json": ["", /^src: "empty.json": the file is empty/],
    "cut.json": [FILES["tiny.json"].slice(0, 200), /^src: "cut.json": line \d+/],
    "system.json": ['{"bodies": []}', /^src: "system.json": this is no film/],
    "twice.txt": ["0 0 1 0 5 0 0 1\n0 0 1 0 6 0 0 1", /^path: "twice.txt": line 2: .* repeats/],
    "letter.txt": ["Dear all,\nsee the film.\n", /^path: "letter.txt": /],
    "cut.img": [FILES["ramp.img"].subarray(0, 2000), /^terrain: "cut.img": /],
    "logo.png": [readFileSync("assets/logo.png"), /^terrain: "logo.png": /],
    "notes.pdf": ["%PDF-1.4\n", /^src: "notes.pdf": /],
    "stray.glb": ["glTF", /^load: "stray.glb" is only a part/],
  };
  for (const [name, [bytes, expected]] of Object.entries(cases)) {
    const message = await drop(page, [name], { [name]: bytes });
    assert.match(String(message), expected);
    assert.equal(await page.getByRole("alert").locator("p").textContent(), message);
    assert.deepEqual(await state(page), before, name);
  }
  assert.match(
    await drop(page, ["tiny.json", "cut.img"], { "cut.img": cases["cut.img"][0] }),
    /cut/,
  );
  for (const param of ["src", "path", "terrain"]) {
    assert.equal(await set(page, { [param]: "gone" }), false);
    assert.match(await page.getByRole("alert").textContent(), RegExp(`${param}: "gone".*404`));
  }
  assert.deepEqual(await state(page), before);
  await set(page, { controls: "none" });
  await assertMiddle(page, GREEN);
});

test("a page whose film is missing says so, and shows the project's own", async () => {
  const page = await newPage(SMALL);
  const query = new URLSearchParams({ ...PLAIN, src: "gone.json", path: "gone.txt" });
  await page.goto(`${site.url}embed.html?${query}`);
  assert.match(await failure(page), /src: "gone.json".*\npath: "gone.txt"/);
  await until(page, () => view.stats().frames > 0);
  assert.equal(await duration(page), DURATION);
});

test("Share's link and snippet open the same film", async () => {
  const files = { src: "files/wall.json", path: "files/other.txt", terrain: "files/ramp.img" };
  const page = await open({ ...files, time: 7.25, controls: "share" }, { width: 700, height: 300 });
  await press(page, "Share");
  const text = (name) => page.getByRole("textbox", { name, exact: true }).inputValue();
  const [linked, pasted] = [await newPage(SMALL), await newPage(SMALL)];
  await linked.goto(await text("Link"));
  site.routes["/elsewhere/page.html"] = `<!doctype html>${await text("Script and element")}`;
  await pasted.goto(`${site.url}elsewhere/page.html`);
  for (const reader of [linked, pasted]) {
    await ready(reader);
    assertSameState(await state(reader), await state(page));
  }
});

const single = (given) =>
  spawnSync("node", ["bin/tellurion-site.js", "single", "film", ...flags(given)], {
    encoding: "utf8",
  });

test("a single file holds the film, its parts, a path and a terrain", async () => {
  const image = FILES["ramp.img"].subarray(512);
  const label = String(FILES["ramp.img"].subarray(0, 512)).replace("513 <BYTES>", '"slope.img"');
  const pair = { "slope.lbl": label, "slope.img": image };
  const page = await open(
    { src: "files/tiny.json", controls: "share" },
    { width: 700, height: 300 },
  );
  assert.equal(await drop(page, [...WALL, "other.txt", ...Object.keys(pair)], pair), null);
  await press(page, "Share");
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    press(page, "Save as a single file"),
  ]);
  await download.saveAs(`${scratch}/shared.html`);

  mkdirSync(`${scratch}/parts`);
  for (const [name, bytes] of Object.entries({ ...FILES, ...pair }))
    save(name.endsWith(".gltf") ? `parts/${name}` : name, bytes);
  const { scene: _, ...plain } = PLAIN;
  const [src, path, terrain, out] = ["wall.json", "other.txt", "slope.lbl", "made.html"].map(
    (name) => `${scratch}/${name}`,
  );
  assert.match(single({ ...plain, src, path, terrain, out }).stderr, /^Wrote/);
  const refused = single({ path: save("bad.txt", "0 1 2\n"), out });
  assert.deepEqual([refused.status, /bad.txt": line 1/.test(refused.stderr)], [1, true]);

  for (const name of ["shared.html", "made.html"]) {
    const offline = await newPage({ ...SMALL, offline: true });
    await offline.goto(`file://${scratch}/${name}`);
    await ready(offline);
    await assertMiddle(offline, GREEN);
    assert.equal(await duration(offline), 12.5);
    await assertOnRamp(offline);
    await set(offline, { src: null, path: null, terrain: null });
    assert.equal(await duration(offline), DURATION, "the project's own is in it too");
  }
});

test("two widgets keep their own films, through a lost context and a move", async () => {
  const widget = (more) =>
    `<tellurion-view scene="film" speed="0" controls="none" stage="albedo" shadows="off" labels="off"
      ${more} style="width:150px;height:120px;min-height:0"></tellurion-view>`;
  const page = await openPage(
    widget('src="files/tiny.json"') + widget('src="files/tiny.json" time="2"'),
  );
  await page.evaluate(() =>
    Promise.all([...document.querySelectorAll("tellurion-view")].map((one) => one.ready)),
  );
  const second = await snapshot(page, 1);
  await drop(page, [...WALL, "other.txt", "ramp.img"]);
  await set(page, { time: 7 });
  const first = await snapshot(page);
  const check = async () => {
    assert.equal(difference(await snapshot(page), first).mean, 0);
    assert.equal(difference(await snapshot(page, 1), second).mean, 0);
    await assertMiddle(page, GREEN);
    assert.equal(await duration(page), 12.5);
  };
  await check();
  const frames = await page.evaluate(() => {
    [...document.querySelectorAll("tellurion-view")]
      .flatMap((one) => [...one.shadowRoot.querySelectorAll("canvas")])
      .map((one) => one.getContext("webgl2"))
      .find(Boolean)
      .getExtension("WEBGL_lose_context")
      .loseContext();
    return view.stats().frames;
  });
  await until(page, (before) => view.stats().frames > before, frames);
  await check();
  await page.evaluate(async () => {
    const moved = view;
    moved.remove();
    await new Promise((resume) => setTimeout(resume, 200));
    document.body.prepend(moved);
  });
  await check();
  await assertOnRamp(page);
});

// Simulates a hardware GPU that takes 60 ms or more for each frame.
function slowGpu() {
  const { getParameter } = WebGL2RenderingContext.prototype;
  WebGL2RenderingContext.prototype.getParameter = function (name) {
    return name === this.RENDERER ? "Old chip" : getParameter.call(this, name);
  };
  const request = requestAnimationFrame;
  window.requestAnimationFrame = (draw) => setTimeout(() => request(draw), 60);
}

test("quality steps down on a slow GPU, and is whole again in a pause", async () => {
  const page = await newPage(SMALL);
  await page.addInitScript(slowGpu);
  await page.goto(`${site.url}embed.html?scene=film&src=files/wall.json&speed=0&controls=none`);
  await ready(page);
  await snapshot(page);
  await snapshot(page); // The first frame's statistics include baking the terrain.
  const whole = await page.evaluate(() => view.stats());
  await set(page, { speed: 1e-3 });
  await until(page, () => view.stats().qualityLevel === 2);
  const spared = await page.evaluate(() => view.stats());
  assert.ok(spared.resolution < 0.6 && spared.drawCalls < whole.drawCalls);
  await set(page, { quality: "full" });
  await until(page, () => view.stats().qualityLevel === 0 && view.stats().resolution < 1);
  await set(page, { quality: "auto", speed: 0 });
  await until(page, () => view.stats().qualityLevel === 0 && view.stats().resolution === 1);
});
