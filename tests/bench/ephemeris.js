// Compares the ephemeris in wasm with Astronomy Engine, for error against Swiss Ephemeris and for
// speed. Both compute topocentric apparent places of date, with the same time scales.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import * as Astronomy from "astronomy-engine";
import { DEGREE } from "../support/pictures.js";
import { median } from "./peers.js";

const MODULE = "build/web/ephemeris-bench.wasm";
const BODIES = "Sun Moon Mercury Venus Mars Jupiter Saturn Uranus Neptune".split(" ");
const RANGES = [
  [1900, 2100],
  [1600, 2400],
];

/**
 * Returns each body's right ascension and declination in turn, in radians.
 * @typedef {(time: number, lat: number, lon: number) => ArrayLike<number>} Ephemeris
 */

/** @returns {Promise<Ephemeris>} */
async function tellurion() {
  execFileSync("make", ["-s", "-f", "tools/wasm.mk", MODULE]);
  const { exports } = (await WebAssembly.instantiate(readFileSync(MODULE))).instance;
  const places = new Float64Array(exports.memory.buffer, exports.places(0, 0, 0), 18);
  return (time, lat, lon) => {
    exports.places(time, lat, lon);
    return places;
  };
}

/** @returns {Ephemeris} */
function astronomyEngine() {
  const places = new Float64Array(18);
  return (time, lat, lon) => {
    const date = Astronomy.MakeTime((time - 946728000) / 86400);
    const observer = new Astronomy.Observer(lat / DEGREE, lon / DEGREE, 0);
    for (let i = 0; i < BODIES.length; i++) {
      const { ra, dec } = Astronomy.Equator(BODIES[i], date, observer, true, true);
      places[2 * i] = 15 * ra * DEGREE;
      places[2 * i + 1] = dec * DEGREE;
    }
    return places;
  };
}

/**
 * Returns each body's error in arcseconds, for one line of swiss_table.c.
 * @param {Ephemeris} ephemeris
 * @param {number[]} line
 */
function errorsAt(ephemeris, [time, deltaT, lat, lon, ...directions]) {
  Astronomy.SetDeltaTFunction(() => deltaT);
  const places = ephemeris(time, lat, lon);
  return BODIES.map((_, i) => {
    const [ra, dec] = [places[2 * i], places[2 * i + 1]];
    const found = [Math.cos(dec) * Math.sin(ra), Math.sin(dec), Math.cos(dec) * Math.cos(ra)];
    return (Math.hypot(...found.map((x, k) => x - directions[3 * i + k])) / DEGREE) * 3600;
  });
}

/** @param {Ephemeris[]} ephemerides */
function printErrors(ephemerides) {
  const table = execFileSync("build/bench/tests/unit/swiss_table", { maxBuffer: 1e8 });
  const samples = String(table)
    .trim()
    .split("\n")
    .map((text) => {
      const line = text.split(" ").map(Number);
      const year = new Date(line[0] * 1000).getUTCFullYear();
      return { year, errors: ephemerides.map((ephemeris) => errorsAt(ephemeris, line)) };
    });
  for (const [first, last] of RANGES) {
    const within = samples.filter(({ year }) => year >= first && year <= last);
    console.log(`Largest errors from ${first} to ${last}, at ${within.length} times and places`);
    for (const [body, name] of BODIES.entries()) {
      const [ours, peer] = ephemerides.map((_, who) =>
        within.reduce((most, { errors }) => Math.max(most, errors[who][body]), 0).toFixed(1),
      );
      console.log(`  ${name}: Tellurion ${ours}″, Astronomy Engine ${peer}″`);
    }
  }
}

/**
 * Returns the median microseconds of a call to each ephemeris. They take short turns, so that
 * other programs disturb both alike, and every call is for a new time.
 * @param {Ephemeris[]} ephemerides
 */
function race(ephemerides) {
  const calls = 4;
  const times = ephemerides.map(() => []);
  for (let round = 0; round < 5000; round++) {
    for (const [who, ephemeris] of ephemerides.entries()) {
      const start = performance.now();
      for (let i = 0; i < calls; i++) ephemeris(-2.2e9 + 315000 * (calls * round + i), 0.9, 0.2);
      times[who].push(((performance.now() - start) * 1000) / calls);
    }
  }
  return times.map(median);
}

export default async function () {
  const ephemerides = [await tellurion(), astronomyEngine()];
  Astronomy.SetDeltaTFunction(Astronomy.DeltaT_EspenakMeeus);
  const [ours, peer] = race(ephemerides);
  console.log(
    `All nine bodies at one time: Tellurion ${ours.toFixed(1)} µs, Astronomy Engine ` +
      `${peer.toFixed(1)} µs; ${(peer / ours).toFixed(1)} times as fast (at least 3)`,
  );
  printErrors(ephemerides);
}
