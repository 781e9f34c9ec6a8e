// Tests the rigged figure that tools/blender/ exports. three.js reads and poses it.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { AnimationMixer, Box3, Line3, LoopOnce, Matrix4, Object3D, Vector3 } from "three";
import { GLTFLoader } from "three/examples/jsm/loaders/GLTFLoader.js";

const file = new Uint8Array(readFileSync(new URL("../../assets/figure.glb", import.meta.url)));
// Node.js cannot decode images.
const noImages = () => ({ name: "no_images", loadTexture: async () => null });
const { scene, animations } = await new GLTFLoader().register(noImages).parseAsync(file.buffer, "");
const clips = Object.fromEntries(animations.map((clip) => [clip.name, clip]));
const meshes = scene.getObjectsByProperty("isSkinnedMesh", true);
const { bones, boneInverses } = meshes[0].skeleton;
const SIDES = ["left", "right"];
const SAMPLES_PER_SECOND = 48; // Most samples then fall between keys.

// Vertices that differ only in normal or material count as one.
function weld() {
  const byPlace = new Map();
  const triangles = [];
  for (const { geometry } of meshes) {
    const { position, skinIndex, skinWeight } = geometry.attributes;
    const own = Array.from({ length: position.count }, (_, i) => {
      const rest = new Vector3().fromBufferAttribute(position, i);
      const key = rest.toArray().join();
      const influences = [0, 1, 2, 3]
        .map((k) => ({
          joint: skinIndex.getComponent(i, k),
          weight: skinWeight.getComponent(i, k),
        }))
        .filter(({ weight }) => weight > 0);
      if (!byPlace.has(key)) byPlace.set(key, { rest, influences, now: rest.clone(), next: [] });
      return byPlace.get(key);
    });
    const corners = Array.from(geometry.index.array, (i) => own[i]);
    for (let i = 0; i < corners.length; i += 3) triangles.push(corners.slice(i, i + 3));
  }
  for (const corners of triangles) {
    for (const k of [0, 1, 2]) corners[k].next.push(corners[(k + 1) % 3]);
  }
  return { vertices: [...byPlace.values()], triangles };
}

const { vertices, triangles } = weld();
const mixer = new AnimationMixer(scene);
const joint = (name) => scene.getObjectByName(name).getWorldPosition(new Vector3());
const atRest = Object.fromEntries(bones.map(({ name }) => [name, joint(name)]));
const moves = (vertex, pattern) =>
  vertex.influences.some(({ joint, weight }) => weight > 0.5 && pattern.test(bones[joint].name));

// Poses the joints, and sets `now` of the chosen vertices.
function pose(clip, time, chosen = vertices) {
  mixer.stopAllAction();
  mixer.clipAction(clip).setLoop(LoopOnce).play().clampWhenFinished = true;
  mixer.setTime(time);
  scene.updateMatrixWorld(true);
  const skin = bones.map((b, i) => new Matrix4().multiplyMatrices(b.matrixWorld, boneInverses[i]));
  const moved = new Vector3();
  for (const { rest, influences, now } of chosen) {
    now.set(0, 0, 0);
    for (const { joint, weight } of influences) {
      now.addScaledVector(moved.copy(rest).applyMatrix4(skin[joint]), weight);
    }
  }
}

function times(clip, cycles = 1) {
  const count = Math.ceil(cycles * clip.duration * SAMPLES_PER_SECOND);
  return Array.from({ length: count + 1 }, (_, i) => (cycles * clip.duration * i) / count);
}

function within(value, low, high, what) {
  assert.ok(value >= low && value <= high, `${what} is ${value}, not from ${low} to ${high}`);
}

test("the figure has its joints, clips and materials, within its budget", () => {
  assert.equal(bones.length, 23);
  assert.equal(
    Object.keys(clips).join(" "),
    "walk wave idle sit take rise look run vault leap fall land start bolt brake peer",
  );
  const materials = meshes.map(({ material }) => material.name);
  assert.equal(materials.join(" "), "cloth webbing rubber accent shell metal visor lamp");
  within(triangles.length, 6000, 10000, "the triangle count");
  within(file.length, 0, 620e3, "the file's size");
  for (const { influences } of vertices) {
    within(
      influences.reduce((sum, { weight }) => sum + weight, 0),
      0.9999,
      1.0001,
      "a vertex's weight",
    );
  }
});

test("it is 1.78 m tall, stands on y = 0, faces +Z and has human proportions", () => {
  const { min, max } = new Box3().setFromPoints(vertices.map(({ rest }) => rest));
  within(min.y, -0.001, 0.001, "the soles' height");
  within(max.y, 1.77, 1.79, "the height");
  assert.ok(atRest.left_toes.z > atRest.left_foot.z && atRest.left_hand.x > 0);
  // Drillis and Contini's segment lengths, as shares of the height.
  for (const [from, to, share] of [
    ["left_thigh", "left_shin", 0.245],
    ["left_shin", "left_foot", 0.246],
    ["left_upper_arm", "left_forearm", 0.186],
    ["left_forearm", "left_hand", 0.146],
    ["left_thigh", "left_upper_arm", 0.288],
  ]) {
    within(atRest[from].distanceTo(atRest[to]) / max.y, share - 0.025, share + 0.025, from);
  }
});

test("one closed surface runs from the neck to the fingers and toes", () => {
  const body = new Set([vertices.find((vertex) => moves(vertex, /left_toes/))]);
  for (const vertex of body) for (const other of vertex.next) body.add(other);
  const joints = new Set(
    [...body].flatMap(({ influences }) => influences.map(({ joint }) => joint)),
  );
  assert.equal(joints.size, bones.length);
  const open = [...body].filter((a) => a.next.some((b) => !b.next.includes(a)));
  assert.deepEqual(
    open.map(({ rest }) => rest.toArray()),
    [],
  );
});

test("loops close, and clips that follow one another meet", () => {
  const loops = animations.filter(({ userData }) => userData.loops).map(({ name }) => name);
  assert.equal(loops.join(" "), "walk wave idle sit run fall peer");
  const chains = [
    "sit take rise look idle wave",
    "look bolt run vault run leap fall land",
    "idle start run brake peer",
  ];
  for (const chain of [...loops.map((name) => `${name} ${name}`), ...chains]) {
    const order = chain.split(" ").map((name) => clips[name]);
    for (const [i, after] of order.slice(1).entries()) {
      const before = order[i];
      pose(before, before.duration);
      const { aside_m: aside, travel_m: ahead, turn_deg: turn } = before.userData;
      const toNext = new Matrix4()
        .makeRotationY((turn * Math.PI) / 180)
        .setPosition(aside, 0, ahead)
        .invert();
      const ends = vertices.map(({ now }) => now.clone().applyMatrix4(toNext));
      pose(after, 0);
      const gap = Math.max(...vertices.map(({ now }, k) => now.distanceTo(ends[k])));
      within(gap, 0, 0.002, `the jump from ${before.name} to ${after.name}`);
    }
  }
});

test("a planted foot slides less than 1 cm", (t) => {
  const soles = vertices.filter(({ rest }) => rest.y < 0.004);
  for (const clip of animations.filter(({ name }) => name !== "fall" && name !== "land")) {
    const { speed_m_s: speed } = clip.userData;
    const landed = new Map();
    const touched = new Set();
    let slide = 0;
    for (const time of times(clip, speed ? 2 : 1)) {
      pose(clip, speed ? time % clip.duration : time, soles);
      for (const vertex of soles) {
        const place = new Vector3(vertex.now.x, 0, vertex.now.z + speed * time);
        if (vertex.now.y > 0.005) landed.delete(vertex);
        else if (landed.has(vertex)) slide = Math.max(slide, place.distanceTo(landed.get(vertex)));
        else landed.set(vertex, place);
        if (landed.has(vertex)) touched.add(vertex);
      }
    }
    t.diagnostic(`${clip.name}: ${(1000 * slide).toFixed(1)} mm`);
    within(touched.size / soles.length, 0.45, 1, `the share of the soles that ${clip.name} plants`);
    within(slide, 0, 0.01, `the slide in ${clip.name}`);
  }
});

test("nothing goes through the floor or the furniture", () => {
  for (const clip of animations) {
    const floor = [
      [-9, -9, -9],
      [9, 0, 9],
    ];
    const solids = Object.entries({ floor, ...clip.userData.furniture_m }).map(
      ([name, corners]) => {
        const box = new Box3(...corners.map((corner) => new Vector3(...corner)));
        return { name, box: box.expandByScalar(name === "seat" ? -0.012 : -0.004) };
      },
    );
    for (const time of times(clip)) {
      pose(clip, time);
      for (const { name, box } of solids) {
        const sunk = vertices.some(({ now }) => box.containsPoint(now));
        assert.ok(!sunk, `${clip.name} is in the ${name} at ${time} s`);
      }
    }
  }
});

test("the vault crosses a full-sized desk on one hand, and the sitter rests on the seat", () => {
  const lowest = (chosen) => Math.min(...chosen.map(({ now }) => now.y));
  const [near, far] = clips.vault.userData.furniture_m.desk;
  assert.deepEqual([near[1], far[1], (far[2] - near[2]).toFixed(2)], [0, 0.74, "0.80"]);
  const hand = vertices.filter((vertex) => moves(vertex, /left_(hand|fingers)/));
  pose(clips.vault, 0.5);
  within(joint("hips").z, near[2], far[2], "the hips' place");
  within(lowest(hand), 0.735, 0.75, "the hand's height");
  pose(clips.sit, 0);
  const [, seat] = clips.sit.userData.furniture_m.seat;
  within(lowest(vertices.filter(({ now }) => now.z < seat[2])), 0.448, 0.465, "the seat's height");
});

test("hands, forearms and shins keep out of the rest of the body", () => {
  const crown = Object.assign(new Object3D(), { name: "crown" });
  scene.getObjectByName("head").add(crown.translateY(0.1));
  // Capsules that fit inside the suit.
  const solids = [
    ["hips", "chest", 0.095],
    ["chest", "neck", 0.1],
    ["head", "crown", 0.1],
    ...SIDES.flatMap((side) => [
      [`${side}_thigh`, `${side}_shin`, 0.06],
      [`${side}_shin`, `${side}_foot`, 0.045],
    ]),
  ];
  const limbs = SIDES.flatMap((side) => [
    { pattern: new RegExp(`${side}_(forearm|hand|fingers)`), own: [] },
    { pattern: new RegExp(`${side}_(shin|foot|toes)`), own: [`${side}_thigh`, `${side}_shin`] },
  ]).map(({ pattern, own }) => ({
    own,
    points: vertices.filter((v, i) => i % 6 === 0 && moves(v, pattern)),
  }));
  const chosen = limbs.flatMap(({ points }) => points);
  const nearest = new Vector3();
  for (const clip of animations) {
    for (const time of times(clip)) {
      pose(clip, time, chosen);
      for (const [from, to, radius] of solids) {
        const axis = new Line3(joint(from), joint(to));
        const inside = ({ now }) =>
          axis.closestPointToPoint(now, true, nearest).distanceTo(now) < radius;
        const hit = limbs.some(({ own, points }) => !own.includes(from) && points.some(inside));
        assert.ok(!hit, `a limb is in the ${from} in ${clip.name} at ${time} s`);
      }
    }
  }
});
