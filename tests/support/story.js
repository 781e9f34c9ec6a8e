// Measures a film from what `tellurion state` says. three.js reads the skin and the set.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { Matrix4, Vector3 } from "three";
import { DEGREE, flags, PROGRAM, parseState, scratch } from "./pictures.js";
import { crossed, readModel, readSolids } from "./solids.js";

export const FILM = JSON.parse(readFileSync("assets/film.json", "utf8"));
const TOUCHES = 0.005; // a sole that is lower is planted
const GIVE = 0.02; // of a suit against a seat or a desk

export const solids = (await readSolids("assets/office.glb")).filter(
  ({ name }) => name !== "stick",
);
const meshes = (await readModel("assets/figure.glb")).scene.getObjectsByProperty(
  "isSkinnedMesh",
  true,
);
const { bones, boneInverses } = meshes[0].skeleton;

// Each has its joints, the strongest first.
const skin = meshes.flatMap(({ geometry: { attributes } }) =>
  Array.from({ length: attributes.position.count }, (_, i) => ({
    rest: new Vector3().fromBufferAttribute(attributes.position, i),
    pulls: [0, 1, 2, 3]
      .map((k) => [
        attributes.skinIndex.getComponent(i, k),
        attributes.skinWeight.getComponent(i, k),
      ])
      .sort((a, b) => b[1] - a[1]),
  })),
);
const soles = skin.filter(({ rest }) => rest.y < 0.004);
const outline = skin.filter((_, i) => i % 40 === 0);

export const placeOf = (node) => new Vector3().fromArray(node.world, 12);

export async function* states(params) {
  const child = spawn(PROGRAM, ["state", "film", ...flags(params)], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  const closed = once(child, "close");
  for await (const line of createInterface({ input: child.stdout })) yield parseState(line);
  assert.deepEqual(await closed, [0, null]);
}

// The parameters that play a film with no slow motion, so that its time is the world's.
export function inWorldTime(film) {
  const src = join(scratch, "story.json");
  writeFileSync(
    src,
    JSON.stringify({
      ...film,
      path: [
        [0, 0, 1, 0, 5, 0, 0, 1],
        [60, 0, 1, 0, 5, 0, 0, 1],
      ],
    }),
  );
  return { src };
}

function posed(vertices, joints) {
  const matrices = joints.map(({ world }, i) =>
    new Matrix4().fromArray(world).multiply(boneInverses[i]),
  );
  return vertices.map(({ rest, pulls }) =>
    pulls.reduce(
      (sum, [joint, weight]) =>
        sum.addScaledVector(rest.clone().applyMatrix4(matrices[joint]), weight),
      new Vector3(),
    ),
  );
}

// A measure is a function of each moment in turn, which gives the size of a fault.
function slide() {
  const landed = new Map();
  return ({ feet }) => {
    const slides = feet.map((place, i) => {
      if (Math.abs(place.y) > TOUCHES || place.z > 0) landed.delete(i);
      else if (!landed.has(i)) landed.set(i, place);
      return landed.get(i)?.distanceTo(place) ?? 0;
    });
    return Math.max(...slides);
  };
}

const sinking =
  () =>
  ({ feet }) =>
    Math.max(0, ...feet.map(({ y, z }) => (z < 0 ? -y : 0)));

// How far a joint is from where its velocity would have taken it. The ground stops a fall at once.
function jump(groundLevel) {
  const past = [];
  return ({ places }) => {
    const [earlier, last] = past.slice(-2);
    past.push(places);
    if (!last || places[0].y < groundLevel / 2) return 0;
    return Math.max(
      ...places.map((now, i) => now.clone().add(earlier[i]).addScaledVector(last[i], -2).length()),
    );
  };
}

// 1 if a solid comes between a bone and its skin, or between two joints.
const clash =
  () =>
  ({ nodes, joints, places }) => {
    const spokes = posed(outline, joints).map((tip, i) => {
      const hub = places[outline[i].pulls[0][0]];
      return [hub, tip.lerp(hub, Math.min(GIVE / tip.distanceTo(hub), 0.9))];
    });
    const limbs = bones
      .slice(1)
      .map(({ parent }, i) => [places[bones.indexOf(parent)], places[i + 1]]);
    return crossed(solids, nodes, [...spokes, ...limbs]) ? 1 : 0;
  };

// The worst of each measure, with when and whose it is; and how many moments had a planted foot.
export async function measureActing(film, span) {
  const kinds = Object.entries({ slide, sinking, jump, clash });
  const worst = Object.fromEntries(kinds.map(([kind]) => [kind, { size: 0, where: "nowhere" }]));
  const actors = film.actors.map(({ name }) => ({
    name,
    measures: kinds.map(([kind, make]) => [kind, make(film.ground.level)]),
  }));
  let planted = 0;
  for await (const { time, nodes } of states({ ...inWorldTime(film), ...span })) {
    for (const { name, measures } of actors) {
      const joints = bones.map((bone) => nodes[`${name}/${bone.name}`]);
      const moment = { nodes, joints, places: joints.map(placeOf), feet: posed(soles, joints) };
      planted += moment.feet.some(({ y }) => Math.abs(y) <= TOUCHES);
      for (const [kind, measure] of measures) {
        const size = measure(moment);
        assert.ok(Number.isFinite(size), `${kind} of ${name} at ${time} s is ${size}`);
        if (size > worst[kind].size)
          worst[kind] = { size, where: `${name} at ${time.toFixed(3)} s` };
      }
    }
  }
  return { ...worst, planted };
}

export function assertBelow(t, { size, where }, limit, what) {
  t.diagnostic(`${what}: ${size.toFixed(4)}, ${where}`);
  assert.ok(size < limit, `${what} is ${size}: ${where}`);
}

export function eyeOf({ camera_target: target, camera_distance: distance, ...readouts }) {
  const [yaw, pitch] = [readouts.camera_yaw_deg * DEGREE, readouts.camera_pitch_deg * DEGREE];
  return new Vector3()
    .setFromSphericalCoords(distance, Math.PI / 2 - pitch, yaw)
    .add(new Vector3(...target));
}

// The times of the cuts: pairs of keys that are about a millisecond apart.
export function cutsOf(pathText) {
  const times = pathText.match(/^ *\d\S*/gm).map(Number);
  return times.filter((time, i) => i > 0 && time - times[i - 1] < 0.0015);
}
