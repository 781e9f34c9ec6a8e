// Pins the simulations that integrate step by step, in which a difference in the last bit would
// grow. The native program and wasm must give the same hash of the state, on any machine.
//
// These simulations use only operations that IEEE 754 rounds exactly. Two things are left out,
// because they call the C library, whose functions differ in the last bit: the actors' joints,
// which use acos and sin in slerp, and SGP4, whose resonances start from cbrt, sin and cos.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { test } from "node:test";
import { builtCore } from "../../tools/scenes.js";
import { save } from "../support/pbr.js";
import { flags, PROGRAM, parseState } from "../support/pictures.js";

const core = await builtCore();

// Hashes every bit of the world matrices of the nodes whose names start with `prefix`.
function hashOf({ nodes }, prefix) {
  const names = Object.keys(nodes).filter((name) => name.startsWith(prefix));
  assert.ok(names.length > 0, `no node's name starts with ${prefix}`);
  const numbers = Float64Array.from(names.flatMap((name) => nodes[name].world));
  return createHash("sha256").update(numbers).digest("hex").slice(0, 16);
}

function hashesOf(scene, params, prefix, files) {
  const text = execFileSync(PROGRAM, ["state", scene, ...flags(params)], { maxBuffer: 1e8 });
  return {
    native: hashOf(parseState(text), prefix),
    wasm: hashOf(core.state(scene, params, files), prefix),
  };
}

// The hashes are those of the released program. Change one only when a simulation is meant to change.
for (const [integrator, hash] of [
  ["explicit", "8ee638a9b5033ae5"],
  ["semi-implicit", "2c3d399554b2bb2b"],
  ["verlet", "3fc9c0fda8040590"],
]) {
  test(`bounce: 60,000 steps of ${integrator} give the pinned state`, () => {
    const params = { integrator, time: 6, dt: 1e-4, balls: 8, restitution: 1 };
    assert.deepEqual(hashesOf("bounce", params, "ball-"), { native: hash, wasm: hash });
  });
}

test("film: shards that collide with one another, a box and the floor give the pinned state", () => {
  const obstacles = [{ centre: [0, 0.2, 0.4], size: [1, 0.4, 0.5] }];
  const film = JSON.stringify({
    version: 1,
    path: [[0, 0, 1, 0, 5, 0, 0, 1]],
    glass: { centre: [0, 1, 0], size: [2, 2], breaks: 0, shards: 100, obstacles },
  });
  const src = save("pane.json", film);
  const hash = "14b2b3d018b7b779";
  assert.deepEqual(hashesOf("film", { src, time: 4 }, "glass/", { [src]: film }), {
    native: hash,
    wasm: hash,
  });
});

test("film: the shards of the film that ships end in the same state natively and in wasm", () => {
  const { native, wasm } = hashesOf("film", { time: 31 }, "glass/");
  assert.equal(wasm, native);
});
