// Checks the acting and the camera of the film that ships. The slow tests go through the whole film
// in fine steps, and check that each measure catches a film that was spoilt on purpose.
import assert from "node:assert/strict";
import { readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Matrix4, Vector3 } from "three";
import { scratch } from "../support/pictures.js";
import { slow } from "../support/slow.js";
import { crossed, readModel } from "../support/solids.js";
import {
  assertBelow,
  cutsOf,
  eyeOf,
  FILM,
  measureActing,
  placeOf,
  solids,
  states,
} from "../support/story.js";

const FINGER = 0.1; // a finger's length in metres
// half the picture's shorter side, at a distance of 1 m
const HALF_FRAME = Math.tan(Math.PI / 9);

const cuts = cutsOf(readFileSync("assets/film-path.txt", "utf8"));
const [thief, ...pursuers] = FILM.actors.map(({ name }) => name);
const frames = [];
for await (const state of states({ time: 0, until: 31, step: 0.5 })) frames.push(state);
const inWorld = (seconds) =>
  frames.find(({ readouts }) => readouts.world_time_s >= seconds) ??
  assert.fail(`the world's time never reaches ${seconds} s`);
const hips = (frame, actor) => placeOf(frame.nodes[`${actor}/hips`]);

test("the set keeps to its budget", async () => {
  const meshes = (await readModel("assets/office.glb")).scene.getObjectsByProperty("isMesh", true);
  assert.ok(meshes.length > 0 && meshes.length <= 25);
  assert.ok(meshes.reduce((sum, { geometry }) => sum + geometry.index.count / 3, 0) <= 80e3);
});

test("the film's files leave 0.8 of its 4 MB for code, on a server that compresses nothing", () => {
  const files = ["film.json", "film-path.txt", "office.glb", "figure.glb"];
  const bytes = files.reduce((sum, name) => sum + statSync(`assets/${name}`).size, 0);
  assert.ok(bytes <= 3.2e6, `${bytes} bytes`);
});

test("it lasts about 30 s, in at least five shots that are cut between frames", async () => {
  assert.ok(Math.abs(frames[0].readouts.duration_s - 30) <= 2);
  assert.ok(cuts.length >= 4);
  for (const cut of cuts) {
    for (const rate of [24, 25, 30, 60]) {
      assert.equal(Math.ceil((cut - 0.0015) * rate), Math.ceil((cut + 0.0005) * rate), `${cut} s`);
    }
  }
  for (const cut of cuts.slice(0, 4)) {
    const eyes = [];
    for await (const { readouts } of states({
      time: cut - 0.002,
      until: cut + 0.002,
      step: 0.003,
    })) {
      eyes.push(eyeOf(readouts));
    }
    assert.ok(eyes[0].distanceTo(eyes[1]) > 0.5, `the eye stays at ${cut} s`);
  }
});

test("the thief lifts the stick from the desk", () => {
  const held = inWorld(FILM.props[0].from + 0.2).nodes;
  assert.ok(placeOf(held.stick).y > placeOf(frames[0].nodes.stick).y + 0.05);
  const fromKnuckles = placeOf(held.stick).distanceTo(placeOf(held[`${thief}/right_fingers`]));
  assert.ok(fromKnuckles < FINGER, `${fromKnuckles} m`);
});

test("three or more pursuers, of 15 joints or more, follow the thief to the window", () => {
  assert.ok(pursuers.length >= 3);
  for (const actor of [thief, ...pursuers]) {
    assert.ok(
      Object.keys(frames[0].nodes).filter((name) => name.startsWith(`${actor}/`)).length >= 15,
    );
  }
  const [atBreak, last] = [inWorld(FILM.glass.breaks), frames.at(-1)];
  assert.ok(Math.abs(hips(atBreak, thief).z) < 1.5);
  assert.ok(hips(last, thief).z > 2 && hips(last, thief).y < 0);
  for (const actor of pursuers) {
    assert.ok(hips(frames[0], actor).z < hips(frames[0], thief).z - 5);
    assert.ok(hips(last, actor).z > -2 && hips(last, actor).z < 0, actor);
  }
});

test("the fall is ever slower, while the camera keeps moving", () => {
  const fall = frames.slice(frames.indexOf(inWorld(FILM.glass.breaks))).map((f) => f.readouts);
  for (const [i, now] of fall.slice(1).entries()) {
    assert.ok(now.time_scale < fall[i].time_scale);
    assert.ok(eyeOf(now).distanceTo(eyeOf(fall[i])) > 0.1);
  }
  assert.ok(fall.at(-1).time_scale <= 0.02 && fall.at(-1).shard_count >= 300);
});

test("from the break on, the thief is in the middle of any picture, and nothing hides it", () => {
  for (const frame of frames.slice(frames.indexOf(inWorld(FILM.glass.breaks)))) {
    const { time, nodes, readouts } = frame;
    const toCamera = new Matrix4().fromArray(nodes.camera.world).invert();
    const { x, y, z } = hips(frame, thief).applyMatrix4(toCamera);
    assert.ok(Math.max(Math.abs(x), Math.abs(y)) < -z * HALF_FRAME * 0.4, `${time} s`);
    const sight = [eyeOf(readouts), hips(frame, thief)];
    assert.equal(crossed(solids, nodes, [sight]), undefined, `${time} s`);
  }
});

test("the last shot is close to the thief, who has shards on every side", () => {
  const lastShot = frames.filter(({ time }) => time > cuts.at(-1));
  assert.ok(lastShot.length > 0);
  for (const frame of lastShot) {
    const middle = hips(frame, thief);
    assert.ok(eyeOf(frame.readouts).distanceTo(middle) < 4.5);
    const near = Object.entries(frame.nodes)
      .filter(([name]) => name.startsWith("glass/"))
      .map(([, node]) => placeOf(node).sub(middle))
      .filter((offset) => offset.length() < 2);
    for (const axis of ["x", "y", "z"]) {
      const beyond = near.filter((offset) => offset[axis] > 0).length;
      assert.ok(Math.min(beyond, near.length - beyond) >= 30, `${axis} at ${frame.time} s`);
    }
  }
});

test("in the chase, feet grip the floor and limbs keep out of the set", slow, async (t) => {
  const worst = await measureActing(FILM, { time: 10.4, until: 19.6, step: 1 / 25 });
  assert.ok(worst.planted > 300);
  assertBelow(t, worst.slide, 0.03, "a planted foot's slide");
  assertBelow(t, worst.sinking, 0.005, "a sole's depth in the floor");
  assertBelow(t, worst.clash, 1, "a limb in the set");
});

const STEP = 1 / 120;
const LIMITS = { slide: 0.03, sinking: 0.005, jump: 0.04, clash: 1 };
const CLEARANCE = 0.15;
const ACTORS = FILM.actors.map(({ name }) => name);

test("no foot slides or sinks, no joint jumps and no limb enters the set", slow, async (t) => {
  const worst = await measureActing(FILM, { time: 0, until: 25, step: STEP });
  assert.ok(worst.planted > 8000);
  for (const [kind, limit] of Object.entries(LIMITS)) assertBelow(t, worst[kind], limit, kind);
});

const firstRun = (thief) => thief.acts.find(({ clip }) => clip === "run");
const SPOILERS = {
  slide: (thief) => Object.assign(firstRun(thief), { speed: 4.3 }),
  sinking: (thief) => thief.at.splice(1, 1, -0.01),
  jump: (thief) => Object.assign(firstRun(thief), { for: 0.63 }),
  clash: (thief) => thief.at.splice(2, 1, thief.at[2] + 0.8),
};
for (const [kind, spoil] of Object.entries(SPOILERS)) {
  test(`the measure of ${kind} catches a spoilt film`, slow, async () => {
    const film = structuredClone({ ...FILM, actors: FILM.actors.slice(0, 1) });
    spoil(film.actors[0]);
    const worst = await measureActing(film, { time: 12, until: 14, step: STEP });
    assert.ok(worst[kind].size >= LIMITS[kind], `only ${worst[kind].size}`);
  });
}

// Returns the times at which the eye passes through the set, or comes close to the set or to an
// actor.
async function bumpsOf(path) {
  const cuts = cutsOf(readFileSync(path, "utf8"));
  const arms = [0, 1, 2].map((axis) => new Vector3().setComponent(axis, CLEARANCE));
  const bumps = [];
  let last = null;
  for await (const { time, nodes, readouts } of states({
    path,
    time: 0,
    until: 31,
    step: 1 / 60,
  })) {
    const eye = eyeOf(readouts);
    const segments = arms.map((arm) => [eye.clone().sub(arm), eye.clone().add(arm)]);
    if (last && !cuts.some((cut) => last.time < cut && cut <= time)) segments.push([last.eye, eye]);
    const joints = Object.entries(nodes).filter(([name]) => ACTORS.includes(name.split("/")[0]));
    const isCrowded = joints.some(([, node]) => placeOf(node).distanceTo(eye) < 2 * CLEARANCE);
    if (isCrowded || crossed(solids, nodes, segments)) bumps.push(time);
    last = { time, eye };
  }
  return bumps;
}

test("the eye keeps clear of the set and the actors", slow, async () => {
  assert.deepEqual(await bumpsOf("assets/film-path.txt"), []);
  const throughRoof = join(scratch, "roof.txt");
  writeFileSync(throughRoof, "0 0 2 -10 1 0 0 1\n2 0 9 -10 1 0 0 1\n");
  assert.notDeepEqual(await bumpsOf(throughRoof), []);
});
