// Tests the panel that edits a figure's text.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import axe from "axe-core";
import { code, codeText, fillCode } from "../support/code-editor.js";
import { scratch } from "../support/pictures.js";
import { slow } from "../support/slow.js";
import { newPage, openEmbed, press, ready, set, state } from "../support/widget.js";

const SIZE = { width: 900, height: 500 };
const DOUBLE = `flat()\nk = slider(2, min: 0, max: 9)\nreadout("result", 2 * k)`;

async function openEditor(params, options = SIZE) {
  const page = await openEmbed({ scene: "figure", speed: 0, ...params }, options);
  await press(page, params?.lang ? "Bearbeiten" : "Edit");
  await code(page).waitFor();
  return page;
}

const resultBecomes = (page, value) =>
  page.waitForFunction((expected) => view.state().readouts.result === expected, value);
const textBecomes = (page, pattern) => code(page).getByText(pattern).first().waitFor();
const asksBeforeLeaving = (page) =>
  page.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true })));

async function violations(page) {
  await page.evaluate(axe.source);
  const result = await page.evaluate(() => axe.run());
  return result.violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
}

test("the figure follows the typing, and an error is marked while the last good figure stays", async () => {
  const page = await openEditor();
  await fillCode(page, DOUBLE);
  await resultBecomes(page, 4);
  await set(page, { k: 5 });
  await page.keyboard.press("ArrowLeft");
  await page.keyboard.type(" + 1");
  await resultBecomes(page, 11);

  await fillCode(page, `${DOUBLE}\ntext(vec2(0, 0), "😀", colour: bleu)`);
  assert.match(await page.locator(".problem").innerText(), /^Line 4 .*bleu.*blue/);
  assert.equal(await page.locator(".wrong-word").innerText(), "bleu");
  assert.equal((await state(page)).readouts.result, 11);
  await page.locator(".problem").click();
  await page.keyboard.press("Shift+End");
  await page.keyboard.insertText("red)");
  await resultBecomes(page, 10);
  await page.locator(".problem").waitFor({ state: "detached" });

  await press(page, "Undo");
  await press(page, "Undo");
  await resultBecomes(page, 11);
  assert.deepEqual(await page.evaluate(() => events.filter(({ name }) => name === "error")), []);
});

test(
  "it completes commands, arguments, words and the figure's own names, with help",
  slow,
  async () => {
    const page = await openEditor();
    await fillCode(page, "orbit_radius = 2\n");
    const complete = async (typed, label) => {
      await page.keyboard.type(typed);
      await page.getByRole("listbox").getByRole("option", { name: label }).first().click();
    };
    await complete("sph", /^sphere\s*\w/);
    await page.locator(".help").getByText("sphere(").waitFor();
    await complete("(rad", /^radius:/);
    await complete("orb", /^orbit_radius\s*orbit_radius = 2/);
    await complete(", wr", /^wrap:/);
    await complete('"m', "mirror");
    assert.equal(
      await codeText(page),
      'orbit_radius = 2\nsphere(radius: orbit_radius, wrap: "mirror")',
    );
    // A finished word and a comment open no list, so Enter starts a new line.
    await page.keyboard.press("End");
    await page.keyboard.type(" // sph\nx = pi\n", { delay: 40 });
    assert.match(await codeText(page), /\/\/ sph\nx = pi\n$/);
  },
);

test("GLSL in a figure is highlighted, and its error is marked on its line", async () => {
  const page = await openEditor();
  const glsl = "void main() {\n    o_colour = nowhere;\n}";
  await fillCode(page, `shader(fragment: """\n${glsl}\n""") {\n    cube()\n}`);
  await page.locator(".tok-typeName").getByText("void").waitFor();
  assert.match(await page.locator(".problem").innerText(), /^Line 3 .*nowhere/);
  assert.equal((await page.locator(".cm-line.wrong").innerText()).trim(), "o_colour = nowhere;");
});

test("unsaved text, even with an error, outlasts whatever replaces it", slow, async () => {
  const page = await openEditor();
  const wrong = `${DOUBLE} oops`;
  assert.equal(await asksBeforeLeaving(page), false);
  await fillCode(page, wrong);
  await press(page, "Edit");
  assert.equal(await asksBeforeLeaving(page), true);
  await press(page, "Edit");
  assert.equal(await codeText(page), wrong);

  const replacements = [
    () => page.getByRole("combobox", { name: "Examples" }).selectOption("kepler"),
    () => page.evaluate(() => view.load(new File(['title("Dropped")'], "dropped.tell"))),
    () => page.evaluate(() => view.setAttribute("src", "matrix")),
    async () => {
      await set(page, { scene: "bounce", speed: 0 });
      assert.equal(await asksBeforeLeaving(page), true);
      await set(page, { scene: "figure", speed: 0 });
      await press(page, "Edit");
    },
  ];
  for (const replace of replacements) {
    await replace();
    await textBecomes(page, "title");
    assert.equal(await asksBeforeLeaving(page), true);
    await press(page, "Bring it back");
    await textBecomes(page, "oops");
    assert.equal(await codeText(page), wrong);
  }

  const [download] = await Promise.all([
    page.waitForEvent("download"),
    code(page).press("Control+s"),
  ]);
  assert.match(download.suggestedFilename(), /\.tell$/);
  assert.equal(readFileSync(await download.path(), "utf8"), wrong);
  assert.equal(await asksBeforeLeaving(page), false);

  await page.keyboard.type(" ");
  await replacements[0]();
  await press(page, "Discard");
  assert.equal(await asksBeforeLeaving(page), false);
});

test("axe-core finds nothing, in German, on a phone and in both themes", slow, async () => {
  const page = await openEditor({ lang: "de" }, { width: 360, height: 640 });
  await fillCode(page, DOUBLE);
  await page.getByRole("combobox", { name: "Beispiele" }).selectOption("matrix");
  await page.getByRole("button", { name: "Zurückholen" }).waitFor();
  for (const theme of ["dark", "light"]) {
    await set(page, { theme });
    await fillCode(page, `${DOUBLE} // 1\nmarker(vec2(0, 0), `);
    await page.locator(".problem").getByText("Zeile 4").waitFor();
    await page.keyboard.press("Control+Space");
    await page.getByRole("listbox", { name: "Vorschläge" }).waitFor();
    assert.deepEqual(await violations(page), []);
  }
  await page.keyboard.press("Tab");
  assert.match(await codeText(page), /: $/);
  await page.keyboard.press("Tab");
  assert.equal(await page.locator(".cm-content:focus").count(), 0);
});

test("a single file can be edited offline, and has the examples", slow, async () => {
  const page = await openEditor();
  await fillCode(page, DOUBLE);
  await resultBecomes(page, 4);
  await press(page, "Share");
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    press(page, "Save as a single file"),
  ]);
  await download.saveAs(join(scratch, "figure.html"));

  const reader = await newPage({ ...SIZE, offline: true });
  await reader.goto(pathToFileURL(join(scratch, "figure.html")).href);
  await ready(reader);
  await press(reader, "Edit");
  assert.equal(await codeText(reader), DOUBLE);
  await fillCode(reader, DOUBLE.replace("2 * k", "3 * k"));
  await resultBecomes(reader, 6);
  await reader.getByRole("combobox", { name: "Examples" }).selectOption("moon");
  await textBecomes(reader, "phases");
});
