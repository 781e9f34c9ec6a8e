// Measures a film from the output of `tellurion state`. three.js reads the actor's mesh and the
// set.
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
const TOUCHES = 0.005; // A sole that is lower than this, in metres, is planted on the floor.
const GIVE = 0.02; // A suit may sink this far, in metres, into a seat or a desk.

export const solids = (await readSolids("assets/office.glb")).filter(
  ({ name }) => name !== "stick",
);
const meshes = (await readModel("assets/figure.glb")).scene.getObjectsByProperty(
  "isSkinnedMesh",
  true,
);
const { bones, boneInverses } = meshes[0].skeleton;

// Each vertex has its rest position, and its joints and weights with the largest weight first.
const skin = meshes.flatMap(({ geometry: { attributes } }) =>
  Array.from({ length: attributes.position.count }, (_, i) => ({
    rest: new Vector3().fromBufferAttribute(attributes.position, i),
    influences: [0, 1, 2, 3]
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

// Returns parameters that play a film without slow motion, so that film time equals world time.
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
  return vertices.map(({ rest, influences }) =>
    influences.reduce(
      (sum, [joint, weight]) =>
        sum.addScaledVector(rest.clone().applyMatrix4(matrices[joint]), weight),
      new Vector3(),
    ),
  );
}

// Each function below creates a measure. A measure is called with each moment in turn, and returns
// the size of a fault. This one measures how far a planted foot slides.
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

// Measures how far a joint is from where its velocity would have taken it. A landing is left out,
// because the ground stops a fall at once.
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

// Gives 1 if a part of the set lies between a bone and its skin, or between two joints.
const clash =
  () =>
  ({ nodes, joints, places }) => {
    const spokes = posed(outline, joints).map((tip, i) => {
      const hub = places[outline[i].influences[0][0]];
      return [hub, tip.lerp(hub, Math.min(GIVE / tip.distanceTo(hub), 0.9))];
    });
    const limbs = bones
      .slice(1)
      .map(({ parent }, i) => [places[bones.indexOf(parent)], places[i + 1]]);
    return crossed(solids, nodes, [...spokes, ...limbs]) ? 1 : 0;
  };

// Returns the worst value of each measure, with its actor and time. `planted` counts the moments at
// which a foot was on the floor.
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

// Returns the times of the cuts. A cut is a pair of keys about a millisecond apart.
export function cutsOf(pathText) {
  const times = pathText.match(/^ *\d\S*/gm).map(Number);
  return times.filter((time, i) => i > 0 && time - times[i - 1] < 0.0015);
}
