// Tests that markup in a name stays plain text in every panel, in the single file, and in CSV.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { drop } from "../support/model-widget.js";
import { gltf, matte, save, square } from "../support/pbr.js";
import { makePng, scratch } from "../support/pictures.js";
import { DECAYING, run } from "../support/satellites.js";
import { model } from "../support/terrain.js";
import { newPage, openEmbed, params, press, ready, set } from "../support/widget.js";

// This name is short enough for a satellite. Unescaped, it would end an attribute or a script, and
// create an element.
const NAME = `"'></script><u>&lt;`;
const FILE = `"'><u>&lt;<!--`;
const SIZE = { width: 900, height: 600 };

const system = (name) =>
  JSON.stringify({ format: "tellurion-system", version: 1, title: name, nodes: [{ name }] });
const animated = (name) =>
  gltf(
    [{ ...square([0, 0, 0]), material: { name, ...matte([1, 1, 1]) }, node: { name } }],
    (accessor) => ({
      animations: [
        {
          name,
          samplers: [{ input: accessor([0, 1], 1), output: accessor([0, 0, 0, 0, 1, 0], 3) }],
          channels: [{ sampler: 0, target: { node: 0, path: "translation" } }],
        },
      ],
    }),
  );
const film = JSON.stringify({
  version: 1,
  title: NAME,
  actors: [{ name: FILE, model: `${FILE}.gltf`, acts: [{ clip: NAME }] }],
  path: [[0, 0, 0, 0, 3, 0, 0, 1]],
});

const CASES = {
  earth: {
    files: {
      [`${FILE}.tle`]: `${NAME}\n${DECAYING}`,
      [`${FILE}.png`]: makePng(2, 2, () => [9, 9, 9, 255]),
    },
    chosen: { satellite: NAME, search: NAME, time: "2022-08-10", observer: "50,10" },
  },
  orrery: { files: { [`${FILE}.json`]: system(NAME) }, chosen: { node: NAME, body: NAME } },
  mars: { files: { [`${FILE}.img`]: model(20, 20, (x) => x) }, chosen: {}, shows: FILE },
  model: {
    files: { [`${FILE}.gltf`]: animated(NAME) },
    chosen: { node: NAME, clip: NAME, stage: "albedo" },
  },
  film: {
    files: {
      [`${FILE}.json`]: film,
      [`${FILE}.gltf`]: animated(NAME),
      [`${FILE}.txt`]: "0 0 0 0 2 0 0 1\n",
    },
    chosen: { node: FILE, stage: "albedo" },
    shows: FILE,
  },
};

// Opens each panel in turn, and returns all the text that they held.
async function readPanels(page) {
  let text = "";
  for (const button of await page.locator(".tools button[aria-expanded]").all()) {
    await button.click();
    await page.waitForTimeout(500);
    text += await page.evaluate(() => view.shadowRoot.textContent);
    assert.equal(await page.locator("u").count(), 0, await button.innerText());
  }
  return text;
}

for (const [scene, { files, chosen, shows = NAME }] of Object.entries(CASES)) {
  test(`${scene}: in panels, messages and the single file`, async () => {
    const page = await openEmbed({ scene, speed: 0, controls: "all" }, SIZE);
    page.setDefaultTimeout(120e3);
    assert.equal(await drop(page, Object.keys(files), files), null);
    assert.ok(await set(page, chosen));
    assert.ok((await readPanels(page)).includes(shows));

    const [name] = Object.keys(files);
    assert.ok((await drop(page, [name], { [name]: `${NAME}\n` })).includes(FILE));
    assert.ok((await page.getByRole("alert").innerText()).includes(FILE));
    assert.equal(await page.locator("u").count(), 0);

    const saving = page.getByRole("button", { name: "Save as a single file" });
    if (!(await saving.isVisible())) await press(page, "Share");
    const [download] = await Promise.all([page.waitForEvent("download"), saving.click()]);
    await download.saveAs(join(scratch, "shared.html"));
    const reader = await newPage(SIZE);
    reader.setDefaultTimeout(120e3);
    await reader.goto(String(pathToFileURL(join(scratch, "shared.html"))));
    await ready(reader);
    const [given, read] = await Promise.all([page, reader].map(params));
    for (const key of ["src", ...Object.keys(chosen)]) assert.deepEqual(read[key], given[key]);
    assert.ok((await readPanels(reader)).includes(shows));
  });
}

test("no cell of a CSV is one that a spreadsheet would run", () => {
  for (const start of "=+-@") {
    const name = `${start}A1,"<u>`;
    const quoted = `"'${start}A1,""<u>`;
    const tables = [
      run(["satellites", "-", "--minutes", 0], `${name}\n${DECAYING}`),
      run(["state", "orrery", "--format", "csv", "--src", save("s.json", system(name))]),
      run(["state", "model", "--format", "csv", "--src", save("m.gltf", animated(name))]),
    ];
    for (const { stdout, stderr } of tables) {
      assert.ok(stdout.includes(`,${quoted}`), stdout + stderr);
      assert.doesNotMatch(stdout, /(^|,)"?[=+\-@]A1/m);
    }
  }
});
