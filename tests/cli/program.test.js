// Tests the native program's commands, output and exit codes.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import {
  brightness,
  colourAt,
  makePng,
  nativePicture,
  nativeState,
  PROGRAM,
  scratch,
  tellurion,
} from "../support/pictures.js";

test("state prints the state of now by default", () => {
  const { scene, time, params, nodes, readouts } = nativeState({});
  assert.deepEqual(
    [scene, params.time, nodes.cube.parent, readouts.sunrise_unix],
    ["earth", "now", null, null],
  );
  assert.ok(Math.abs(time - Date.now() / 1000) < 30);
});

test("state steps through time as JSON lines or CSV, with the last time included", () => {
  const words = [
    "state",
    "earth",
    "--model=textbook",
    "--time",
    "0",
    "--until",
    "1970-01-01 12:00",
    "--step",
    "21600",
  ];
  const lines = tellurion(...words)
    .stdout.trim()
    .split("\n")
    .map(JSON.parse);
  assert.deepEqual(
    lines.map(({ readouts }) => readouts.subsolar_lon_deg),
    [180, 90, 0],
  );

  const [header, ...rows] = tellurion(...words, "--format", "csv")
    .stdout.trim()
    .split("\n")
    .map((line) => line.split(","));
  const column = (name) => rows.map((row) => row[header.indexOf(name)]);
  assert.deepEqual(column("time"), ["0", "21600", "43200"]);
  assert.deepEqual(column("sunrise_unix"), ["", "", ""]);
  assert.deepEqual(
    column("subsolar_lat_deg").map(Number),
    lines.map(({ readouts }) => readouts.subsolar_lat_deg),
  );

  const count = (...more) =>
    tellurion("state", "earth", ...more)
      .stdout.trim()
      .split("\n").length;
  assert.equal(count("--time", "1782043200.1", "--until", "1782043200.4", "--step", "0.1"), 4);
  assert.equal(count("--time", "10", "--until", "-10", "--step", "-5"), 5);
});

test("params lists each parameter with its range and default", () => {
  assert.match(
    tellurion("params", "earth").stdout,
    /--cube-altitude .*default 400\)\n.*\n +0 to 400000 km/,
  );
  const { params } = JSON.parse(tellurion("params", "earth", "--format", "json").stdout);
  assert.deepEqual(
    params.map(({ name }) => name),
    Object.keys(nativeState({}).params),
  );
});

test("a bad call exits with 2, and says on stderr what to write", () => {
  const cases = [
    ["stat earth", /"stat" is not a command. Did you mean "state"/],
    ["state", /name a scene/],
    ["state erth", /Did you mean "earth"/],
    ["state earth --tme 0", /"tme".*Did you mean --time/],
    ["state earth --untill 0", /Did you mean --until/],
    ["state earth --time", /--time needs a value/],
    ["state earth --time 2026-02-30", /time: .*28 days/],
    ["state earth --time 2026-06-21 12:00", /"12:00" was not expected.*quotes/],
    ["state earth --until 5", /add --step/],
    ["state earth --time 0 --until 5 --step 0", /step: it cannot be 0/],
    ["state earth --time 9 --until 5 --step 1", /before the time.*--step -1/],
    ["state earth --time 0 --until 2400-01-01 --step 1", /over 100000000 lines/],
    ["state earth --format jsno", /format: .*"json"/],
    ["render earth", /needs --out/],
    ["render earth --out a.gif", /does not end in .png or .jpg/],
    ["render earth --out a.png --size 0x5", /size: "0x5"/],
  ];
  for (const [line, message] of cases) {
    const { status, stdout, stderr } = tellurion(...line.split(" "));
    assert.deepEqual([status, stdout], [2, ""], line);
    assert.match(stderr, message);
  }
  assert.equal(tellurion("--help").status, 0);
});

test("a bad file exits with 1, names the file, and leaves an earlier picture alone", () => {
  const [out, logo] = [join(scratch, "kept.png"), join(scratch, "logo.svg")];
  writeFileSync(out, "earlier");
  writeFileSync(logo, "<svg/>");
  for (const [file, cause] of [
    [logo, /SVG/],
    [`${logo}.missing`, /No such file/],
    [scratch, /directory/],
  ]) {
    const { status, stderr } = tellurion("render", "earth", "--out", out, "--cube-texture", file);
    assert.equal(status, 1);
    assert.ok(stderr.includes(`cube-texture: "${file}"`), stderr);
    assert.match(stderr, cause);
  }
  assert.equal(readFileSync(out, "utf8"), "earlier");
  const nowhere = join(scratch, "no", "where.png");
  assert.equal(tellurion("render", "earth", "--size", "8x8", "--out", nowhere).status, 1);
  assert.ok(!existsSync(nowhere));
});

test("render draws the size asked for, with the Sun on the left from yaw 90", () => {
  const picture = nativePicture({ time: "2026-03-20T15:00Z", camera: "90,0,4" }, "301x200");
  assert.deepEqual([picture.width, picture.height], [301, 200]);
  assert.ok(brightness(picture, [105, 70], 3) > 90 && brightness(picture, [195, 130], 3) < 30);
});

test("render puts a course's logo on the cube", () => {
  const logo = join(scratch, "red.png");
  writeFileSync(
    logo,
    makePng(2050, 2050, () => [200, 0, 0, 255]),
  );
  const view = { time: 0, inclination: 0, camera: "0,0,3", "cube-scale": 60, "cube-texture": logo };
  assert.deepEqual(colourAt(nativePicture(view, "100x100"), [50, 42]), [200, 0, 0]);
});

test("view opens a window that takes keys", () => {
  const script = `
    ${PROGRAM} view --time 2026-06-21T12:00Z --speed 0 --size 200x150 2>/dev/null &
    window=$(xdotool search --sync --name '2026-06-21 12:00:00 UTC, paused')
    xdotool windowfocus --sync $window key f period
    xdotool search --sync --name '2026-06-21 12:01:00 UTC' getwindowname
    xdotool key Escape
    wait $!`;
  const title = execFileSync("xvfb-run", ["-a", "timeout", "60", "sh", "-ec", script], {
    encoding: "utf8",
  });
  assert.equal(title, "Tellurion: earth, 2026-06-21 12:01:00 UTC, paused\n");

  const noDisplay = { env: { PATH: process.env.PATH }, stdio: "pipe" };
  assert.throws(() => execFileSync(PROGRAM, ["view"], noDisplay), /no window.*use render/);
});
