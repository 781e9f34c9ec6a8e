// Tests that a reader's edits are marked as unsaved, and are never discarded without a warning.
import assert from "node:assert/strict";
import { test } from "node:test";
import { codeText, fillCode } from "../support/code-editor.js";
import { KEYS, openEditor, savedKeys } from "../support/editor.js";
import { ALBEDO, assertMiddle, drop, FILES, SMALL } from "../support/model-widget.js";
import { magenta, sourceOf } from "../support/shaders.js";
import { slow } from "../support/slow.js";
import { openEmbed, params, press } from "../support/widget.js";

const isMarked = async (page) => (await page.getByText("Unsaved edits").count()) > 0;

// Returns whether the browser asks for confirmation before a reload. If it asks, the reload is
// declined.
async function asksBeforeReload(page) {
  const asked = page.waitForEvent("dialog").then((dialog) => dialog.dismiss().then(() => true));
  const reloaded = page.waitForEvent("load").then(() => false);
  await page.evaluate(() => void setTimeout(() => location.reload()));
  return Promise.race([asked, reloaded]);
}

async function openShaders() {
  const page = await openEmbed({ scene: "bounce", speed: 0 }, { width: 700, height: 480 });
  await press(page, "Shaders");
  const type = async (name, text, outcome) => {
    await page.getByRole("combobox", { name: "Shader file" }).selectOption(name);
    await fillCode(page, text);
    await page.locator("#shader-status").getByText(outcome).waitFor();
  };
  return { page, type };
}

test("an edited shader is unsaved until it is downloaded", slow, async () => {
  const { page, type } = await openShaders();
  assert.equal(await isMarked(page), false);
  await type("matte.frag", magenta("matte.frag"), "Your edits are running");
  assert.deepEqual([await isMarked(page), await asksBeforeReload(page)], [true, true]);
  await Promise.all([page.waitForEvent("download"), press(page, "Download")]);
  assert.deepEqual([await isMarked(page), await asksBeforeReload(page)], [false, false]);
});

test("a reset can be undone while another shader has an error, of which Share warns", async () => {
  const { page, type } = await openShaders();
  await type("colour.glsl", `nonsense\n${sourceOf("colour.glsl")}`, "colour.glsl:1");
  await type("matte.frag", magenta("matte.frag"), "colour.glsl:1");
  await press(page, "Reset file");
  await press(page, "Undo the reset");
  assert.equal(await codeText(page), magenta("matte.frag"));
  await press(page, "Share");
  await page.getByText("The shader colour.glsl has an error").waitFor();
});

test(
  "edited camera keys are unsaved, and outlast the same film being dropped again",
  slow,
  async () => {
    const page = await openEditor();
    const film = JSON.stringify({ version: 1, path: KEYS });
    await press(page, "Next key");
    await press(page, "Delete key");
    assert.deepEqual([await isMarked(page), await asksBeforeReload(page)], [true, true]);
    await drop(page, ["bare.json"], { "bare.json": film });
    assert.ok(await isMarked(page));

    await drop(page, ["other.json"], { "other.json": film });
    await page.getByText("Your edited camera keys were set aside").waitFor();
    await press(page, "Undo");
    assert.equal((await savedKeys(page)).length, KEYS.length - 1);
    assert.equal(await isMarked(page), false);
  },
);

test(
  "the editor refuses a negative time or distance, and Share leaves out its aids",
  slow,
  async () => {
    const page = await openEditor({ controls: "time,editor,share" });
    await press(page, "Next key");
    for (const label of [/^Time, /, /^Distance, /]) {
      await page.getByLabel(label).fill("-2");
      await page.getByLabel(label).press("Enter");
      await page.getByText(/Write a number (from|above) 0/).waitFor();
    }
    assert.deepEqual(await savedKeys(page), KEYS);
    assert.deepEqual((await params(page)).show, ["path"]);
    await press(page, "Share");
    const link = await page.getByRole("textbox", { name: "Link", exact: true }).inputValue();
    assert.doesNotMatch(link, /show=|key=/);
  },
);

test("a stray picture is named, and loads no model of an earlier, refused drop", async () => {
  const page = await openEmbed(ALBEDO, SMALL);
  const files = { ...FILES, "holiday.png": FILES["my paint.png"] };
  assert.match(await drop(page, ["tile.gltf"]), /tile\.bin/);
  assert.equal(await drop(page, ["tile.obj", "tile.mtl"]), null);
  assert.match(await drop(page, ["holiday.png"], files), /holiday\.png/);
  await assertMiddle(page, [0, 255, 0]);
});
