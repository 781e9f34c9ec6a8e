// Tests the state of scene `earth` with a satellite catalogue, from core.js and from the command
// line.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { builtCore } from "../../tools/scenes.js";
import { isNear, nativeState } from "../support/pictures.js";
import { DECAYING, reference, run, SAMPLE } from "../support/satellites.js";

const core = await builtCore();
const files = { sample: readFileSync(SAMPLE) };

test("the card agrees with Skyfield, and its eclipses with ERFA's Sun", () => {
  // SGP4 removes the effect of J2 from the mean motion before it computes apogee and perigee.
  // Catalogues do not, and we follow them.
  const tolerances = { apogee_km: 7, perigee_km: 7, azimuth_deg: 1e-4 };
  const times = Array.from({ length: 40 }, (_, i) => 1645552800 + 997 * i);
  const lights = new Set();
  for (const satellite of [25544, 11]) {
    for (const [i, expected] of reference(
      "card",
      SAMPLE,
      satellite,
      -33.9,
      151.2,
      ...times,
    ).entries()) {
      const params = { src: "sample", satellite, observer: [-33.9, 151.2], time: times[i] };
      const { readouts } = core.state("earth", params, files);
      const { shadow_depth_km: depth, ...figures } = expected;
      for (const [name, value] of Object.entries(figures)) {
        const ours = readouts[`satellite_${name}`];
        const tolerance = tolerances[name] ?? (name.endsWith("_km") ? 1e-3 : 1e-5);
        assert.ok(isNear(ours, value, tolerance), `${name}: ${ours} is not ${value}`);
      }
      if (Math.abs(depth) < 40) continue; // the penumbra
      assert.equal(readouts.satellite_sunlit_fraction, depth > 0 ? 0 : 1);
      lights.add(depth > 0);
    }
  }
  assert.equal(lights.size, 2);
});

test("the program and the core module give the same state", () => {
  const params = { src: "sample", satellite: "hst", orbit: "molniya", observer: "10,20", speed: 0 };
  const [native, web] = [nativeState(params), core.state("earth", params, files)];
  assert.deepEqual(native.params, web.params);
  assert.equal(web.time, Date.parse("2022-02-22T18:00Z") / 1000);
  assert.equal(web.readouts.catalogue_count, 3343);
  assert.equal(web.readouts.catalogue_warning_count, 0);
  const numbers = ({ readouts, nodes }) => [...Object.values(readouts), ...nodes.satellite.world];
  for (const [i, value] of numbers(web).entries()) {
    assert.ok(isNear(value, numbers(native)[i], 1e-9), `number ${i}`);
  }
});

test("a decayed satellite keeps its orbit's figures, and has no place", () => {
  const params = { src: "z", satellite: 4861, time: "2026-12-27" };
  const { readouts } = core.state("earth", params, { z: DECAYING });
  assert.equal(readouts.satellite_altitude_km, null);
  assert.equal(readouts.catalogue_shown_count, 0);
  assert.ok(Math.abs(readouts.satellite_period_min - 1440 / 15.24918208) < 1e-9);
});

test("a missing file, a bad one and an unknown satellite are told apart", () => {
  assert.throws(() => core.state("earth", { src: "a.tle" }), /src: "a.tle" is not among the files/);
  assert.throws(() => core.state("earth", { src: "sample" }), /satellites-sample\.txt/);
  assert.throws(
    () => core.state("earth", { src: "sample", satellite: 1 }, files),
    /is not among the file's 3343/,
  );
  for (const [flags, input, status, message] of [
    [["--src", "absent.tle"], "", 1, /src: "absent.tle": No such file/],
    [["--src", "-"], "<!doctype html>", 1, /HTML page/],
    [["--src", "sample", "--satellite", "zarya"], "", 2, /Did you mean 25544/],
    [["--satellite", "25544"], "", 2, /--satellite needs a file/],
    [["--src", "-"], `${DECAYING}1 nonsense\n`.replace("9993", "9994"), 0, /line 1: .*checksum/],
  ]) {
    const outcome = run(["state", "earth", ...flags], input);
    assert.equal(outcome.status, status);
    assert.match(outcome.stderr, message);
  }
});
