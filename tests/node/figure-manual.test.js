// Runs every example of the figure language that the manual shows, or that ships.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { builtCore } from "../../tools/scenes.js";
import { keyOf, MEANINGS } from "../../web/scenes/figure/source/arguments.js";
import { examplesIn } from "../support/figure-examples.js";

const core = await builtCore();
const run = (text, params) =>
  core.state("figure", { src: "a.tell", ...params }, { "a.tell": text });
const shipped = (name, params) => run(readFileSync(`assets/figure-${name}.tell`), params);
const TUTORIAL = examplesIn("docs/figures.md");

function assertNear(actual, expected, tolerance = 1e-9) {
  assert.ok(
    actual !== null && Math.abs(actual - expected) <= tolerance,
    `${actual} is not ${expected}`,
  );
}

test("the reference is up to date", () => {
  execFileSync(process.execPath, ["tools/figure-reference.js", "--check"], { stdio: "pipe" });
});

test("every named argument is explained, and no explanation is left over", () => {
  const commands = core
    .figureBuiltins()
    .filter(({ kind }) => kind === "command" || kind === "input");
  const all = commands.flatMap(({ name, parameters }) =>
    parameters.map((parameter) => ({ key: keyOf(name, parameter.name), isNamed: parameter.named })),
  );
  assert.deepEqual(
    all.filter(({ key, isNamed }) => isNamed && !MEANINGS[key]),
    [],
  );
  assert.deepEqual(
    Object.keys(MEANINGS).filter((key) => !all.some((one) => one.key === key)),
    [],
  );
});

test("every example of the tutorial and of the built-ins is read, and its read-outs have values", () => {
  assert.ok(TUTORIAL.length >= 8);
  for (const { name, example } of core.figureBuiltins())
    assert.match(example, new RegExp(`\\b${name}\\b`));
  for (const text of [...TUTORIAL, ...core.figureBuiltins().map(({ example }) => example)]) {
    let readouts;
    assert.doesNotThrow(() => ({ readouts } = run(text)), text);
    assert.ok(!Object.values(readouts).includes(null), text);
  }
});

test("the tutorial's figures do what its text says", () => {
  const titled = (title) => TUTORIAL.find((text) => text.includes(title));
  assertNear(run(titled("medians"), { a: "0,0", b: "4,0", c: "0,3" }).readouts.area, 6);
  assert.equal(run(titled("Riemann"), { n: 20, "show-samples": "off" }).params.n, 20);
  // After a quarter of a turn, the satellite is 2 sin(inclination) above the equator's plane.
  assertNear(run(titled("satellite"), { time: 2.25, tilt: 30 }).nodes.satellite.world[13], 1);
  const spiral = [
    ...readFileSync("docs/figures.md", "utf8").matchAll(/`([^`\n]*\bspiral\b[^`\n]*)`/g),
  ];
  assert.equal(run(spiral.map(([, line]) => line).join("\n")).params.p, 3);
});

test("the figures that ship are short, are listed in the manual, and compute the right things", () => {
  const manual = readFileSync("docs/figures.md", "utf8");
  for (const { name, file } of core.describe("figure").params.find((p) => p.name === "src")
    .options) {
    assert.ok(manual.includes(`[\`${name}\`](../assets/${file})`), name);
    assert.ok(readFileSync(`assets/${file}`, "utf8").split("\n").length <= 40, name);
    shipped(name);
  }
  const readouts = (src, params) => shipped(src, params).readouts;
  assertNear(readouts("sine", { p: Math.PI / 6 }).angle_deg, 30);
  assertNear(readouts("matrix", { i: "3,1", j: "2,4" }).determinant, 10);
  assertNear(readouts("lighting", { lamp: "3,5,0" }).diffuse, 0.8);
  // These are the middles of a solar and of a lunar eclipse.
  assertNear(readouts("moon", { time: "2024-04-08T18:18Z" }).lit_percent, 0, 0.1);
  assertNear(readouts("moon", { time: "2025-03-14T06:59Z" }).lit_percent, 100, 0.1);
  const upright = shipped("arm", { shoulder: 0, elbow: 0 });
  assertNear(upright.nodes.forearm.world[13], 0.1 + 0.2 + 1.8);
});
