// Times the glass simulation until the shards rest, against Rapier with the same hulls, velocities
// and step.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import RAPIER from "@dimforge/rapier3d-compat";
import { median } from "./peers.js";

const MODULE = "build/web/glass-bench.wasm";
const SEEDS = [1, 2, 3];
const MAX_SECONDS = 20;

// Centre and size of a floor with a sill, and of the wall round the window.
const OFFICE = [
  [0, -0.1, -3.9, 12, 0.2, 8.4],
  [-3.5, 1.2, 0, 4, 2.4, 0.2],
  [3.5, 1.2, 0, 4, 2.4, 0.2],
  [0, 2.6, 0, 12, 0.4, 0.2],
];
const CASES = [
  { name: "From a window 60 m up", boxes: OFFICE, groundY: -60 },
  { name: "Into a heap on the floor", boxes: [], groundY: 0 },
];

const vector = ([x, y, z]) => ({ x, y, z });

// Measures processor time, to which other programs on the machine add nothing.
function cpuMs(work) {
  const before = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000;
}

async function loadOurs() {
  execFileSync("make", ["-s", "-f", "tools/wasm.mk", MODULE]);
  const module = new WebAssembly.Module(readFileSync(MODULE));
  const imports = {};
  for (const { module: from, name } of WebAssembly.Module.imports(module)) {
    imports[from] = { ...imports[from], [name]: () => 0 };
  }
  const { exports } = await WebAssembly.instantiate(module, imports);
  return { ...exports, doubles: (at, count) => new Float64Array(exports.memory.buffer, at, count) };
}

// Rapier keeps its default settings, including sleeping. Continuous collision detection stays off,
// which is faster, and the ground is thick enough not to need it.
function theirs(ours, count, { boxes, groundY }) {
  const [gravity, density, friction, restitution, step] = ours.doubles(ours.material(), 5);
  const world = new RAPIER.World(vector([0, -gravity, 0]));
  world.timestep = step;
  const add = (shape, body) =>
    world.createCollider(
      shape.setDensity(density).setFriction(friction).setRestitution(restitution),
      body,
    );
  for (const [x, y, z, ...size] of [...boxes, [0, groundY - 5, 0, 200, 10, 200]]) {
    add(RAPIER.ColliderDesc.cuboid(...size.map((side) => side / 2)).setTranslation(x, y, z));
  }
  for (let i = 0; i < count; i++) {
    const numbers = ours.doubles(ours.vectors(i), 3 * ours.vectorCount(i));
    const body = RAPIER.RigidBodyDesc.dynamic()
      .setTranslation(...numbers.subarray(0, 3))
      .setLinvel(...numbers.subarray(3, 6))
      .setAngvel(vector(numbers.subarray(6, 9)));
    const hull = RAPIER.ColliderDesc.convexHull(Float32Array.from(numbers.subarray(9)));
    add(hull, world.createRigidBody(body));
  }
  return world;
}

// Does the wasm part of `world.step()`, and skips its later update of the JavaScript objects.
function stepPipeline(world) {
  world.physicsPipeline.step(
    world.gravity,
    world.integrationParameters,
    world.islands,
    world.broadPhase,
    world.narrowPhase,
    world.bodies,
    world.colliders,
    world.softBodies,
    world.impulseJoints,
    world.multibodyJoints,
    world.ccdSolver,
  );
}

// Runs the two simulations in turns of 0.1 s, until our shards rest.
function race(ours, setting, seed) {
  const { boxes, groundY } = setting;
  ours.doubles(ours.boxes(), 10 * boxes.length).set(boxes.flatMap((box) => [...box, 0, 0, 0, 1]));
  const count = ours.create(seed, boxes.length, groundY);
  assert.ok(count >= 300);
  const world = theirs(ours, count, setting);
  const steps = Math.round(0.1 / world.timestep);
  const turn = (step) =>
    cpuMs(() => {
      for (let i = 0; i < steps; i++) step();
    });
  const result = { count, ms: 0, peerMs: 0, slowestStepMs: 0 };
  for (let tenth = 0; tenth < 10 * MAX_SECONDS && ours.restTime() === Infinity; tenth++) {
    const ms = turn(ours.step);
    result.ms += ms;
    result.slowestStepMs = Math.max(result.slowestStepMs, ms / steps);
    result.peerMs += turn(() => stepPipeline(world));
  }
  const fallen = world.bodies.getAll().filter((body) => body.translation().y < groundY + 0.3);
  world.free();
  assert.ok(fallen.length > count / 2, "Rapier's shards did not fall");
  assert.ok(ours.restTime() < MAX_SECONDS, "The shards never came to rest");
  return { ...result, seconds: ours.restTime() };
}

function seekMs(ours) {
  const seeks = 500;
  const ms = cpuMs(() => {
    for (let i = 0; i < seeks; i++) ours.poses((i * 7.31) % ours.restTime());
  });
  return ms / seeks;
}

export default async function () {
  const ours = await loadOurs();
  await RAPIER.init();
  race(ours, CASES[1], 0); // A warm-up run, so that both modules are fully compiled.
  for (const setting of CASES) {
    const runs = SEEDS.map((seed) => race(ours, setting, seed));
    const figure = (digits, of) => median(runs.map(of)).toFixed(digits);
    console.log(`${setting.name}, ${runs[0].count} shards, median of ${runs.length} seeds:`);
    console.log(`  At rest after ${figure(1, (run) => run.seconds)} s`);
    console.log(
      `  Simulating: ${figure(0, (run) => run.ms)} ms; ${figure(1, (run) => (1000 * run.seconds) / run.ms)} times real time (at least 1)`,
    );
    console.log(
      `  Rapier ${RAPIER.version()}: ${figure(0, (run) => run.peerMs)} ms; ${figure(2, (run) => run.peerMs / run.ms)} times as fast (at least 1)`,
    );
    console.log(`  A step in the busiest 0.1 s: ${figure(1, (run) => run.slowestStepMs)} ms`);
    console.log(`  A seek, once simulated: ${seekMs(ours).toFixed(3)} ms (at most 16)`);
  }
}
