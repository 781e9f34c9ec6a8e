// Tests what a figure keeps and what it resets when its text changes, and what Share then gives out.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { code, fillCode } from "../support/code-editor.js";
import { magentaPixels } from "../support/shaders.js";
import { slow } from "../support/slow.js";
import {
  openEmbed,
  openPage,
  params,
  press,
  ready,
  set,
  site,
  snapshot,
} from "../support/widget.js";

const figure = (yaw, a, result) => `orbiting(yaw: ${yaw} * deg)
a = slider(${a}, min: 0, max: 9)
b = slider(2, min: 0, max: 9)
p = point(vec3(0))
readout("result", ${result})`;
site.routes["/mine.tell"] = figure(10, 1, 0);

async function openEditor(more) {
  // The name of the file chooses the scene.
  const page = await openEmbed({ src: "mine.tell", ...more }, { width: 900, height: 600 });
  await press(page, "Edit");
  await code(page).waitFor();
  return page;
}

async function edit(page, text, result) {
  await fillCode(page, text);
  await page.waitForFunction((expected) => view.state().readouts.result === expected, result);
  return params(page);
}

test(
  "an edited default or view takes effect, and Reset returns to the page's values",
  slow,
  async () => {
    const page = await openEditor({ b: 3 });
    await set(page, { a: 5, b: 6, p: "1,0,0", camera: "99,0,4" });
    let now = await edit(page, figure(10, 1, 1), 1);
    assert.deepEqual([now.a, now.b, now.camera[0]], [5, 6, 99]);
    now = await edit(page, figure(70, 4, 2), 2);
    assert.deepEqual([now.a, now.b, now.camera[0]], [4, 6, 70]);
    await press(page, "Reset the inputs");
    now = await params(page);
    assert.deepEqual([now.a, now.b, now.p], [4, 3, [0, 0, 0]]);

    const value = await page.locator(".readouts dd").boundingBox();
    const column = await page.locator(".side").boundingBox();
    assert.ok(value.y + value.height <= column.y + column.height);

    await page.getByRole("application").press("Enter");
    assert.equal((await params(page))["selected-point"], "p");
    await code(page).click();
    assert.equal((await params(page))["selected-point"], null);

    await set(page, { camera: "99,0,4" });
    now = await edit(page, 'cube()\nreadout("result", 3)\norbiting(70 * deg)', 3);
    assert.equal(now.camera[0], 70);
  },
);

test("after an error in GLSL the last good figure stays, and is the one shared", async () => {
  const page = await openEditor();
  const shaded = (colour) => `p = point(vec3(0))\nreadout("result", 1)
shader(fragment: "void main() { o_colour = ${colour}; }") {\n    cube()\n}`;
  const good = shaded("vec4(1, 0, 1, 1)");
  await edit(page, good, 1);
  await fillCode(page, shaded("nowhere"));
  await page.locator(".problem").waitFor();
  const drop = (text) => view.load(new File([text], "bad.tell")).catch(({ message }) => message);
  assert.match(await page.evaluate(drop, shaded("nothing")), /bad.tell": line 3: .*nothing/);
  assert.ok(magentaPixels(await snapshot(page)) > 1000);

  await press(page, "Share");
  await set(page, { "selected-point": "p" });
  const snippet = await page.getByRole("textbox", { name: "Script and element" }).inputValue();
  assert.ok(snippet.includes(good) && !snippet.includes("selected-point"));
  const command = await page.getByRole("textbox", { name: "With the npm" }).inputValue();
  assert.match(command, /--src mine.tell/);
  const [file] = await Promise.all([page.waitForEvent("download"), press(page, "Save mine.tell")]);
  assert.equal(readFileSync(await file.path(), "utf8"), good);
});

test("a script chooses the scene, and another scene says which one a file needs", async () => {
  const script = `<script type="text/tellurion">${figure(10, 1, 0)}</script>`;
  const page = await openPage(`<tellurion-view a="7">${script}</tellurion-view>`);
  await ready(page);
  assert.equal((await params(page)).a, 7);
  await set(page, { scene: "bounce", speed: 0 });
  const drop = () => view.load(new File(["cube()"], "x.tell")).catch(({ message }) => message);
  assert.match(await page.evaluate(drop), /x.tell" needs scene="figure"/);
});
