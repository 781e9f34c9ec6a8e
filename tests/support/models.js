// Helpers for the model tests. They run our reader through model_driver.c, and use three.js as the
// independent reader. Real models are outside the repository, in TELLURION_DATA.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { AnimationMixer, Box3, Texture, Vector3 } from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";

export const DATA = `${process.env.TELLURION_DATA ?? "../shared/data"}/models`;
export const NEEDS_DATA = { skip: !existsSync(DATA) && !process.env.CI && `${DATA} is absent` };
const DRIVER = process.env.MODEL_DRIVER ?? "build/native/model_driver";

function drive(path, poses) {
  const result = spawnSync(DRIVER, [path, ...poses.map(String)], { maxBuffer: 2 ** 30 });
  assert.ifError(result.error);
  return result;
}

// A pose is [clip, seconds], or [clip, seconds, other clip, seconds, share].
export function readModel(path, poses = []) {
  const { status, stdout, stderr } = drive(path, poses);
  assert.equal(status, 0, `${path}: ${stderr}`);
  const end = stdout.indexOf("\n");
  const numbers = new Float64Array(new Uint8Array(stdout.subarray(end + 1)).buffer);
  return JSON.parse(stdout.subarray(0, end), (_, value) =>
    value?.count === undefined ? value : numbers.subarray(value.at, value.at + value.count),
  );
}

export function refusal(path) {
  const { status, stdout, stderr } = drive(path, []);
  assert.deepEqual([status, stdout.length], [1, 0], `${path}: ${stderr}`);
  return String(stderr);
}

globalThis.ProgressEvent ??= class extends Event {}; // The loaders of three.js need this class.

export function loadInThree(path) {
  const loader = new GLTFLoader();
  loader.register(() => ({ name: "blank_pictures", loadTexture: async () => new Texture() }));
  const bytes = readFileSync(path);
  if (path.endsWith(".glb")) return loader.parseAsync(new Uint8Array(bytes).buffer, "");
  const json = JSON.parse(bytes);
  for (const buffer of json.buffers.filter(({ uri }) => !uri.startsWith("data:"))) {
    const data = readFileSync(join(dirname(path), decodeURIComponent(buffer.uri)));
    buffer.uri = `data:application/octet-stream;base64,${data.toString("base64")}`;
  }
  return loader.parseAsync(JSON.stringify(json), "");
}

export function meshesOf(root) {
  const meshes = [];
  root.traverse((object) => object.isMesh && meshes.push(object));
  return meshes;
}

export function verticesOf(mesh) {
  const vertices = new Float64Array(3 * mesh.geometry.attributes.position.count);
  const point = new Vector3();
  for (let i = 0; i < vertices.length; i += 3) {
    const world = mesh.getVertexPosition(i / 3, point).applyMatrix4(mesh.matrixWorld);
    world.toArray(vertices, i);
  }
  return vertices;
}

function poseInThree({ scene, animations }, [clip, seconds, other, otherSeconds, share = 0]) {
  const mixer = new AnimationMixer(scene);
  const play = (index, time, weight) => {
    const action = mixer.clipAction(animations[index]).setEffectiveWeight(weight).play();
    action.time = time % animations[index].duration || 0;
  };
  if (clip >= 0) play(clip, seconds, 1 - share);
  if (share > 0) play(other, otherSeconds, share);
  mixer.update(0);
  scene.updateMatrixWorld(true);
  const parts = meshesOf(scene).map(verticesOf);
  mixer.stopAllAction();
  return parts;
}

// Returns the largest difference of a coordinate between two meshes. A triangle may start at any of
// its corners.
export function gapBetween(ours, ourIndices, theirs, theirIndices) {
  assert.equal(ourIndices.length, theirIndices?.length ?? theirs.length / 3);
  let worst = 0;
  for (let first = 0; first < ourIndices.length; first += 3) {
    let best = Infinity;
    for (let shift = 0; shift < 3 && !(best <= worst); shift++) {
      let gap = 0;
      for (let i = 0; i < 3; i++) {
        const corner = first + ((i + shift) % 3);
        const [a, b] = [3 * ourIndices[first + i], 3 * (theirIndices?.[corner] ?? corner)];
        for (let k = 0; k < 3; k++) gap = Math.max(gap, Math.abs(ours[a + k] - theirs[b + k]));
      }
      best = Math.min(best, gap);
    }
    worst = Math.max(worst, best);
  }
  return worst;
}

// Compares every corner of every triangle, and the bounds, with three.js, to 1e-4 of the model's
// size. Each clip is posed at the given fractions of its length, and cross-faded into the next
// clip. Returns the worst error.
export async function assertPosedAsThree(path, shares = [0, 0.37, 0.999, 2.71]) {
  const gltf = await loadInThree(path);
  const lengths = gltf.animations.map((clip) => clip.duration);
  const poses = [[-1, 0]];
  for (const [i, length] of lengths.entries()) {
    poses.push(...shares.map((share) => [i, share * length]));
    if (i > 0) poses.push([i - 1, 0.2 * lengths[i - 1], i, 0.6 * length, 0.3]);
  }
  const model = readModel(path, poses);
  const durations = model.clips.map((clip) => clip.duration_s);
  assert.deepEqual(durations, lengths);
  const indices = meshesOf(gltf.scene).map((mesh) => mesh.geometry.index?.array);
  assert.equal(model.parts.length, indices.length);
  const corners = model.parts.reduce((sum, part) => sum + part.indices.length, 0);
  assert.equal(model.triangle_count, corners / 3);

  let worst = 0;
  for (const [i, pose] of poses.entries()) {
    const { parts, bounds } = model.poses[i];
    const expected = poseInThree(gltf, pose);
    const box = new Box3();
    for (const vertices of expected) box.union(new Box3().setFromArray(vertices));
    const gaps = [
      ...parts.map((ours, k) => gapBetween(ours, model.parts[k].indices, expected[k], indices[k])),
      ...[...box.min, ...box.max].map((side, k) => Math.abs(side - bounds[k])),
    ];
    const error = Math.max(...gaps) / Math.max(...box.getSize(new Vector3()));
    assert.ok(error <= 1e-4, `${path}, pose ${pose}: off by ${error} of its size`);
    worst = Math.max(worst, error);
  }
  return worst;
}

export function assertNear(actual, expected, tolerance, what) {
  const [ours, theirs] = [actual, expected].map((x) => (x.length === undefined ? [x] : [...x]));
  const near = ours.every((x, i) => x !== null && Math.abs(x - theirs[i]) <= tolerance);
  assert.ok(near && ours.length === theirs.length, `${what}: ${ours}, expected ${theirs}`);
}
