// Tests the evaluator of figures with seeded random formulas, against JavaScript and three.js, in
// wasm and natively.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { builtCore } from "../../tools/scenes.js";
import { randomFigure } from "../support/formulas.js";
import { save } from "../support/pbr.js";
import { flags, PROGRAM, parseState } from "../support/pictures.js";
import { seeded } from "../support/random.js";
import { FULL } from "../support/slow.js";

const core = await builtCore();
const FIGURES = FULL ? 100 : 8;
const FORMULAS = 200;

/** Returns a figure's read-outs in wasm and natively. */
function readoutsOf(text, params) {
  const src = save("formulas.tell", text);
  const printed = execFileSync(PROGRAM, ["state", "figure", ...flags({ src, ...params })]);
  return {
    wasm: core.state("figure", { src: "a.tell", ...params }, { "a.tell": text }).readouts,
    native: parseState(printed).readouts,
  };
}

test("random formulas have the values that JavaScript and three.js give them", () => {
  let finite = 0;
  for (let seed = 0; seed < FIGURES; seed++) {
    const { text, expected, isClose } = randomFigure(seed, FORMULAS, 1e-9);
    const [a, b, t] = Array.from({ length: 3 }, seeded(seed).fraction).map((x) => 6 * x - 3);
    const cases = expected({ a, b, t });
    finite += cases.filter(({ value }) => value.every(Number.isFinite)).length;
    for (const [host, readouts] of Object.entries(readoutsOf(text, { a, b, time: t }))) {
      for (const { name, text: formula, value } of cases) {
        // A vector with a missing component has no value as a whole.
        const found = [readouts[name]].flat();
        const isRight =
          readouts[name] === null
            ? !value.every(Number.isFinite)
            : found.length === value.length &&
              value.every((x, i) => isClose(found[i] ?? Number.NaN, x));
        assert.ok(isRight, `seed ${seed}, ${host}: ${formula} is ${found}, and not ${value}`);
      }
    }
  }
  assert.ok(finite > 0.5 * FIGURES * FORMULAS, `only ${finite} formulas had a value`);
});

// The other functions come from the C library, whose versions differ in the last bit.
test("arithmetic, sqrt, sin and cos give the same bits in wasm and natively", () => {
  const text = `turn(k) = rotate(k * t, vec3(1, k, sqrt(k))) * translate(vec3(random(k)))
readout("place", inverse(product(turn(k) for k from 1 to 100))[3])`;
  const { wasm, native } = readoutsOf(text, { time: 123.456 });
  assert.ok(wasm.place.every(Number.isFinite));
  assert.deepEqual(wasm, native);
});

test("the deepest formulas fit in wasm's small stack", () => {
  const state = (text) => core.state("figure", { src: "a.tell", time: 1 }, { "a.tell": text });
  const nested = (depth, wrap) => {
    const lines = Array.from({ length: depth }, (_, i) => `f${i + 1}(x) = ${wrap(`f${i}(x)`)}`);
    return `f0(x) = x\n${lines.join("\n")}\nreadout("a", f${depth}(t))`;
  };
  for (const wrap of [(f) => f, (f) => `sum(${f} for k from 1 to 1)`, (f) => `[0, 1][${f}]`]) {
    assert.throws(() => state(nested(999, wrap)), /more than 200 deep/);
    assert.equal(state(nested(60, wrap)).readouts.a, 1);
  }
  assert.equal(state(`readout("a", ${"t + ".repeat(9999)}t)`).readouts.a, 10000);
});
