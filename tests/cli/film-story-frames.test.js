// The whole of the film that ships, in fine steps; and spoilt copies, which each measure must catch.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Vector3 } from "three";
import { scratch } from "../support/pictures.js";
import { slowTest as test } from "../support/slow.js";
import { crossed } from "../support/solids.js";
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

const STEP = 1 / 120;
const LIMITS = { slide: 0.03, sinking: 0.005, jump: 0.04, clash: 1 };
const CLEARANCE = 0.15;
const ACTORS = FILM.actors.map(({ name }) => name);

test("no foot slides or sinks, no joint jumps and no limb enters the set", async (t) => {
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
  test(`the measure of ${kind} catches a spoilt film`, async () => {
    const film = structuredClone({ ...FILM, actors: FILM.actors.slice(0, 1) });
    spoil(film.actors[0]);
    const worst = await measureActing(film, { time: 12, until: 14, step: STEP });
    assert.ok(worst[kind].size >= LIMITS[kind], `only ${worst[kind].size}`);
  });
}

// The times at which the eye passes through the set, or comes close to it or to an actor.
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

test("the eye keeps clear of the set and the actors", async () => {
  assert.deepEqual(await bumpsOf("assets/film-path.txt"), []);
  const throughRoof = join(scratch, "roof.txt");
  writeFileSync(throughRoof, "0 0 2 -10 1 0 0 1\n2 0 9 -10 1 0 0 1\n");
  assert.notDeepEqual(await bumpsOf(throughRoof), []);
});
