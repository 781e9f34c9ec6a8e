// Tests the manual's tiny film, and a real camera path, in the native program.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { save } from "../support/pbr.js";
import { flags, parseState, tellurion } from "../support/pictures.js";
import { DATA, NEEDS_DATA } from "../support/terrain.js";

const FLIGHT = `${DATA}/../camera/flight.txt`;
const src = save(
  "tiny.json",
  /```json\n(.*?)```/s.exec(readFileSync("docs/film-files.md", "utf8"))[1],
);

function states(params) {
  const { stdout, stderr } = tellurion("state", "film", ...flags({ src, ...params }));
  assert.equal(stderr, "");
  return stdout.trim().split("\n").map(parseState);
}

const placeOf = (state, node) => state.nodes[node].world.slice(12, 15);

test("in the tiny film a runner meets the pane as it breaks, and lands beyond it", () => {
  const path = save("steady.txt", "0 0 1 0 5 0 0 1");
  const { breaks } = JSON.parse(readFileSync(src, "utf8")).glass;
  const [blow] = states({ path, time: breaks });
  const joints = Object.keys(blow.nodes).filter((name) => name.startsWith("runner/"));
  assert.ok(Math.abs(Math.max(...joints.map((name) => placeOf(blow, name)[2]))) < 0.25);
  const [end] = states({ path, time: 5 });
  assert.equal(end.readouts.shard_count, 400);
  const [, height, beyond] = placeOf(end, "runner/hips");
  assert.ok(beyond > 1 && height > 0.1 && height < 0.4, `${beyond}, ${height}`);
  for (let i = 1; i <= 400; i++) assert.ok(placeOf(end, `glass/${i}`)[1] > -0.001);
});

test("the camera of a real path is at its keys, and holds after the last", NEEDS_DATA, () => {
  const keys = readFileSync(FLIGHT, "utf8")
    .trim()
    .split("\n")
    .map((line) => line.split(" ").map(Number));
  for (const [time, key] of [
    [keys[4][0], keys[4]],
    [99, keys.at(-1)],
  ]) {
    const [{ readouts }] = states({ path: FLIGHT, time });
    const found = [
      ...readouts.camera_target,
      readouts.camera_distance,
      (readouts.camera_yaw_deg * Math.PI) / 180,
      (-readouts.camera_pitch_deg * Math.PI) / 180,
      readouts.time_scale,
    ];
    for (const [i, number] of found.entries()) assert.ok(Math.abs(number - key[i + 1]) < 1e-9);
    assert.equal(readouts.duration_s, keys.at(-1)[0]);
  }
});

test("a bad path is a bad file, and its line is named", () => {
  const path = save("bad.txt", "0 0 1 0 5 0 0 1\r\n\r\n0 0 1 0 6 0 0 1\r\n");
  const { status, stderr } = tellurion("state", "film", "--src", src, "--path", path);
  assert.equal(status, 1);
  assert.match(stderr, /path: ".*bad.txt": line 3: the time 0 repeats that of line 1/);
});
