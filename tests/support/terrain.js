// Helpers for the terrain tests. Real terrain models are outside the repository, in TELLURION_DATA.
import { appendFileSync, createReadStream, existsSync, readFileSync, statSync } from "node:fs";
import { PNG } from "pngjs";

export const DATA = `${process.env.TELLURION_DATA ?? "../shared/data"}/terrain`;
export const HIRISE_LABEL = `${DATA}/labels/DTEED_042328_1985_033150_1985_A01.lbl`;

// Options for a test that needs those models. Without them it is skipped, or in CI it fails.
export const NEEDS_DATA = { skip: !existsSync(DATA) && !process.env.CI && `${DATA} is absent` };

// Returns a PDS3 label in which some keywords have new values.
export const edited = (label, changes) =>
  Object.entries(changes).reduce(
    (text, [name, value]) => text.replace(new RegExp(`^( *${name} *= ).*`, "m"), `$1${value}`),
    label,
  );

const GAP_BITS = 0xff7ffffb;

// Returns a PDS3 file of 32-bit floats, at one metre per pixel. A height of null is a gap.
// `padding` is the number of unused samples after each row.
export function model(width, height, heightAt, padding = 0) {
  const label = `PDS_VERSION_ID = PDS3\n^IMAGE = 513 <BYTES>\nMAP_SCALE = 1 <METERS/PIXEL>
    OBJECT = IMAGE\nLINES = ${height}\nLINE_SAMPLES = ${width}\nSAMPLE_TYPE = PC_REAL
    SAMPLE_BITS = 32\nLINE_SUFFIX_BYTES = ${4 * padding}\nMISSING_CONSTANT = 16#FF7FFFFB#\nEND_OBJECT = IMAGE\nEND\n`;
  const heights = new Float32Array((width + padding) * height);
  const bits = new Uint32Array(heights.buffer);
  for (let y = 0; y < height; y++) {
    for (let x = 0, i = y * (width + padding); x < width; x++, i++) {
      if (heightAt(x, y) === null) bits[i] = GAP_BITS;
      else heights[i] = heightAt(x, y);
    }
  }
  return Buffer.concat([Buffer.from(label.padEnd(512)), Buffer.from(heights.buffer)]);
}

// A 16-bit grey PNG.
export const heightPng = (width, height, levels) =>
  PNG.sync.write(
    { width, height, data: Buffer.from(Uint16Array.from(levels).buffer) },
    { bitDepth: 16, colorType: 0, inputColorType: 0, inputHasAlpha: false },
  );

export const LARGE = { width: 7000, height: 14286 };

const swell = (length, phase) =>
  Float32Array.from({ length }, (_, i) =>
    [700, 190, 61, 17, 5, 1.3].reduce(
      (sum, size) => sum + (size / 9) * Math.sin(i / size + phase * size),
      0,
    ),
  );

// Writes 400 MB with the label of a real HiRISE model. It holds a slanting strip of rough ground
// with gaps on both sides. Returns a function that gives the height at a column and row.
export function writeLargeModel(path) {
  const { width, height } = LARGE;
  const label = edited(readFileSync(HIRISE_LABEL, "latin1"), {
    RECORD_BYTES: 4 * width,
    FILE_RECORDS: height + 1,
    LINES: height,
    LINE_SAMPLES: width,
  });
  appendFileSync(path, label.padEnd(4 * width), "latin1");
  const [across, down, askew] = [swell(width, 1), swell(height, 2), swell(width + height, 3)];
  const heightAt = (x, y) => Math.fround(across[x] + down[y] + askew[x + y] - 1200);
  const row = new Float32Array(width);
  const bits = new Uint32Array(row.buffer);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) row[x] = heightAt(x, y);
    const left = Math.floor((1200 * y) / height);
    bits.fill(GAP_BITS, 0, left).fill(GAP_BITS, left + width - 1200);
    appendFileSync(path, row);
  }
  return heightAt;
}

// A route for browser.js that answers HTTP range requests. `before` may wait, to simulate a slow
// link.
export const withRanges =
  (path, { headers = {}, before } = {}) =>
  async (request, response) => {
    const { size } = statSync(path);
    const [, from, to] = /bytes=(\d+)-(\d*)/.exec(request.headers.range ?? "") ?? [];
    const [start, end] = [Number(from ?? 0), Math.min(Number(to || size), size - 1)];
    await before?.(start, end);
    const range = from ? { "Content-Range": `bytes ${start}-${end}/${size}` } : {};
    response.writeHead(from ? 206 : 200, {
      ...headers,
      ...range,
      "Content-Length": end + 1 - start,
    });
    if (request.method === "HEAD") response.end();
    else createReadStream(path, { start, end }).pipe(response);
  };

export const withoutRanges = (path) => (request, response) =>
  withRanges(path)({ headers: {}, method: request.method }, response);
