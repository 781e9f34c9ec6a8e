// Tests a figure's inputs and read-outs in the native program, core.js and `tellurion-site`.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { builtCore } from "../../tools/scenes.js";
import { BEZIER, bezierHeight, EVERY_KIND, WITH_EPHEMERIS } from "../support/figure-texts.js";
import { flags, scratch, tellurion } from "../support/pictures.js";

const core = await builtCore();
const src = join(scratch, "a.tell");

function run(command, text, ...words) {
  writeFileSync(src, text);
  return tellurion(command, "figure", ...words, "--src", src);
}

const coreState = (text, params) => core.state("figure", { ...params, src }, { [src]: text });
const rounded = (value) =>
  JSON.parse(JSON.stringify(value, (_, x) => (typeof x === "number" ? +x.toFixed(9) : x)));

// Returns the state, which must be the same natively and in core.js.
function stateOf(text, params = {}) {
  const { stdout, stderr } = run("state", text, ...flags(params));
  assert.equal(stderr, "");
  assert.deepEqual(rounded(coreState(text, params)), rounded(JSON.parse(stdout)));
  return rounded(JSON.parse(stdout));
}

test("inputs are parameters, whatever their place among the flags", () => {
  const { params, readouts } = stateOf(BEZIER, { u: 0.7, p1: "0,2" });
  assert.deepEqual([params.u, params.p1, params.p2], [0.7, [0, 2], [2, 0]]);
  assert.deepEqual(readouts, rounded({ height: bezierHeight(0.7, 2) }));
});

test("read-outs are numbers, vectors and matrices, or null", () => {
  const { params, readouts, nodes } = stateOf(EVERY_KIND, { time: 2, arm_count: 2 });
  assert.deepEqual([params["arm-count"], params.solid, params.style], [2, true, "Flat"]);
  const root = +Math.sqrt(90).toFixed(9);
  const turn = [0, 1, -1, 0];
  assert.deepEqual(readouts, { pair: [1, 2], four: [1, 2, 3, 2], root, flatness: 1, turn });
  assert.deepEqual(nodes["arm 2"].world.slice(12), [-2, 2, 0, 1]);
  assert.deepEqual(Object.keys(nodes), ["arm 1", "arm 2"]);
  const other = stateOf(EVERY_KIND, { angle: -1, solid: "off" }).readouts;
  assert.deepEqual([other.root, other.flatness], [null, null]);
});

test("a calendar takes dates, and reaches the ephemeris", () => {
  // The Moon is full on 2027-01-22 and new on 2027-08-02, the day of a total solar eclipse.
  assert.ok(stateOf(WITH_EPHEMERIS).readouts.lit > 0.99);
  const { time, readouts } = stateOf(WITH_EPHEMERIS, { time: "2027-08-02T10:00Z" });
  assert.equal(time, Date.parse("2027-08-02T10:00Z") / 1000);
  assert.ok(readouts.lit < 0.001);
});

test("with no file the built-in example shows", () => {
  const native = JSON.parse(tellurion("state", "figure").stdout);
  assert.deepEqual(rounded(core.state("figure")), rounded(native));
  assert.ok(Object.keys(native.readouts).length > 0);
});

test("a misspelt input gets a suggestion, and a bad value its range", () => {
  for (const [params, message] of [
    [{ "arm-cuont": 2 }, /Did you mean (--|")?arm-count/],
    [{ "arm-count": 9 }, /arm-count: .* from 1 to 8/],
    [{ "arm-count": 2.5 }, /not a whole number/],
    [{ style: "flta" }, /Did you mean "?Flat/],
    [{ time: "2027-01-01" }, /time: /],
  ]) {
    const { status, stderr } = run("state", EVERY_KIND, ...flags(params));
    assert.equal(status, 2);
    assert.match(stderr, message);
    assert.throws(() => coreState(EVERY_KIND, params), message);
  }
});

test("names that cannot be parameters or read-outs are refused with their line", () => {
  const many = (count) => Array.from({ length: count }, (_, i) => `a${i} = slider(0)`).join("\n");
  assert.equal(stateOf(many(48), { a47: 1 }).params.a47, 1);
  for (const [text, message] of [
    ["\nspeed = slider(1)", /line 2.*built-in parameter/],
    ["\n\nlabel_scale = slider(1)", /line 3.*built-in parameter/],
    ["scene = toggle(true)", /line 1.*built-in parameter/],
    ["R = slider(1)\nr = slider(1)", /line 2.*ignore case/],
    [many(49), /line 49.*48/],
    ['readout("x", 1)\nreadout("x", 2)', /line 2.*line 1 already/],
    ['for i from 1 to 2 {\nreadout("x", i)\n}', /line 2.*\{\{i 0\}\}/],
    ['calendar("soon")', /line 1.*start/],
  ]) {
    const { status, stderr } = run("state", text);
    assert.equal(status, 1);
    assert.match(stderr, /a\.tell/);
    assert.match(stderr, message);
  }
});

test("an input with the name of a flag takes the prefix input., and a toggle needs no value", () => {
  const text = "step = slider(1, min: 0, max: 9)\nwide = toggle(false)";
  const { params } = JSON.parse(run("state", text, "--input.step", "4", "--wide").stdout);
  assert.deepEqual([params.step, params.wide], [4, true]);
});

test("params lists a file's inputs", () => {
  const { stdout } = run("params", EVERY_KIND);
  assert.match(
    stdout,
    /--arm-count {2}\(number; default 3\)\n {4}Arms\.\n {4}1 to 8\n.*steps of 1/,
  );
  assert.match(stdout, /--style {2}\(choice; default Flat\)\n.*\n {4}Flat, Smooth and shiny/);
  const described = JSON.parse(run("params", EVERY_KIND, "--format", "json").stdout);
  assert.equal(described.label, "Every kind");
  assert.deepEqual(
    described.params,
    core.describe("figure", { src }, { [src]: EVERY_KIND }).params,
  );
});

test("CSV keeps its columns while nodes come and go, and its headings are text", () => {
  const text = `readout("=1+1", vec2(t, sqrt(1 - t)))
    if t < 1 {
      node("a,b", translate(vec3(1, 2, 3))) {
      }
    }
    node("c", translate(vec3(4, 5, 6))) {
    }
    if t > 1 {
      node("late", translate(vec3(7, 8, 9))) {
      }
    }`;
  const { stdout } = run("state", text, ...flags({ until: 2, step: 2, format: "csv" }));
  assert.deepEqual(stdout.trim().split("\n"), [
    `time,'=1+1_x,'=1+1_y,"a,b_x","a,b_y","a,b_z",c_x,c_y,c_z,late_x,late_y,late_z`,
    "0,0,1,1,2,3,4,5,6,,,",
    "2,,,,,,4,5,6,7,8,9",
  ]);
});

test("tellurion-site single packs a figure with its inputs and its title as text", () => {
  writeFileSync(src, 'title("</title><b>")\nheight = slider(1, min: 0, max: 9)\nv = slider(1)');
  const out = join(scratch, "figure.html");
  const single = (params) =>
    spawnSync("node", [
      "bin/tellurion-site.js",
      "single",
      "figure",
      ...flags({ src, out, ...params }),
    ]);
  assert.equal(single({ height: 4 }).status, 0);
  const page = readFileSync(out, "utf8");
  assert.ok(page.includes('scene="figure" src="a.tell" input.height="4">'));
  assert.ok(page.includes("<title>&#60;/title&#62;&#60;b&#62;</title>"));
  assert.equal(single({ hieght: 4 }).status, 2);
});

test("a figure file without its scene gets a hint", () => {
  for (const words of [["x.tell"], ["--src", "x.tell"], ["model", "--src", "x.tell"]])
    assert.match(tellurion("state", ...words).stderr, /tellurion state figure --src "x.tell"/);
});
