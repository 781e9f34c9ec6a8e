// Tests the code editor by itself, in the shader lab.
import assert from "node:assert/strict";
import { test } from "node:test";
import { code, codeText, fillCode } from "../support/code-editor.js";
import { sourceOf } from "../support/shaders.js";
import { slow } from "../support/slow.js";
import { newPage, openEmbed, openPage, press, ready, site } from "../support/widget.js";

const WIDGET = `<tellurion-view scene="bounce" speed="0" height="400"></tellurion-view>`;
const SIZE = { width: 700, height: 440 };

test("it loads on first use, under a strict policy, and leaves the page alone", async (t) => {
  const [asked, violations] = [[], []];
  const page = await newPage(SIZE);
  page.on("request", (request) => asked.push(request.url()));
  page.on(
    "console",
    (line) => /Content.Security/i.test(line.text()) && violations.push(line.text()),
  );
  site.routes["/strict.html"] = (_, response) => {
    const policy = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'";
    response.writeHead(200, { "Content-Type": "text/html", "Content-Security-Policy": policy });
    response.end(`<!doctype html><script src="tellurion.js"></script>${WIDGET}`);
  };
  t.after(() => delete site.routes["/strict.html"]);
  await page.goto(`${site.url}strict.html`);
  await ready(page);
  await page.evaluate(() => {
    window.heard = [];
    addEventListener("keydown", ({ key }) => heard.push(key));
    view.setShaders({});
  });
  assert.doesNotMatch(String(asked), /code-editor/);

  await press(page, "Shaders");
  await fillCode(page, "uniform vec3 a; /* in\nfloat */ 1.5");
  await page.locator(".tok-number").getByText("1.5").waitFor();
  const colours = await code(page).evaluate((element) =>
    [...element.querySelectorAll("span")].map((span) => [
      span.textContent,
      getComputedStyle(span).color,
    ]),
  );
  assert.deepEqual(
    colours.map(([text]) => text),
    ["uniform", "vec3", "/* in", "float */", "1.5"],
  );
  assert.equal(new Set(colours.map(([, colour]) => colour)).size, 4);
  await page.keyboard.press("n");
  const traces = await page.evaluate(() => ({
    styles: document.styleSheets.length + document.adoptedStyleSheets.length,
    heard,
    errors: events.filter(({ name }) => name === "error"),
  }));
  assert.deepEqual(traces, { styles: 0, heard: [], errors: [] });
  assert.deepEqual(violations, []);
});

test(
  "it indents, undoes in each file, keeps its text when closed, and lets Tab pass",
  slow,
  async () => {
    const page = await openPage(WIDGET, SIZE);
    await press(page, "Shaders");
    await fillCode(page, "wrong;");
    await page.keyboard.type("\nvoid main() {\nif (true) {\nint i;");
    const typed = "wrong;\nvoid main() {\n    if (true) {\n        int i;\n    }\n}";
    assert.equal(await codeText(page), typed);
    await page.keyboard.press("Tab");
    assert.equal(await page.locator(".cm-content:focus").count(), 0);

    const chooser = page.getByRole("combobox", { name: "Shader file" });
    await chooser.selectOption("colour.glsl");
    await code(page).press("Control+z");
    assert.equal(await codeText(page), sourceOf("colour.glsl"));
    await chooser.selectOption("matte.frag");
    await press(page, "Reset file");
    await press(page, "Shaders");
    assert.equal(await code(page).count(), 0);
    await press(page, "Shaders");
    await code(page).press("Control+z");
    assert.equal(await codeText(page), typed);
    await page.getByText("Unsaved edits").waitFor();
  },
);

test("a click lands on its word on a projector, and after the text is enlarged", slow, async () => {
  const page = await openEmbed({ scene: "bounce", speed: 0 }, { width: 1700, height: 900 });
  await press(page, "Shaders");
  for (const button of ["Wrap long lines", "Larger text"]) {
    await fillCode(page, `${"wrong;\n".repeat(15)}uniform x;${"\nwrong;".repeat(5)}`);
    await press(page, button);
    await code(page).getByText("uniform").dblclick();
    await page.keyboard.type("const");
    assert.match(await codeText(page), /^const x;$/m);
  }
});
