// Tiny pictures and sounds, one for each variant that the readers distinguish.
import { deflateSync } from "node:zlib";

const latin1 = (text) => Buffer.from(text, "latin1");
const pattern = (length) => Buffer.from(Array.from({ length }, (_, i) => (i * 37) % 5));
export const little = (Type, ...numbers) => Buffer.from(Type.from(numbers).buffer);
const big = (...numbers) => little(Uint32Array, ...numbers).swap32();

// stb_image ignores checksums, so they are all 0. `level` 0 leaves the rows uncompressed, so that
// the fuzzer can mutate them.
export function png({
  width,
  height,
  depth = 8,
  type = 6,
  interlace = 0,
  level = 0,
  more = {},
  rows,
}) {
  const chunk = ([name, data]) => Buffer.concat([big(data.length), latin1(name), data, big(0)]);
  const chunks = {
    IHDR: Buffer.concat([big(width, height), Buffer.from([depth, type, 0, 0, interlace])]),
    ...more,
    IDAT: deflateSync(rows ?? pattern(height * (2 + (width * depth) / 2)), { level }),
    IEND: Buffer.alloc(0),
  };
  return Buffer.concat([latin1("\x89PNG\r\n\x1a\n"), ...Object.entries(chunks).map(chunk)]);
}

export const PNGS = [
  png({ width: 4, height: 3 }),
  png({ width: 9, height: 9, type: 2, interlace: 1, level: 9, more: { tRNS: pattern(6) } }),
  png({ width: 10, height: 2, depth: 4, type: 3, more: { PLTE: pattern(48), tRNS: pattern(3) } }),
  png({ width: 3, height: 3, depth: 16, type: 4 }),
];

// Each Huffman table has two one-bit codes, so that any bits decode to a picture.
export function jpeg(frame, samplings, scans, [width, height] = [17, 9]) {
  const segment = (mark, bytes) => [0xff, mark, 0, bytes.length + 2, ...bytes];
  const table = (id, symbols) => segment(0xc4, [id, 2, ...Array(15).fill(0), ...symbols]);
  const components = samplings.flatMap((sampling, i) => [i + 1, sampling, 0]);
  const sides = [height, width].flatMap((side) => [side >> 8, side & 255]);
  const scan = ([ids, ...band]) => [
    ...segment(0xda, [ids.length, ...ids.flatMap((id) => [id, 0]), ...band]),
    ...pattern(24),
  ];
  return Buffer.from([
    ...[0xff, 0xd8],
    ...segment(0xdb, [0, ...Array(64).fill(8)]),
    ...segment(frame, [8, ...sides, samplings.length, ...components]),
    ...table(0, [0, 3]),
    ...table(16, [0, 0x12]),
    ...scans.flatMap(scan),
    ...[0xff, 0xd9],
  ]);
}

export const JPEGS = [
  jpeg(0xc0, [0x11], [[[1], 0, 63, 0]]),
  jpeg(0xc0, [0x22, 0x11, 0x11], [[[1, 2, 3], 0, 63, 0]]),
  jpeg(0xc0, [0x21, 0x11, 0x11, 0x12], [[[1, 2, 3, 4], 0, 63, 0]]),
  jpeg(
    0xc2,
    [0x11],
    [
      [[1], 0, 0, 1],
      [[1], 1, 63, 1],
      [[1], 0, 0, 16],
      [[1], 1, 63, 16],
    ],
  ),
];

export const radiance = (width, height, pixels) =>
  Buffer.concat([
    latin1(`#?RADIANCE\nFORMAT=32-bit_rle_rgbe\nEXPOSURE=2\n\n-Y ${height} +X ${width}\n`),
    pixels,
  ]);

const RUNS = "\x02\x02\0\x08\x88\x40\x03abc\x85\x10\x88\x01\x88\x81";
export const PANORAMAS = [
  radiance(8, 4, latin1(RUNS.repeat(4))),
  radiance(4, 2, pattern(32).fill(130, 9)),
];

export function wave(format, channels, bits, samples = pattern(48)) {
  const block = (channels * bits) / 8;
  const extension =
    format === 0xfffe
      ? little(Uint16Array, 22, bits, 3, 0, 1, 0, 0, 16, 0x80, 0xaa00, 0x3800, 0x719b)
      : latin1("");
  return Buffer.concat([
    ...[latin1("RIFF"), little(Uint32Array, 36 + extension.length + samples.length)],
    ...[latin1("WAVEfmt "), little(Uint32Array, 16 + extension.length)],
    ...[little(Uint16Array, format, channels), little(Uint32Array, 8000, 8000 * block)],
    ...[little(Uint16Array, block, bits), extension],
    ...[latin1("data"), little(Uint32Array, samples.length), samples],
  ]);
}

export const WAVES = [
  wave(1, 1, 8),
  wave(1, 2, 16),
  wave(0xfffe, 2, 24),
  wave(3, 1, 32),
  wave(3, 1, 64),
];
