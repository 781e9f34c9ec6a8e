// Small models and their linked files, for the tests of scene `model` in the widget.
import assert from "node:assert/strict";
import { gltf, matte, panorama, square, withBufferApart, withPictures } from "./pbr.js";
import { colourAt, makePng } from "./pictures.js";
import { snapshot } from "./widget.js";

export const SMALL = { width: 160, height: 160 };
// The albedo stage needs few shader programs, and a software renderer compiles each one slowly.
export const ALBEDO = {
  scene: "model",
  speed: 0,
  stage: "albedo",
  shadows: "off",
  labels: "off",
  controls: "none",
};

const tile = {
  ...square([0, 0, 0]),
  material: matte([1, 1, 1], {}, { baseColorTexture: { index: 0 } }),
};
const [text, buffer] = withBufferApart(
  gltf([tile], () => withPictures("maps/my%20paint.png")),
  "tile.bin",
);

// The texture's alpha is 0, which an opaque material must ignore.
export const PAINT = [200, 100, 50];
export const FILES = {
  "tile.gltf": text,
  "tile.bin": buffer,
  "my paint.png": makePng(4, 4, () => [...PAINT, 0]),
  "tile.obj": "mtllib tile.mtl\nusemtl a\nv -1 -1 0\nv 1 -1 0\nv 0 1 0\nf 1 2 3\n",
  "tile.mtl": "newmtl a\nKd 0 1 0\n",
  "sky.hdr": panorama(() => [0.5, 0.25, 0]),
};

// Loads the named files as if they were dropped. Resolves with the error message, or null.
export const drop = (page, names, files = FILES) =>
  page.evaluate(
    (list) =>
      view.load(list.map(([name, bytes]) => new File([Uint8Array.from(bytes)], name))).then(
        () => null,
        (error) => error.message,
      ),
    names.map((name) => [name, [...Buffer.from(files[name])]]),
  );

export async function assertMiddle(page, expected, index = 0) {
  const picture = await snapshot(page, index);
  const seen = colourAt(picture, [picture.width / 2, picture.height / 2]);
  assert.ok(
    seen.every((byte, c) => Math.abs(byte - expected[c]) < 4),
    `${seen} is not ${expected}`,
  );
}

export function serveFiles(site) {
  for (const [name, bytes] of Object.entries(FILES)) {
    const path = name.endsWith(".png") ? `maps/${encodeURI(name)}` : name;
    site.routes[`/files/${path}`] = (_, response) => response.end(bytes);
  }
}
