// Times the update of a scene graph of 10,000 nodes that all spin and orbit, against three.js.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { Euler, Object3D, Quaternion, Scene, Vector3 } from "three";
import { median } from "./peers.js";

const COUNT = 10000;
const MODULE = "build/web/graph-bench.wasm";
const EPOCH = 946728000;
const DEGREE = Math.PI / 180;

// Each node's parent is a random earlier node. That gives a few hubs, about twenty levels, and
// leaves for half of the nodes. The nodes are listed depth first, so that both programs store them
// in the order of use.
function randomTree() {
  let seed = 2026;
  const uniform = (low, high) => {
    seed = (seed * 48271) % 2147483647;
    return low + ((high - low) * seed) / 2147483647;
  };
  const vector = (low, high) => [uniform(low, high), uniform(low, high), uniform(low, high)];
  const motion = () => ({ period: uniform(1, 400), axis: vector(-1, 1), phase: uniform(0, 360) });
  const children = Array.from({ length: COUNT }, () => []);
  for (let i = 1; i < COUNT; i++) children[Math.floor(uniform(0, i))].push(i);
  const branch = (i, parent) => [
    {
      name: `n${i}`,
      parent,
      offset: vector(-2, 2),
      rotation: vector(-90, 90),
      scale: vector(0.8, 1.1),
      spin: motion(),
      orbit: motion(),
    },
    ...children[i].flatMap((child) => branch(child, `n${i}`)),
  ];
  return branch(0, null);
}

async function ours(nodes) {
  execFileSync("make", ["-s", "-f", "tools/wasm.mk", MODULE]);
  const module = new WebAssembly.Module(readFileSync(MODULE));
  const imports = {};
  for (const { module: from, name } of WebAssembly.Module.imports(module)) {
    imports[from] = { ...imports[from], [name]: () => 0 };
  }
  const { exports } = await WebAssembly.instantiate(module, imports);
  const file = Buffer.from(JSON.stringify({ format: "tellurion-system", version: 1, nodes }));
  const at = exports.reserve(file.length);
  new Uint8Array(exports.memory.buffer).set(file, at);
  const text = String(file);
  const timed = (job) => {
    const start = performance.now();
    job();
    return performance.now() - start;
  };
  const runs = Array.from({ length: 7 }, () => [
    timed(() => assert.equal(exports.load(at, file.length), COUNT)),
    timed(() => JSON.parse(text)),
  ]);
  const [load, parse] = [0, 1].map((i) => median(runs.map((run) => run[i])));
  console.log(
    `Loading ${(file.length / 1e6).toFixed(1)} MB: ${load.toFixed(0)} ms, and ${runs[0][0].toFixed(0)} ms at first; ` +
      `JSON.parse ${parse.toFixed(0)} ms; ratio ${(load / parse).toFixed(1)} (at most 4)`,
  );
  const world = (index) => new Float64Array(exports.memory.buffer, exports.world(index), 16);
  return { update: exports.update, world };
}

// One Object3D for each node, with its spin and orbit folded into its position and quaternion.
function theirs(nodes) {
  const scene = new Scene();
  const named = new Map();
  const objects = nodes.map((node) => {
    const object = new Object3D();
    object.scale.fromArray(node.scale);
    (named.get(node.parent) ?? scene).add(object);
    named.set(node.name, object);
    return object;
  });
  const motion = ({ period, axis, phase }) => ({
    seconds: period * 86400,
    axis: new Vector3(...axis).normalize(),
    phase: phase * DEGREE,
  });
  const moves = nodes.map((node) => ({
    offset: new Vector3(...node.offset),
    fixed: new Quaternion().setFromEuler(new Euler(...node.rotation.map((d) => d * DEGREE))),
    spin: motion(node.spin),
    orbit: motion(node.orbit),
  }));
  const [orbited, spun] = [new Quaternion(), new Quaternion()];
  const turn = (quaternion, { seconds, axis, phase }, time) =>
    quaternion.setFromAxisAngle(axis, phase + (2 * Math.PI * (time - EPOCH)) / seconds);
  const pose = (time) => {
    for (let i = 0; i < COUNT; i++) {
      const { offset, fixed, spin, orbit } = moves[i];
      objects[i].position.copy(offset).applyQuaternion(turn(orbited, orbit, time));
      objects[i].quaternion.multiplyQuaternions(orbited.multiply(fixed), turn(spun, spin, time));
    }
  };
  return { scene, objects, pose };
}

// Returns the median milliseconds of each job. The jobs take turns of ten frames, so that each
// finds its data in the CPU cache.
function race(...jobs) {
  const times = jobs.map(() => []);
  for (let round = 0; round < 60; round++) {
    for (const [i, job] of jobs.entries()) {
      for (let frame = 0; frame < 10; frame++) {
        const start = performance.now();
        job(1.8e9 + 1e4 * (10 * round + frame));
        times[i].push(performance.now() - start);
      }
    }
  }
  return times.map(median);
}

export default async function () {
  const nodes = randomTree();
  const graph = await ours(nodes);
  const { scene, objects, pose } = theirs(nodes);
  const poseAndUpdate = (time) => {
    pose(time);
    scene.updateMatrixWorld();
  };

  graph.update(1.8e9);
  poseAndUpdate(1.8e9);
  const differences = objects.map(({ matrixWorld }, i) =>
    Math.max(...graph.world(i).map((x, k) => Math.abs(x - matrixWorld.elements[k]))),
  );
  const worst = Math.max(...differences);
  assert.ok(worst < 1e-9, `World matrices differ by ${worst}`);
  console.log(`World matrices agree within ${worst.toExponential(0)}`);

  const [whole, alone, posed] = race(graph.update, () => scene.updateMatrixWorld(), poseAndUpdate);
  const beside = (ms) => `${ms.toFixed(2)} ms; ${(ms / whole).toFixed(1)} times as fast`;
  console.log(`Updating ${COUNT} nodes, trigonometry included: ${whole.toFixed(2)} ms`);
  console.log(`three.js's updateMatrixWorld alone: ${beside(alone)} (at least 3)`);
  console.log(`three.js setting its rotations too: ${beside(posed)}`);
}
