// Tests the shader lab. Baking and hot reloading are in shader-reload.test.js.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { codeText, fillCode } from "../support/code-editor.js";
import { difference, scratch } from "../support/pictures.js";
import { watchResources } from "../support/resources.js";
import { magenta, magentaPixels, replaced, sourceOf, withLine } from "../support/shaders.js";
import { slow } from "../support/slow.js";
import { newPage, openEmbed, openPage, press, ready, set, snapshot } from "../support/widget.js";

const BOUNCE = { scene: "bounce", speed: 0 };
const SIZE = { width: 640, height: 400 };

const choose = (page, name) =>
  page.getByRole("combobox", { name: "Shader file" }).selectOption(name);
const setShaders = (page, files) => page.evaluate((f) => view.setShaders(f), files);
const isMagenta = async (page, index) => magentaPixels(await snapshot(page, index)) > 100;

async function type(page, text, outcome) {
  await fillCode(page, text);
  await page.locator("#shader-status").getByText(outcome).waitFor();
}

test("typing changes one widget, an error is marked in its file, and a reset undoes it", async () => {
  const widget = `<tellurion-view scene="bounce" speed="0" height="340"></tellurion-view>`;
  const page = await openPage(widget + widget, { width: 640, height: 720 });
  await press(page, "Shaders");
  assert.equal(await codeText(page), sourceOf("matte.frag"));
  const [own, neighbour] = [await snapshot(page), await snapshot(page, 1)];

  await type(page, magenta("matte.frag"), "Your edits are running");
  assert.ok(await isMagenta(page));
  assert.equal(difference(await snapshot(page, 1), neighbour).mean, 0);

  await page.locator(".shaders .summary").getByText("Diffuse (Lambertian) shading").waitFor();
  await choose(page, "colour.glsl");
  await page.locator(".shaders .summary").getByText("Colour helpers").waitFor();
  await type(page, withLine(sourceOf("colour.glsl"), 7, "float x = nowhere;"), "colour.glsl:7");
  assert.equal(await page.locator(".wrong").textContent(), "float x = nowhere;");
  assert.ok(await isMagenta(page), "the last good program stays");

  await choose(page, "matte.frag");
  assert.equal(await page.locator(".wrong").count(), 0);
  await press(page, "colour.glsl:7");
  await page.keyboard.type("//");
  await page.getByText("Your edits are running").waitFor();
  assert.match(await codeText(page), /^\/\/float x/m);
  await page.keyboard.press("Shift+Tab");
  assert.equal(await page.locator(".cm-content:focus").count(), 0);

  await press(page, "Reset file");
  assert.equal(await codeText(page), sourceOf("colour.glsl"));
  assert.ok(await isMagenta(page));
  await press(page, "Reset all");
  assert.equal(difference(await snapshot(page), own).mean, 0);
  await press(page, "Undo the reset");
  assert.ok(await isMagenta(page));
  assert.deepEqual(await page.evaluate(() => events.filter(({ name }) => name === "error")), []);
});

test("a wrong file is named with its line, and leaves the picture alone", async () => {
  const page = await openEmbed({ ...BOUNCE, controls: "none" });
  const frag = sourceOf("matte.frag");
  const cases = [
    ["matte.frag", withLine(frag, 20, "oops;"), /^matte\.frag:20: .*oops/],
    ["matte.frag", withLine(frag, 1, "oops;"), /^matte\.frag:1: /],
    ["matte.vert", withLine(sourceOf("matte.vert"), 2, "oops;"), /^matte\.vert:2: /],
    ["frame.glsl", withLine(sourceOf("frame.glsl"), 1, "oops;"), /^frame\.glsl:1: /],
    ["matte.frag", frag.split("\n").slice(0, 19).join("\n"), /^matte\.frag:19: /],
    ["matte.frag", "", /^matte\.frag:1: /],
    ["colour.glsl", "", /^matte\.frag:\d+: .*srgb/],
    ["matte.frag", withLine(frag, 6, '#include "no.glsl"'), /^matte\.frag:6: .*no such file/],
    ["matte.frag", withLine(frag, 6, '#include "colo'), /^matte\.frag:6: /],
    ["colour.glsl", '#include "colour.glsl"', /^colour\.glsl:1: .*only a \.vert or \.frag/],
    ["matte.frag", '#include "frame.glsl"\n'.repeat(200), /^frame\.glsl:\d+: /],
    ["matte.vert", sourceOf("matte.vert").replaceAll("v_uv", "v_st"), /^matte\.vert:1: .*v_uv/],
  ];
  const before = await snapshot(page);
  for (const [name, text, message] of cases) {
    assert.equal(await setShaders(page, { [name]: text }), false, String(message));
    assert.match(await page.evaluate(() => events.findLast((e) => e.message).message), message);
    assert.equal(difference(await snapshot(page), before).mean, 0);
    assert.ok(await setShaders(page, { [name]: null }));
  }
  assert.equal(await page.getByRole("alert").count(), 0);

  const including = withLine(magenta("matte.frag"), 1, '#include "own.glsl" // #include "no.glsl"');
  const files = { "matte.frag": including.replace("vec4(1.0, 0.0, 1.0, 1.0)", "PINK") };
  assert.ok(await setShaders(page, { ...files, "own.glsl": "#define PINK vec4(1, 0, 1, 1) // ü" }));
  assert.ok(await isMagenta(page));
});

test("a lab without edits follows a lost context, and leaves later scenes alone", async () => {
  const page = await newPage(SIZE);
  const measure = await watchResources(page);
  await openPage(`<tellurion-view scene="bounce" speed="0" height="340">`, { page });
  await ready(page);
  const usedByPivot = async () => {
    await set(page, { scene: "pivot", speed: 0, controls: "none" });
    await snapshot(page);
    const { wasmUsed } = await measure();
    await set(page, BOUNCE);
    return wasmUsed;
  };
  const before = await usedByPivot();

  await press(page, "Shaders");
  const drawing = (name) => page.locator(`optgroup[label="Drawing now"] [value="${name}"]`);
  await drawing("matte.frag").waitFor({ state: "attached" });
  await page.evaluate(async () => {
    const canvas = view.shadowRoot.querySelector("canvas");
    canvas.getContext("webgl2").getExtension("WEBGL_lose_context").loseContext();
    await new Promise((resolve) => canvas.addEventListener("webglcontextlost", resolve));
  });
  await snapshot(page);
  await drawing("matte.frag").waitFor({ state: "attached" });

  const growth = (await usedByPivot()) - before;
  assert.ok(growth < 2000, `The scene takes ${growth} bytes more.`);
});

test("edits outlast a lost context, a move and a change of family", slow, async () => {
  const page = await openEmbed(
    { speed: 0, look: "classic", controls: "none" },
    { width: 200, height: 160 },
  );
  const atFirst = await page.evaluate(() => performance.getEntries().map(({ name }) => name));
  assert.doesNotMatch(String(atFirst), /shaders/);
  assert.ok(await setShaders(page, { "phong.frag": magenta("phong.frag") }));
  assert.equal(await setShaders(page, { "phong.frag": "half" }), false);

  await page.evaluate(async () => {
    const canvas = view.shadowRoot.querySelector("canvas");
    canvas.getContext("webgl2").getExtension("WEBGL_lose_context").loseContext();
    await new Promise((resolve) => canvas.addEventListener("webglcontextlost", resolve));
  });
  assert.ok(await isMagenta(page), "after the loss");
  await page.evaluate(async () => {
    const [moved, parent] = [view, view.parentNode];
    moved.remove();
    await new Promise(requestAnimationFrame);
    parent.append(moved);
  });
  assert.ok(await isMagenta(page), "after the move");
  assert.ok(await set(page, { orbit: "molniya" }));
  assert.ok(await isMagenta(page), "in earth_full");
});

test(
  "a single file opens with the edits running and editable, and their text stays text",
  slow,
  async () => {
    const page = await openEmbed(BOUNCE, SIZE);
    await press(page, "Share");
    const good = `// </script><img src=x onerror="window.ran=1"> ü\n${magenta("matte.frag")}`;
    const wrong = replaced("line.frag", "void main", "#error <img src=x>\nvoid main");
    await setShaders(page, { "matte.frag": good });
    await page.getByText("A link cannot carry edited shaders").waitFor();
    await setShaders(page, { "line.frag": wrong });
    const download = page.waitForEvent("download");
    await press(page, "Save as a single file");
    await (await download).saveAs(join(scratch, "edited.html"));

    const reader = await newPage({ ...SIZE, offline: true });
    await reader.goto(pathToFileURL(join(scratch, "edited.html")).href);
    await ready(reader);
    assert.ok(await isMagenta(reader));
    await press(reader, "Shaders");
    assert.equal(await codeText(reader), wrong);
    assert.match(await reader.locator(".problem").innerText(), /^line\.frag:\d+ .*<img src ?=/);
    await choose(reader, "matte.frag");
    assert.equal(await codeText(reader), good);
    assert.equal(await reader.locator("img[src=x]").count(), 0);
    await press(reader, "Reset all");
    assert.ok(!(await isMagenta(reader)));
  },
);
