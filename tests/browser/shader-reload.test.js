// Slow tests of the shader lab: edits to shaders that bake textures, and hot reloading in the
// development server and in the native window.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdtempSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { codeText } from "../support/code-editor.js";
import { difference, PROGRAM, scratch } from "../support/pictures.js";
import { magenta, magentaPixels, replaced, sourceOf, withLine } from "../support/shaders.js";
import { slowTest as test } from "../support/slow.js";
import { newPage, openEmbed, press, ready, set, snapshot, state } from "../support/widget.js";

const SMALL = { width: 240, height: 180 };
const PINK_SOIL = replaced(
  "mars_colour.glsl",
  "return ground;",
  "return vec4(0.5, 0.0, 0.5, 0.0);",
);

const setShaders = (page, files) => page.evaluate((f) => view.setShaders(f), files);

function copyOfShaders() {
  const folder = mkdtempSync(join(scratch, "shaders-"));
  cpSync("shaders_es", folder, { recursive: true });
  return folder;
}

// Waits until a condition holds, and returns how many milliseconds that took.
async function until(holds, what) {
  const started = performance.now();
  while (!(await holds())) {
    assert.ok(performance.now() - started < 30000, `${what} never came`);
    await sleep(20);
  }
  return Math.round(performance.now() - started);
}

async function startServer(t, ...flags) {
  const server = spawn("node", ["bin/tellurion-site.js", "serve", "--port", "0", ...flags]);
  t.after(() => server.kill());
  return /http\S+/.exec((await once(server.stdout, "data"))[0])[0];
}

// Opens the native window on its own Xvfb display, whose pixels Xvfb keeps in a file.
async function openWindow(t, ...words) {
  const folder = mkdtempSync(join(scratch, "display-"));
  const display = spawn("Xvfb", [
    "-displayfd",
    "1",
    "-screen",
    "0",
    "240x180x24",
    "-fbdir",
    folder,
  ]);
  const env = { ...process.env, DISPLAY: `:${Number((await once(display.stdout, "data"))[0])}` };
  const program = spawn(PROGRAM, ["view", ...words, "--speed", "0", "--size", "240x180"], { env });
  t.after(() => [program, display].map((child) => child.kill()));
  const window = { log: "" };
  program.stderr.on("data", (text) => {
    window.log += text;
  });
  window.xdotool = (...words) => execFileSync("xdotool", words, { env, timeout: 60000 });
  window.xdotool("search", "--sync", "--name", "paused");
  // Xvfb swaps red and blue, which makes no difference to magenta.
  window.picture = () => ({
    ...SMALL,
    data: readFileSync(join(folder, "Xvfb_screen0")).subarray(-4 * 240 * 180),
  });
  return window;
}

test("an edit of a shader that bakes is baked, and so is its reset", async (t) => {
  const page = await openEmbed({ scene: "mars", speed: 0, controls: "none" }, SMALL);
  const before = await snapshot(page);
  assert.equal(magentaPixels(before), 0);
  const started = performance.now();
  assert.ok(await setShaders(page, { "mars_colour.glsl": PINK_SOIL }));
  assert.ok(magentaPixels(await snapshot(page)) > 3000);
  t.diagnostic(`baking: ${Math.round(performance.now() - started)} ms`);
  assert.ok(await setShaders(page, { "mars_colour.glsl": null }));
  assert.ok(difference(await snapshot(page), before).mean < 0.1);
});

test("a wrong file that is needed only later is reported then, and the original stands in", async () => {
  const still = { speed: 0, time: 0, controls: "none" };
  const real = await snapshot(await openEmbed(still, SMALL));
  const page = await openEmbed({ ...still, look: "classic" }, SMALL);
  const wrong = withLine(sourceOf("planet.frag"), 9, "oops;");
  assert.ok(await setShaders(page, { "planet.frag": wrong }));
  await set(page, { look: "real" });
  assert.equal(difference(await snapshot(page), real).mean, 0);
  assert.match(await page.getByRole("alert").innerText(), /^planet\.frag:9: /);
});

test("in every scene the panel opens on a file that draws, and has all the files as written", async () => {
  for (const [scene, name] of Object.entries({
    earth: "planet.frag",
    pivot: "matte.frag",
    orrery: "",
    mars: "ground.glsl",
  })) {
    const page = await openEmbed(
      { scene, speed: 0, controls: "shaders" },
      { width: 600, height: 300 },
    );
    const chooser = page.getByRole("combobox", { name: "Shader file" });
    assert.ok((await chooser.inputValue()).endsWith(name || ".frag"), await chooser.inputValue());
    for (const file of await chooser
      .locator("option")
      .evaluateAll((all) => all.map((o) => o.value))) {
      await chooser.selectOption(file);
      assert.equal(await codeText(page), sourceOf(file));
      assert.equal(
        `// ${await page.locator(".shaders .summary").textContent()}`,
        sourceOf(file).split("\n")[0],
      );
    }
    await page.close();
  }
});

test("under serve a saved file shows, and a wrong one does no harm", async (t) => {
  const folder = copyOfShaders();
  const file = join(folder, "globe/matte.frag");
  const page = await newPage(SMALL);
  await page.goto(
    `${await startServer(t, "--shaders", folder)}embed.html?scene=bounce&speed=0&controls=none`,
  );
  await ready(page);
  await set(page, { time: 0.2, camera: "20,10,9" });
  const before = await state(page);
  const isMagenta = async () => magentaPixels(await snapshot(page)) > 50;
  const says = (pattern) => page.getByRole("alert").getByText(pattern).waitFor();

  writeFileSync(file, magenta("matte.frag"));
  const ms = await until(isMagenta, "the colour");
  t.diagnostic(`serve: ${ms} ms`);

  writeFileSync(file, sourceOf("matte.frag").split("\n").slice(0, 19).join("\n"));
  await says(/^matte\.frag:19: /);
  rmSync(file);
  await says(/^matte\.frag:1: /);
  assert.ok(await isMagenta());
  writeFileSync(`${file}~`, `${magenta("matte.frag")}// ${"long ".repeat(20000)}`);
  renameSync(`${file}~`, file);
  await page.getByRole("alert").waitFor({ state: "detached" });
  assert.deepEqual(await state(page), before);

  await page.reload();
  await ready(page);
  await until(isMagenta, "the colour after a reload");
  writeFileSync(file, sourceOf("matte.frag"));
  await until(async () => !(await isMagenta()), "the original");

  writeFileSync(join(folder, "matte.frag"), magenta("matte.frag"));
  await until(isMagenta, "the colour of the file at the top");
  rmSync(join(folder, "matte.frag"));
  await until(async () => !(await isMagenta()), "the subfolder's file");
});

test("a page that is served any other way asks for nothing once it is drawn", async (t) => {
  const page = await newPage();
  const asked = [];
  page.on("websocket", (socket) => asked.push(socket.url()));
  await page.goto(`${await startServer(t)}embed.html?scene=bounce&speed=0`);
  await press(page, "Shaders");
  await page.locator(".cm-editor").waitFor();
  await snapshot(page);
  page.on("request", (request) => asked.push(request.url()));
  await sleep(1500);
  assert.deepEqual(asked, []);
});

test("a window reloads a saved file, and a wrong one does no harm", async (t) => {
  const folder = copyOfShaders();
  const file = join(folder, "globe/matte.frag");
  const window = await openWindow(t, "pivot", "--shaders", folder);
  const isMagenta = () => magentaPixels(window.picture()) > 50;
  await sleep(500);
  const first = window.picture();
  window.xdotool("mousemove", "120", "90", "click", "--repeat", "2", "5");
  await until(() => difference(window.picture(), first).mean > 0, "the zoom");
  await sleep(500);
  const before = window.picture();

  writeFileSync(file, magenta("matte.frag"));
  const ms = await until(isMagenta, "the colour");
  t.diagnostic(`window: ${ms} ms`);

  writeFileSync(
    join(folder, "common/colour.glsl"),
    withLine(sourceOf("colour.glsl"), 7, "float x = y;"),
  );
  await until(() => window.log.includes(`${folder}/common/colour.glsl:7: `), "the error");
  writeFileSync(join(folder, "common/colour.glsl"), sourceOf("colour.glsl"));
  rmSync(file);
  await until(() => window.log.includes("matte.frag:1: "), "the error of a missing file");
  assert.ok(isMagenta());
  writeFileSync(file, sourceOf("matte.frag"));
  await until(() => difference(window.picture(), before).mean === 0, "the picture as it was");

  writeFileSync(join(folder, "matte.frag"), magenta("matte.frag"));
  await until(isMagenta, "the colour of the file at the top");
  rmSync(join(folder, "matte.frag"));
  await until(() => !isMagenta(), "the subfolder's file");
});

test("a window bakes again, from a flat folder", async (t) => {
  const folder = mkdtempSync(join(scratch, "shaders-"));
  writeFileSync(join(folder, "mars_colour.glsl"), sourceOf("mars_colour.glsl"));
  const window = await openWindow(t, "mars", "--shaders", folder);
  writeFileSync(join(folder, "mars_colour.glsl"), PINK_SOIL);
  const ms = await until(() => magentaPixels(window.picture()) > 3000, "the colour");
  t.diagnostic(`window, baking: ${ms} ms`);
});

test("the window reloads a saved figure, and keeps its inputs and the last good one", async (t) => {
  const path = join(scratch, "watched.tell");
  const figure = (colour) =>
    `flat()\nk = slider(0, min: 0, max: 1)\nsquare(size: 2, colour: k > 0.5 ? ${colour} : green)\n`;
  writeFileSync(path, figure("blue"));
  const window = await openWindow(t, "figure", "--src", path, "--k", "1");
  const isMagenta = () => magentaPixels(window.picture()) > 1000;
  assert.ok(!isMagenta());
  writeFileSync(path, figure("rgb(1, 0, 1)"));
  await until(isMagenta, "the saved figure");
  writeFileSync(path, `${figure("blue")}marker(nowhere)\n`);
  await until(() => window.log.includes(`${path}:4:8: `), "the error");
  assert.ok(isMagenta());
  writeFileSync(path, figure("blue"));
  await until(() => !isMagenta(), "the mended figure");
});
