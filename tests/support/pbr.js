// Helpers for the tests of scene `model`. They generate small glTF files and panoramas, convert
// sRGB to linear light, and project points to pixels.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { colourAt, DEGREE, nativePicture, scratch } from "./pictures.js";

export const SIDE = 128;

// These settings show only the model, with no post-processing.
export const PLAIN = {
  speed: 0,
  set: "none",
  sky: "white",
  light: "none",
  bloom: "off",
  labels: "off",
  "tone-mapping": "off",
};

export const render = (params, side = SIDE) =>
  nativePicture({ ...PLAIN, ...params }, `${side}x${side}`, "model");

export function save(name, bytes) {
  writeFileSync(join(scratch, name), bytes);
  return join(scratch, name);
}

export const toLinear = (byte) =>
  byte <= 10 ? byte / 255 / 12.92 : ((byte / 255 + 0.055) / 1.055) ** 2.4;
export const lightAt = (...where) => colourAt(...where).map(toLinear);

export function eyeOf([yaw, pitch, distance], target = [0, 0, 0]) {
  const [y, p] = [yaw * DEGREE, pitch * DEGREE];
  const away = [Math.sin(y) * Math.cos(p), Math.sin(p), Math.cos(y) * Math.cos(p)];
  return target.map((part, i) => part + distance * away[i]);
}

// Projects a point to a pixel of a square picture, for a camera with a 36° field of view that
// orbits the target.
export function pixelOf(point, [yaw, pitch, distance], target = [0, 0, 0], side = SIDE) {
  const along = (axis) => axis.reduce((sum, part, i) => sum + part * (point[i] - target[i]), 0);
  const ahead = distance - along(eyeOf([yaw, pitch, 1]));
  const scale = side / 2 / Math.tan(18 * DEGREE) / ahead;
  const [x, y] = [along(eyeOf([yaw + 90, 0, 1])), along(eyeOf([yaw, pitch + 90, 1]))];
  return [side / 2 + scale * x, side / 2 - scale * y];
}

// A square that faces +Z.
export const square = ([x, y, z], half = 0.4) => ({
  POSITION: [-1, -1, 1, -1, 1, 1, -1, 1].flatMap((c, i) =>
    i % 2 ? [y + c * half, z] : x + c * half,
  ),
  NORMAL: [0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1],
  TEXCOORD_0: [0, 1, 1, 1, 1, 0, 0, 0],
  indices: [0, 1, 2, 0, 2, 3],
});

export function sphere(centre, radius, steps = 24) {
  const shape = { POSITION: [], NORMAL: [], indices: [] };
  for (let i = 0; i < (steps + 1) ** 2; i++) {
    const [row, column] = [Math.floor(i / (steps + 1)), i % (steps + 1)];
    const normal = eyeOf([(360 * column) / steps, (180 * row) / steps - 90, 1]);
    shape.NORMAL.push(...normal);
    shape.POSITION.push(...normal.map((part, axis) => centre[axis] + radius * part));
    if (row < steps && column < steps)
      shape.indices.push(i, i + 1, i + steps + 2, i, i + steps + 2, i + steps + 1);
  }
  return shape;
}

// A diffuse material. Its index of refraction is 1, so it has no specular reflection when seen head
// on.
export const matte = (colour, more = {}, pbr = {}) => ({
  pbrMetallicRoughness: { baseColorFactor: [...colour, 1].slice(0, 4), metallicFactor: 0, ...pbr },
  ...more,
  extensions: { KHR_materials_ior: { ior: 1 }, ...more.extensions },
});

const TYPES = { 1: "SCALAR", 2: "VEC2", 3: "VEC3", 4: "VEC4" };

// Returns the text of a .gltf file. Each part is a shape with a `material`, and optionally morph
// `targets` and a `node`. `more` receives a function that adds an accessor, and returns further
// members of the file. Nodes that it returns come last.
export function gltf(parts, more = () => ({})) {
  const [accessors, bufferViews, chunks] = [[], [], []];
  const accessor = (numbers, width, isWhole) => {
    const bytes = Buffer.from((isWhole ? Uint16Array : Float32Array).from(numbers).buffer);
    const byteOffset = chunks.reduce((sum, chunk) => sum + chunk.length, 0);
    chunks.push(bytes, Buffer.alloc(bytes.length % 4));
    const bufferView = bufferViews.push({ buffer: 0, byteOffset, byteLength: bytes.length }) - 1;
    const [count, componentType] = [numbers.length / width, isWhole ? 5123 : 5126];
    return accessors.push({ bufferView, componentType, count, type: TYPES[width] }) - 1;
  };
  const attributesOf = (arrays) =>
    Object.fromEntries(
      Object.entries(arrays).map(([name, numbers]) => [
        name,
        accessor(numbers, numbers.length / (arrays.POSITION.length / 3), /^JOINTS/.test(name)),
      ]),
    );
  const meshes = parts.map(({ indices, material: _, node: __, targets, ...arrays }, material) => {
    const shape = { attributes: attributesOf(arrays), indices: accessor(indices, 1, true) };
    return { primitives: [{ ...shape, material, targets: targets?.map(attributesOf) }] };
  });
  const extra = more(accessor);
  const nodes = [...parts.map(({ node }, mesh) => ({ mesh, ...node })), ...(extra.nodes ?? [])];
  const data = Buffer.concat(chunks);
  const uri = `data:application/octet-stream;base64,${data.toString("base64")}`;
  return JSON.stringify({
    asset: { version: "2.0" },
    scenes: [{ nodes: [...nodes.keys()] }],
    materials: parts.map(({ material }) => material),
    buffers: [{ byteLength: data.length, uri }],
    ...{ meshes, accessors, bufferViews, ...extra, nodes },
  });
}

export const withPictures = (...uris) => ({
  images: uris.map((uri) => ({ uri })),
  textures: uris.map((_, source) => ({ source })),
});

// Moves a glTF file's embedded buffer into a linked file. Returns the new text and the buffer.
export function withBufferApart(text, uri) {
  const json = JSON.parse(text);
  const bytes = Buffer.from(json.buffers[0].uri.split(",")[1], "base64");
  json.buffers[0].uri = encodeURI(uri);
  return [JSON.stringify(json), bytes];
}

// Returns a Radiance HDR file. `lightFrom` takes a direction, and returns red, green and blue.
export function panorama(lightFrom, width = 128) {
  const pixels = [];
  for (let i = 0; i < (width * width) / 2; i++) {
    const [u, v] = [((i % width) + 0.5) / width, (2 * (Math.floor(i / width) + 0.5)) / width];
    const light = lightFrom(eyeOf([90 - 360 * (u - 0.5), 90 - 180 * v, 1]));
    const exponent = Math.floor(Math.log2(Math.max(...light, 1e-9))) + 1;
    pixels.push(...light.map((part) => (256 * part) / 2 ** exponent), exponent + 128);
  }
  const header = `#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y ${width / 2} +X ${width}\n`;
  return Buffer.concat([Buffer.from(header), Buffer.from(pixels)]);
}
