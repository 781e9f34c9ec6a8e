// Follows the steps of docs/adding-a-scene.md in a copy of the repository.
import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { appendFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { sendFile } from "../../tools/server.js";
import { colourAt, DEGREE, project, scratch } from "../support/pictures.js";
import { slowTest as test } from "../support/slow.js";
import { assertNear, newPage, press, ready, site, snapshot, state } from "../support/widget.js";

const manual = readFileSync("docs/adding-a-scene.md", "utf8");
const [source, line, commands] = [...manual.matchAll(/```\w+\n(.*?)```/gs)].map(
  (match) => match[1],
);
const tree = `${scratch}/tree`;

test("one file and one line make a scene", async () => {
  mkdirSync(`${tree}/build`, { recursive: true });
  execSync(
    `cp -a $(git ls-files | cut -d/ -f1 | uniq) node_modules ${tree} && cp -a build/web ${tree}/build`,
  );
  writeFileSync(`${tree}/${/Save it as `(.*)`/.exec(manual)[1]}`, source);
  appendFileSync(`${tree}/src/scenes/scenes.def`, line);
  const printed = String(
    execSync(`set -e; exec 2>&1; ${commands}`, { cwd: tree, maxBuffer: 1e8 }),
  ).trim();
  assert.doesNotMatch(printed, /pendulum\.c.*warning/);
  // A pendulum of a metre takes 2.006 s, so after half a second it is nearly through the middle.
  const { readouts } = JSON.parse(printed.split("\n").at(-1));
  assertNear(readouts.period_s, 2.006, 1e-3);
  assertNear(readouts.angle_deg, 0.095, 1e-3);

  site.routes["*"] = (request, response) => sendFile(`${tree}/dist`, request, response);
  const page = await newPage({ width: 800, height: 500 });
  await page.goto(`${site.url}embed.html?scene=pendulum&speed=0&camera=0,0,5`);
  await ready(page);
  const picture = await snapshot(page);
  const bob = [1.5 * Math.sin(20 * DEGREE), 1 - 1.5 * Math.cos(20 * DEGREE), 0];
  const [red, , blue] = colourAt(picture, project(picture, 5, bob));
  assert.ok(red > 150 && blue < 60);
  assert.ok(colourAt(picture, project(picture, 5, [-bob[0], bob[1], 0]))[0] < 30);

  await press(page, "Step forward");
  assertNear((await state(page)).time, 1 / 30, 1e-9);
  await press(page, "Settings");
  await page.getByRole("slider", { name: "Length" }).press("Home");
  assert.equal((await state(page)).params.length, 0.2);

  await press(page, "Share");
  const [file] = await Promise.all([
    page.waitForEvent("download"),
    press(page, "Save as a single file"),
  ]);
  await file.saveAs(`${scratch}/pendulum.html`);
  const reader = await newPage();
  await reader.goto(String(pathToFileURL(`${scratch}/pendulum.html`)));
  await ready(reader);
  assert.deepEqual(await state(reader), await state(page));
});
