// Compares a figure's surface in wasm with mathjs's compiled expressions and with plain JavaScript.
// All three fill the same array of 201 × 201 points in doubles.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { compile } from "mathjs";
import { median } from "./peers.js";

const MODULE = "build/web/figure-bench.wasm";
const STEPS = 200;
const NUMBERS = 3 * (STEPS + 1) ** 2;
const FIGURE = `wave(x, z) = vec3(x, 0.1 * sin(4 * length(vec2(x, z)) - t) - 1, z)
surface(wave, -3, 3, -3, 3, steps: ${STEPS})`;

/** @typedef {(time: number) => Float64Array} Surface */

/** @returns {Promise<{surface: Surface, read: () => void}>} */
async function tellurion() {
  execFileSync("make", ["-s", "-f", "tools/wasm.mk", MODULE]);
  const module = new WebAssembly.Module(readFileSync(MODULE));
  const imports = {};
  for (const { module: from, name } of WebAssembly.Module.imports(module)) {
    imports[from] = { ...imports[from], [name]: () => 0 };
  }
  const { exports } = await WebAssembly.instantiate(module, imports);
  new Uint8Array(exports.memory.buffer, exports.text()).set(Buffer.from(FIGURE));
  const read = () => {
    if (!exports.compile(FIGURE.length)) throw new Error("The figure was refused.");
  };
  read();
  return {
    surface: (time) => new Float64Array(exports.memory.buffer, exports.evaluate(time), NUMBERS),
    read,
  };
}

// The two peers have a loop each, so that neither pays for a call that could go to either. mathjs
// gets only the height as a formula of plain numbers, which is its fastest form.

/** @returns {Surface} */
function mathjs() {
  const points = new Float64Array(NUMBERS);
  const height = compile("0.1 * sin(4 * sqrt(x * x + z * z) - t) - 1");
  const scope = new Map();
  return (time) => {
    scope.set("t", time);
    for (let row = 0, at = 0; row <= STEPS; row++) {
      const z = -3 + (6 * row) / STEPS;
      scope.set("z", z);
      for (let column = 0; column <= STEPS; column++) {
        const x = -3 + (6 * column) / STEPS;
        points[at++] = x;
        points[at++] = height.evaluate(scope.set("x", x));
        points[at++] = z;
      }
    }
    return points;
  };
}

/** @returns {Surface} */
function plainJavaScript() {
  const points = new Float64Array(NUMBERS);
  return (time) => {
    for (let row = 0, at = 0; row <= STEPS; row++) {
      const z = -3 + (6 * row) / STEPS;
      for (let column = 0; column <= STEPS; column++) {
        const x = -3 + (6 * column) / STEPS;
        points[at++] = x;
        points[at++] = 0.1 * Math.sin(4 * Math.sqrt(x * x + z * z) - time) - 1;
        points[at++] = z;
      }
    }
    return points;
  };
}

/**
 * Returns the median milliseconds of each task. They take turns, so that other programs disturb all
 * alike, and every turn is for a new time.
 * @param {((time: number) => unknown)[]} tasks
 */
function race(tasks) {
  const times = tasks.map(() => []);
  for (let round = 0; round < 100; round++) {
    for (const [who, task] of tasks.entries()) {
      const start = performance.now();
      task(round / 60);
      times[who].push(performance.now() - start);
    }
  }
  return times.map(median);
}

export default async function () {
  const { surface, read } = await tellurion();
  const peers = [mathjs(), plainJavaScript()];
  const found = surface(1.5);
  for (const peer of peers) {
    if (!peer(1.5).every((number, i) => Math.abs(number - found[i]) < 1e-12)) {
      throw new Error("The surfaces differ.");
    }
  }
  const [ours, library, plain, reading] = race([surface, ...peers, read]);
  console.log(`A surface of ${STEPS} × ${STEPS} steps: Tellurion ${ours.toFixed(2)} ms`);
  console.log(
    `  mathjs ${library.toFixed(2)} ms; ${(library / ours).toFixed(1)} times as fast (at least 10)`,
  );
  console.log(
    `  plain JavaScript ${plain.toFixed(2)} ms; ${(ours / plain).toFixed(2)} of its time (at most 2)`,
  );
  console.log(`Reading and compiling that figure: ${reading.toFixed(2)} ms`);
}
