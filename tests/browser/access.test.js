// Tests accessibility: axe-core, the keyboard, screen-reader text, reduced motion and languages.
import assert from "node:assert/strict";
import { test } from "node:test";
import axe from "axe-core";
import { code, fillCode } from "../support/code-editor.js";
import { openEditor } from "../support/editor.js";
import { EVERY_KIND, WITH_GLSL } from "../support/figure-texts.js";
import { difference } from "../support/pictures.js";
import { sourceOf } from "../support/shaders.js";
import { slow } from "../support/slow.js";
import {
  animationFrames,
  newPage,
  openEmbed,
  openPage,
  params,
  press,
  ready,
  set,
  site,
  snapshot,
} from "../support/widget.js";

const STILL = { speed: 0, time: "2026-06-21T12:00Z", look: "classic" };
const WIDE = { width: 1000, height: 600 };

async function openEverything(page, share = "Share") {
  await page.getByRole("button", { name: share }).click();
  await page.locator("textarea").first().waitFor();
  await page
    .locator("details")
    .evaluateAll((all) => all.map((details) => details.setAttribute("open", "")));
}

async function violations(page) {
  await page.evaluate(axe.source);
  const result = await page.evaluate(() => axe.run());
  assert.ok(result.passes.length > 10);
  return result.violations.map(
    ({ id, nodes }) => `${id}: ${nodes.map((node) => node.html).join(" ")}`,
  );
}

for (const theme of ["dark", "light"]) {
  test(`axe-core finds nothing in the ${theme} theme`, async () => {
    // axe-core checks the contrast only of what is in the viewport.
    const page = await newPage({ width: 1000, height: 3000 });
    for (const path of ["embed.html", "index.html"]) {
      await page.goto(
        `${site.url}${path}?${new URLSearchParams({ ...STILL, theme, observer: "5,5", fps: "on", camera: "0,0,99" })}`,
      );
      await ready(page);
      await openEverything(page);
      await set(page, { speed: "wrong" });
      assert.deepEqual(await violations(page), []);
    }
    await set(page, {
      orbit: "station",
      src: "sample",
      satellite: 25544,
      search: "iss",
      time: "2022-04-01",
    });
    await page.getByRole("button", { name: "Satellites" }).click();
    await page.getByRole("img", { name: "Sky plot" }).waitFor();
    assert.deepEqual(await violations(page), []);
    for (const scene of [
      { scene: "orrery", view: "ride", node: "moon" },
      { scene: "pivot", lesson: "slerp", node: "euler", traversal: "draw" },
      { scene: "bounce", integrator: "verlet", node: "ball-1" },
      { scene: "model", node: "hips", stage: "stencil", shadows: "off", antialiasing: "off" },
    ]) {
      await set(page, { ...scene, theme, speed: 0 });
      await page.locator(".inspector table").first().waitFor();
      await openEverything(page);
      assert.deepEqual(await violations(page), []);
    }
    await page.setViewportSize({ width: 280, height: 500 });
    await set(page, { controls: "readouts" });
    assert.deepEqual(await violations(page), []);
  });
}

test("axe-core finds nothing in a figure's inputs, matrices and plots, in either theme", async () => {
  const src = `data:,${encodeURIComponent(EVERY_KIND + WITH_GLSL.replace("flat()", ""))}`;
  const page = await openEmbed({ scene: "figure", src, speed: 0 }, { width: 1000, height: 2000 });
  await page.getByRole("button", { name: "Settings" }).click();
  await openEverything(page);
  for (const theme of ["dark", "light"]) {
    await set(page, { theme });
    assert.deepEqual(await violations(page), []);
  }
});

for (const theme of ["dark", "light"]) {
  test(`axe-core finds nothing in the film's editor, in the ${theme} theme`, async () => {
    const page = await openEditor({ theme }, { width: 1200, height: 700 });
    assert.deepEqual(await violations(page), []);
    await set(page, { key: 4, view: "free" });
    await page.getByRole("textbox", { name: "Yaw, °", exact: true }).fill("west");
    await page.keyboard.press("Enter");
    assert.deepEqual(await violations(page), []);
  });
}

test("axe-core finds nothing in the shader lab, wide or narrow, in either theme", async () => {
  const page = await openEmbed({ scene: "bounce", speed: 0 }, WIDE);
  await press(page, "Shaders");
  await fillCode(
    page,
    `not a shader, 1 in "vec2" // ${"x".repeat(150)}\n${sourceOf("matte.frag")}`,
  );
  await page.keyboard.press("Control+Home");
  await page.locator(".problem").first().waitFor();
  assert.deepEqual(await violations(page), []);
  await page.setViewportSize({ width: 360, height: 600 });
  await set(page, { theme: "light" });
  await press(page, "Wrap long lines");
  assert.deepEqual(await violations(page), []);
});

test("typing in the shader lab brings the caret back into sight", slow, async () => {
  const page = await openEmbed({ scene: "bounce", speed: 0 }, { width: 360, height: 600 });
  await press(page, "Shaders");
  await fillCode(page, `${sourceOf("planet.frag")}\t// ${"x".repeat(150)}`);
  const pane = page.locator(".cm-scroller");
  for (const button of ["Larger text", "Wrap long lines"]) {
    await press(page, button);
    await code(page).press("Control+End");
    await animationFrames(page);
    await pane.evaluate((element) => element.scrollTo(0, 0));
    await page.keyboard.type("\n1234");
    await animationFrames(page);
    const inner = await page.locator(".cm-line").last().getByText("1234").boundingBox();
    const outer = await pane.boundingBox();
    assert.ok(inner.x > outer.x && inner.y + inner.height / 2 < outer.y + outer.height);
  }
});

test("Tab reaches every control and leaves again, and keys work them", slow, async () => {
  const page = await openEmbed(STILL, WIDE);
  await openEverything(page);
  await page.getByRole("application").focus();
  const controls = await page
    .locator("button, select, textarea, summary, input:not([type=radio]), input:checked")
    .count();
  let reached = 0;
  do await page.keyboard.press("Tab");
  while (
    (await page.evaluate(() => !!view.shadowRoot.activeElement?.matches(":not(.viewport)"))) &&
    ++reached < 200
  );
  assert.equal(reached, controls);

  await page.getByRole("application").press("Enter");
  assert.notEqual((await params(page)).observer, null);
  await page.getByRole("radio", { name: "Precise" }).press("ArrowRight");
  await page.getByRole("checkbox", { name: "Axis" }).press("Space");
  await page.getByRole("slider", { name: "Time of day" }).press("ArrowRight");
  const { model, show, time } = await params(page);
  assert.deepEqual([model, show, time], ["textbook", ["axis"], 1782043260]);
  // A slider must move at each key press, however its value was rounded.
  for (const name of [
    "Inclination",
    "Altitude",
    "Period",
    "Size",
    "Shininess",
    "Specular",
    "Label size",
  ]) {
    const slider = page.getByRole("slider", { name, exact: true }).first();
    const seen = new Set();
    for (let i = 0; i < 4; i++) {
      await slider.press("ArrowRight");
      seen.add(await slider.inputValue());
    }
    assert.equal(seen.size, 4, name);
  }
});

test("a live text describes the scene", async () => {
  const page = await openEmbed({ ...STILL, controls: "none" });
  const text = page.getByRole("status");
  assert.match(
    await text.textContent(),
    /^The Earth.* 2026-06-21 12:00 UTC\. Subsolar latitude 23\.4°/,
  );
  await set(page, { time: "2026-12-21T12:00Z", show: "axis", observer: "80,0" });
  assert.match(
    await text.textContent(),
    /latitude −23\.4°.*Sunrise none \(polar night\).*Teaching aids: Axis\.$/,
  );
  assert.equal(await text.getAttribute("aria-live"), "polite");
  await set(page, { speed: 86400 * 30 });
  await text.filter({ hasText: "2027-" }).waitFor();
  assert.equal(await text.getAttribute("aria-live"), "off");
});

test("with reduced motion it waits for Play", async () => {
  const page = await openEmbed({ ...STILL, speed: 3600 }, { reducedMotion: "reduce" });
  const { speed, time } = await params(page);
  assert.deepEqual([speed, time], [0, 1782043200]);
  await page.getByRole("button", { name: "Play" }).click();
  assert.equal((await params(page)).speed, 3600);
});

test("German reaches the panels and the picture", async () => {
  const page = await openEmbed({ ...STILL, show: "equator,tropics" }, WIDE);
  const english = await snapshot(page);
  await set(page, { lang: "de-AT" });
  assert.equal(await page.locator(`dt:text-is("Subsolare Breite") + dd`).innerText(), "23,438°");
  assert.equal(await page.locator(".frame").getAttribute("lang"), "de");
  assert.ok(
    difference(await snapshot(page), english).share > 0.001,
    "the labels in the picture change",
  );
});

test("it follows the page's language, and a further one is one JSON file", async () => {
  site.routes["/locales/fr.json"] = (_, response) =>
    response.end(`\uFEFF{ "ui.play": "<i>Lecture</i>",\r\n"ui.now": "" }`);
  const page = await openPage(
    `<div lang="de-DE"><tellurion-view speed="0" look="classic" style="height:300px">`,
  );
  await page.getByRole("button", { name: "Abspielen" }).waitFor();
  await set(page, { lang: "fr" });
  await page.getByRole("button", { name: "<i>Lecture</i>" }).waitFor();
  await page.getByRole("button", { name: "Now" }).waitFor();
  await set(page, { lang: "xx" });
  await page.getByRole("button", { name: "Play" }).waitFor();

  site.routes["/locales/it.json"] = (_, response) => response.end(`{ "Play": "Avvia", }`);
  await set(page, { lang: "it" });
  assert.match(await page.getByRole("alert").innerText(), /locales\/it\.json is not valid JSON/);

  site.routes["/locales/nl.json"] = (_, response) => response.end(`{ "Play": "Afspelen" }`);
  await set(page, { lang: "nl" });
  await page.getByText(/nl\.json has none of the identifiers/).waitFor();
});
