// Measures the subsolar point's largest error against ERFA, for Tellurion and for Astronomy Engine,
// with the same time scales.
import { execFileSync } from "node:child_process";
import * as Astronomy from "astronomy-engine";
import { builtCore } from "../../tools/scenes.js";
import { DEGREE } from "../support/pictures.js";

function separation([lat1, lon1], [lat2, lon2]) {
  const east = ((((lon1 - lon2) % 360) + 540) % 360) - 180;
  return Math.hypot(lat1 - lat2, east * Math.cos(lat1 * DEGREE));
}

function astronomyEngine(time, ttMinusUtc) {
  Astronomy.SetDeltaTFunction(() => ttMinusUtc);
  const date = Astronomy.MakeTime(new Date(time * 1000));
  const sun = Astronomy.RotateVector(
    Astronomy.Rotation_EQJ_EQD(date),
    Astronomy.GeoVector("Sun", date, true),
  );
  const { ra, dec } = Astronomy.EquatorFromVector(sun);
  return [dec, 15 * (ra - Astronomy.SiderealTime(date))];
}

export default async function () {
  const core = await builtCore();
  const table = execFileSync("build/bench/tests/unit/erfa_table", {
    encoding: "utf8",
    maxBuffer: 1e8,
  });
  const errors = table
    .trim()
    .split("\n")
    .map((line) => {
      const [time, ttMinusUtc, ...erfa] = line.split(" ").map(Number);
      const { subsolar_lat_deg: lat, subsolar_lon_deg: lon } = core.state("earth", {
        time,
      }).readouts;
      const year = new Date(time * 1000).getUTCFullYear();
      return {
        year,
        ours: separation([lat, lon], erfa),
        peer: separation(astronomyEngine(time, ttMinusUtc), erfa),
      };
    });
  for (const [first, last] of [
    [1972, 2100],
    [1600, 2400],
  ]) {
    const within = errors.filter(({ year }) => year >= first && year <= last);
    const worst = (who) => within.reduce((most, error) => Math.max(most, error[who]), 0).toFixed(5);
    console.log(
      `${first} to ${last}, ${within.length} times: Tellurion ${worst("ours")}°, Astronomy Engine ${worst("peer")}°`,
    );
  }
}
