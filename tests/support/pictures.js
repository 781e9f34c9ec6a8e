// Runs the native program, and measures pictures: which pixel shows a point, and what colour it
// has.
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { PNG } from "pngjs";

export const PROGRAM = "build/native/tellurion";
export const DEGREE = Math.PI / 180;

export const scratch = mkdtempSync(join(tmpdir(), "tellurion-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));

export const flags = (params) => Object.entries(params).flatMap(([k, v]) => [`--${k}`, String(v)]);
export const tellurion = (...words) => spawnSync(PROGRAM, words, { encoding: "utf8" });
// JSON writes NaN as null, which arithmetic takes for 0. So this refuses a matrix that holds one.
export function parseState(text) {
  const state = JSON.parse(text);
  for (const [name, { world }] of Object.entries(state.nodes))
    if (!world.every(Number.isFinite)) throw new RangeError(`The matrix of ${name} is ${world}.`);
  return state;
}

export const nativeState = (params) =>
  parseState(execFileSync(PROGRAM, ["state", "earth", ...flags(params)]));

// Whether two numbers of a state differ by less than a tolerance. Null is near only to null.
export const isNear = (a, b, tolerance) =>
  a === null || b === null ? a === b : Math.abs(a - b) < tolerance;

export function nativePicture(params, size, scene = "earth") {
  const out = join(scratch, "native.png");
  execFileSync(PROGRAM, ["render", scene, ...flags({ ...params, size, out })]);
  return readPng(readFileSync(out));
}

export const readPng = (bytes) => PNG.sync.read(Buffer.from(bytes));

export function makePng(width, height, colourAt) {
  const png = new PNG({ width, height });
  for (let i = 0; i < width * height; i++)
    png.data.set(colourAt(i % width, (i / width) | 0), 4 * i);
  return PNG.sync.write(png);
}

// Returns the mean colour of a square of pixels.
export function colourAt(picture, [x, y], reach = 1) {
  const sum = [0, 0, 0];
  for (let dy = -reach; dy <= reach; dy++) {
    for (let dx = -reach; dx <= reach; dx++) {
      const at = 4 * ((Math.floor(y) + dy) * picture.width + Math.floor(x) + dx);
      for (let c = 0; c < 3; c++) sum[c] += picture.data[at + c];
    }
  }
  if (sum.some(Number.isNaN)) throw new RangeError(`${x}, ${y} is outside the picture.`);
  return sum.map((total) => total / (2 * reach + 1) ** 2);
}

export const brightness = (...where) => Math.max(...colourAt(...where));

export function countPixels(picture, matches) {
  let count = 0;
  for (let i = 0; i < picture.data.length; i += 4)
    count += matches(picture.data.subarray(i, i + 3));
  return count;
}

// Compares two pictures. `mean` is the mean difference of a channel, and `share` is the fraction of
// pixels that differ visibly.
export function difference(a, b) {
  if (a.width !== b.width || a.height !== b.height) throw new Error("The sizes differ.");
  let sum = 0;
  let plain = 0;
  for (let i = 0; i < a.data.length; i += 4) {
    const steps = [0, 1, 2].map((c) => Math.abs(a.data[i + c] - b.data[i + c]));
    sum += steps[0] + steps[1] + steps[2];
    plain += Math.max(...steps) > 24;
  }
  return { mean: sum / (3 * a.width * a.height), share: plain / (a.width * a.height) };
}

// Projects a point to a pixel, for an eye on the Z axis with a 36° field of view across the shorter
// side.
export function project({ width, height }, distance, [x, y, z]) {
  const focal = Math.min(width, height) / 2 / Math.tan(18 * DEGREE);
  return [width / 2 + (focal * x) / (distance - z), height / 2 - (focal * y) / (distance - z)];
}

// Returns a place's point on the unit sphere, which is turned so that the first place is on the Z
// axis and north is up.
export function seenFrom([lat0, lon0], [lat, lon]) {
  const [p0, p, l] = [lat0 * DEGREE, lat * DEGREE, (lon - lon0) * DEGREE];
  return [
    Math.cos(p) * Math.sin(l),
    Math.cos(p0) * Math.sin(p) - Math.sin(p0) * Math.cos(p) * Math.cos(l),
    Math.sin(p0) * Math.sin(p) + Math.cos(p0) * Math.cos(p) * Math.cos(l),
  ];
}
