// Tests the scenes' node matrices in wasm against the same hierarchies built in three.js.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Euler, Matrix4, Object3D, Quaternion, Vector3 } from "three";
import { builtCore } from "../../tools/scenes.js";
import { decompose } from "../../web/ui/inspector/decompose.js";
import { stackAfter, traverse } from "../../web/ui/inspector/traversal.js";
import { DEGREE, flags, isNear, tellurion } from "../support/pictures.js";

const core = await builtCore();
const DAY = 86400;

let seed = 7;
function uniform(low, high) {
  seed = (seed * 48271) % 2147483647;
  return low + ((high - low) * seed) / 2147483647;
}
const triple = (reach) => [0, 0, 0].map(() => uniform(-reach, reach));

function assertSame(actual, expected, what, tolerance = 1e-9) {
  const numbers = expected.elements ?? expected;
  assert.equal(actual.length, numbers.length);
  assert.ok(
    actual.every((x, i) => isNear(x, numbers[i], tolerance)),
    `${what}: ${actual} is not ${numbers}`,
  );
}

const product = (...all) => all.reduce((a, b) => a.clone().multiply(b));
const T = (...xyz) => new Matrix4().makeTranslation(...xyz);
const S = (size) => new Matrix4().makeScale(size, size, size);
const R = (axis, angle) => new Matrix4().makeRotationAxis(new Vector3(...axis).normalize(), angle);
const Ry = (angle) => R([0, 1, 0], angle);
const eulerOf = (degrees) => new Euler(...degrees.map((d) => d * DEGREE), "XYZ");
const quaternionOf = (degrees) => new Quaternion().setFromEuler(eulerOf(degrees));
const rotationOf = ({ world }) =>
  new Quaternion().setFromRotationMatrix(new Matrix4().fromArray(world));
const assertTurned = (actual, expected) => assert.ok(Math.abs(actual.dot(expected)) > 1 - 1e-14);

test("the textbook orrery is the stated hierarchy, with each mistake as it is named", () => {
  for (let i = 0; i < 40; i++) {
    const [earth, moon, year, month, day] = i
      ? [uniform(3, 30), uniform(1, 3), uniform(50, 900), uniform(5, 50), uniform(0.5, 3)]
      : [10, 2, 365.24219, 29.530588, 0.99726957];
    const given = i ? { "earth-distance": earth, "moon-distance": moon, year, month, day } : {};
    const [time, later] = [uniform(0, 2e9), uniform(0, 1e7)];
    // The starting angles are arbitrary. So the test reads them from one state, and predicts a
    // later state from the rates.
    const first = core.state("orrery", { ...given, time }).nodes;
    const angleOf = (m) => Math.atan2(m[8], m[0]);
    const a0 = angleOf(first["earth-orbit"].local);
    const spin = product(
      R([0, 0, 1], -23.4 * DEGREE),
      Ry(a0),
      new Matrix4().fromArray(first.earth.local),
    );
    const on = (angle, days) => angle + (2 * Math.PI * later) / (days * DAY);
    const [A, B, spun] = [
      on(a0, year),
      on(angleOf(first["moon-orbit"].local), month),
      on(angleOf(spin.elements), day),
    ];

    const [isUnder, isSwapped, inherits] = [i & 1, i & 2, i & 4];
    const { nodes } = core.state("orrery", {
      ...given,
      time: time + later,
      hierarchy: isUnder ? "moon-under-spin" : "correct",
      order: isSwapped ? "swapped" : "correct",
      sizes: inherits ? "inherited" : "correct",
    });
    const orbit = (angle, distance, size) =>
      product(
        ...(isSwapped ? [T(distance, 0, 0), Ry(angle)] : [Ry(angle), T(distance, 0, 0)]),
        S(inherits ? size : 1),
      );
    const expected = {
      system: [null, S(inherits ? 1.8 : 1)],
      sun: ["system", S(1)],
      "earth-orbit": ["system", orbit(A, earth, 0.85)],
      earth: ["earth-orbit", product(Ry(-A), R([0, 0, 1], 23.4 * DEGREE), Ry(spun))],
      "moon-orbit": [isUnder ? "earth" : "earth-orbit", orbit(B, moon, 0.3)],
      moon: ["moon-orbit", S(1)],
    };
    assert.deepEqual(Object.keys(nodes), Object.keys(expected));
    const world = (name) => (name ? product(world(expected[name][0]), expected[name][1]) : S(1));
    for (const [name, [parent, local]] of Object.entries(expected)) {
      assert.equal(nodes[name].parent, parent);
      assertSame(nodes[name].local, local, name, 1e-8);
      assertSame(nodes[name].world, world(name), name, 1e-8);
    }
  }
});

test("each method of pivot gives the moon the matrix that three.js does", () => {
  for (let i = 0; i < 30; i++) {
    const [axis, pivot, angle] = [triple(50), triple(8), uniform(-720, 720)];
    const turn = (object) =>
      object.setRotationFromAxisAngle(new Vector3(...axis).normalize(), angle * DEGREE);
    for (const method of ["child", "shell", "nested", "matrix", "self"]) {
      const [planet, shell, moon] = [new Object3D(), new Object3D(), new Object3D()];
      moon.position.set(10, 0, 0);
      shell.position.set(...pivot);
      if (method === "child") planet.add(moon);
      else if (method !== "self") shell.attach(moon);
      if (method === "nested") planet.add(shell);
      for (const object of method === "self" ? [moon] : [planet, shell]) turn(object);
      moon.updateWorldMatrix(true, false);
      const when = i % 2 ? { angle } : { time: angle / 30 };
      const { nodes } = core.state("pivot", { method, axis, pivot, ...when });
      assertSame(nodes.moon.world, moon.matrixWorld, method);
      assert.equal(
        nodes.moon.parent,
        { child: "planet", shell: "shell", nested: "shell" }[method] ?? null,
      );
    }
  }
  const place = (params) =>
    core.state("pivot", { time: 3, ...params }).nodes.moon.world.slice(12, 15);
  assertSame(place({}), [0, 0, -10], "a quarter turn");
  assertSame(place({ method: "nested" }), [-10, 0, 0], "twice that");
  assertSame(place({ method: "child", "planet-rate": -1 }), [0, 0, 10], "locked");
  assertSame(place({ time: 1.2e14 + 3 }), [0, 0, -10], "much later");
});

test("local and world axes, gimbals, slerp and Euler blends are three.js's", () => {
  for (let i = 0; i < 40; i++) {
    const [euler, goal, axis, angle, blend] = [
      triple(180),
      triple(180),
      triple(3),
      uniform(-360, 360),
      uniform(0, 1),
    ];
    const state = (lesson) =>
      core.state("pivot", { lesson, euler, "euler-goal": goal, axis, angle, blend });
    const [own, world] = [new Object3D(), new Object3D()];
    for (const object of [own, world]) object.rotation.copy(eulerOf(euler));
    own.rotateOnAxis(new Vector3(...axis).normalize(), angle * DEGREE);
    world.rotateOnWorldAxis(new Vector3(...axis).normalize(), angle * DEGREE);
    assertTurned(rotationOf(state("local-world").nodes.local), own.quaternion);
    assertTurned(rotationOf(state("local-world").nodes.world), world.quaternion);
    assertTurned(rotationOf(state("gimbal").nodes.aircraft), quaternionOf(euler));

    const { nodes, readouts } = state("slerp");
    assertTurned(rotationOf(nodes.slerp), quaternionOf(euler).slerp(quaternionOf(goal), blend));
    assertTurned(
      rotationOf(nodes.euler),
      quaternionOf(euler.map((from, k) => from + blend * (goal[k] - from))),
    );
    assertSame(
      [readouts.slerp_path_deg],
      [quaternionOf(euler).angleTo(quaternionOf(goal)) / DEGREE],
      "path",
      1e-6,
    );
    assert.ok(readouts.euler_path_deg >= readouts.slerp_path_deg);
  }
});

test("Euler angles and the quaternion keep in step, through gimbal lock too", () => {
  const defaults = core.state("pivot").params;
  assertSame(defaults.quaternion, quaternionOf(defaults.euler).toArray(), "by default");
  for (let i = 0; i < 60; i++) {
    const euler = triple(180);
    euler[1] = [euler[1], 90, -90][i % 3];
    const quaternion = quaternionOf(euler);
    assertSame(
      core.state("pivot", { euler }).params.quaternion,
      quaternion.toArray(),
      "quaternion",
    );
    const { params } = core.state("pivot", { quaternion: quaternion.toArray().map((x) => -x / 2) });
    assertTurned(quaternionOf(params.euler), quaternion);
  }
  const locked = (euler) => core.state("pivot", { lesson: "gimbal", euler });
  assertSame([locked([10, 90, 20]).readouts.gimbal_gap_deg], [0], "gap");
  assertSame(
    locked([10, 90, 20]).nodes.aircraft.world,
    locked([30, 90, 0]).nodes.aircraft.world,
    "locked",
  );
});

test("a system of 10,000 nodes has three.js's matrices", () => {
  const days = 1234.5;
  const motion = () => ({ period: uniform(1, 90), axis: triple(2), phase: uniform(0, 360) });
  const turned = ({ period, axis, phase }) =>
    R(axis, phase * DEGREE + (2 * Math.PI * days) / period);
  const nodes = Array.from({ length: 10000 }, (_, i) => ({
    name: `n${i}`,
    parent: i ? `n${Math.floor(uniform(0, i))}` : null,
    offset: triple(1),
    rotation: triple(180),
    scale: triple(0.2).map((x) => 1 + x),
    spin: motion(),
    orbit: motion(),
  }));
  const text = JSON.stringify({
    format: "tellurion-system",
    version: 1,
    nodes: [...nodes].reverse(),
  });
  const state = core.state("orrery", { src: "s", time: 946728000 + days * DAY }, { s: text });
  const worlds = { null: S(1) };
  for (const { name, parent, offset, rotation, scale, spin, orbit } of nodes) {
    const fixed = new Matrix4().makeRotationFromEuler(eulerOf(rotation));
    worlds[name] = product(
      worlds[parent],
      turned(orbit),
      T(...offset),
      fixed,
      turned(spin),
      new Matrix4().makeScale(...scale),
    );
    assertSame(state.nodes[name].world, worlds[name], name);
  }
});

test("the program gives the same states as wasm, and refuses what is out of range", () => {
  const files = { planets: readFileSync("assets/system-planets.json") };
  for (const [scene, params] of [
    ["orrery", { time: "2026-08-12T17:46Z", model: "precise" }],
    ["orrery", { time: "2026-08-12", src: "planets" }],
    ["pivot", { time: 2.5, method: "nested", axis: "1,2,3", pivot: "1,0,2" }],
    ["bounce", { time: 1000.5, integrator: "explicit", restitution: 0.95 }],
  ]) {
    const numbers = ({ nodes, readouts }) => [
      ...Object.values(nodes).flatMap(({ world }) => world),
      ...Object.values(readouts),
    ];
    const native = JSON.parse(tellurion("state", scene, ...flags(params)).stdout);
    assertSame(numbers(native), numbers(core.state(scene, params, files)), scene, 1e-8);
  }
  const rows = tellurion("state", "bounce", "--until", "0.3", "--step", "0.1", "--format", "csv")
    .stdout.trim()
    .split("\n");
  assert.equal(rows.length, 5);
  for (const [words, message] of [
    ["pivot --axis 0,0,0", /axis: a vector of zeros/],
    ["bounce --dt 0", /dt: "0" is out of range/],
    ["bounce --integrator verlet --time 2e7", /100 million steps/],
    ["bounce --integrator verlet --until 2e7 --step 1e6", /until: .*100 million steps/],
    ["orrery --year 0", /year: "0" is out of range/],
    ["orrery --src robot --node elbo", /Did you mean "elbow"/],
  ]) {
    const { status, stderr } = tellurion("state", ...words.split(" "));
    assert.equal(status, 2);
    assert.match(stderr, message);
  }
});

test("the inspector's factors are those that a matrix was composed of", () => {
  for (let i = 0; i < 300; i++) {
    const [position, axis] = [triple(9), new Vector3(...triple(1)).normalize()];
    const angle = [uniform(0.1, 179), uniform(179, 179.99), 180][i % 3];
    const scale = [uniform(0.1, 3), uniform(0.1, 3), uniform(-3, 3)];
    const matrix = new Matrix4().compose(
      new Vector3(...position),
      new Quaternion().setFromAxisAngle(axis, angle * DEGREE),
      new Vector3(...scale),
    );
    const found = decompose(matrix.elements);
    assertSame(
      [...found.position, ...found.scale, found.angle],
      [...position, ...scale, angle],
      "parts",
    );
    assertSame(
      R(found.axis, found.angle * DEGREE).elements,
      R(axis.toArray(), angle * DEGREE),
      "axis",
    );
    assert.equal(found.isSheared, false);

    const sheared = product(new Matrix4().makeScale(1, 2, 3), matrix);
    assert.equal(decompose(sheared.elements).isSheared, true);
    assertSame(
      sheared.elements,
      product(...decompose(sheared.elements).factors.map((m) => new Matrix4().fromArray(m))),
      "product",
    );
  }
  assert.deepEqual(decompose(S(0).elements).scale, [0, 0, 0]);
});

test("the traversal's stack is that of pushing, transforming and popping", () => {
  const { nodes, lines } = traverse([
    ["a", -1, false],
    ["b", 0, true],
    ["c", 1, true],
    ["d", 0, true],
    ["e", -1, true],
  ]);
  assert.equal(
    lines
      .map(({ verb, node }) => ({ push: "(", pop: ")", draw: "!" })[verb] ?? nodes[node].name)
      .join(""),
    "(a(b!(c!))(d!))(e!)",
  );
  const stack = [-1];
  for (const line of lines) {
    if (line.verb === "push") stack.unshift(stack[0]);
    if (line.verb === "transform") stack[0] = line.node;
    if (line.verb === "pop") stack.shift();
    assert.deepEqual(stackAfter(nodes, line), stack);
  }
});
