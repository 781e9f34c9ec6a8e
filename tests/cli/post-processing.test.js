// Tests the debug stages and the post-processing of scene `model` in the native program: tone
// mapping, bloom, depth of field and motion blur.
import assert from "node:assert/strict";
import {
  gltf,
  lightAt,
  matte,
  pixelOf,
  render,
  SIDE,
  save,
  sphere,
  square,
  withPictures,
} from "../support/pbr.js";
import { colourAt, countPixels, DEGREE, makePng } from "../support/pictures.js";
import { slowTest as test } from "../support/slow.js";

const camera = [0, 0, 6];
const MIDDLE = [SIDE / 2, SIDE / 2];
const near = (actual, expected, tolerance) =>
  assert.ok(
    Math.abs(actual - expected) <= tolerance,
    `${actual} is not ${expected} ± ${tolerance}`,
  );
const glowing = (strength = 1) =>
  matte([0, 0, 0], {
    emissiveFactor: [1, 1, 1],
    extensions: { KHR_materials_emissive_strength: { emissiveStrength: strength } },
  });
const DARK = { camera, "sky-strength": 0 };

// Counts the pixels of the middle row that are between 10% and 90% of white.
const blurred = (picture, side = SIDE) =>
  [...Array(side).keys()].filter((x) => Math.abs(lightAt(picture, [x, side / 2], 0)[0] - 0.5) < 0.4)
    .length;

test("each stage shows its own quantity, and diffuse and specular add up to the whole", () => {
  const material = {
    pbrMetallicRoughness: {
      baseColorFactor: [0.6, 0.3, 0.1, 1],
      metallicFactor: 0.5,
      roughnessFactor: 0.4,
    },
  };
  const src = save("ball.gltf", gltf([{ ...sphere([0, 0, 0], 1, 64), material }]));
  const where = pixelOf([0.48, 0.36, 0.8], camera);
  const stage = (name) =>
    render({ src, camera, stage: name, light: "sun", "light-strength": 1, "sky-strength": 0.5 });
  for (const [c, part] of lightAt(stage("albedo"), where).entries())
    near(part, [0.6, 0.3, 0.1][c], 0.01);
  for (const [c, byte] of colourAt(stage("normals"), where).entries())
    near(byte / 127.5 - 1, [0.48, 0.36, 0.8][c], 0.03);
  near(colourAt(stage("roughness"), where)[0], 0.4 * 255, 1.5);
  const depth = stage("depth");
  // 0.6 is the grey level at the target's depth.
  const nearer = (at) => colourAt(depth, at)[0] - 0.6 * 255;
  near(nearer(where) / nearer(MIDDLE), 0.8, 0.04);
  const [diffuse, specular, whole] = ["diffuse", "specular", "final"].map(
    (name) => lightAt(stage(name), where)[0],
  );
  near(diffuse + specular, whole, 0.01);
  assert.ok(diffuse > 0.1 && specular > 0.1);
  // The shadow map spans 1.5 half-diagonals each way, and a sphere looks like a disc from any
  // direction.
  const disc = Math.PI * (SIDE / 2 / (1.5 * Math.sqrt(3))) ** 2;
  near(
    countPixels(stage("shadow-map"), ([grey]) => grey > 0),
    disc,
    0.03 * disc,
  );
});

test("exposure doubles the light, and the curves are those of their definitions", () => {
  const src = save("lamp.gltf", gltf([{ ...square([0, 0, 0]), material: glowing(0.2) }]));
  const seen = (params) => lightAt(render({ ...DARK, src, ...params }), MIDDLE)[0];
  near(seen({ exposure: 1 }), 0.4, 0.005);
  near(seen({ exposure: 4, "tone-mapping": "reinhard" }), 3.2 / 4.2, 0.01);
  near(seen({ exposure: 4, "tone-mapping": "reinhard", "float-targets": "off" }), 3.2 / 4.2, 0.01);
  near(seen({ exposure: 1, "tone-mapping": "neutral" }), 0.4 - 0.04, 0.005);
});

test("bloom spreads light and makes none, and antialiasing shades an edge", () => {
  const turned = { rotation: [0, 0, Math.sin(0.1), Math.cos(0.1)] };
  const src = save(
    "tile.gltf",
    gltf([{ ...square([0, 0, 0]), material: glowing(), node: turned }]),
  );
  const total = (picture) =>
    [...Array(SIDE * SIDE).keys()].reduce(
      (sum, i) => sum + lightAt(picture, [i % SIDE, i / SIDE], 0)[0],
      0,
    );
  const plain = render({ ...DARK, src });
  const glow = render({ ...DARK, src, bloom: "on", "bloom-strength": 0.3 });
  const beside = pixelOf([0.6, 0, 0], camera);
  assert.ok(colourAt(plain, beside)[0] === 0 && colourAt(glow, beside)[0] > 15);
  near(total(glow) / total(plain), 1, 0.05);
  const greys = (picture) => countPixels(picture, ([grey]) => grey > 20 && grey < 245);
  assert.ok(greys(plain) > 40);
  assert.equal(greys(render({ ...DARK, src, antialiasing: "off" })), 0);
});

test("depth of field blurs by the circle of confusion of a thin lens", () => {
  const src = save("card.gltf", gltf([{ ...square([0, 0, 0]), material: glowing() }]));
  const lens = { ...DARK, src, "depth-of-field": "on", aperture: 4 };
  assert.ok(blurred(render(lens, 512), 512) <= 2);
  // When an edge is blurred by a disc, it rises from 10% to 90% over 0.687 of the disc's diameter.
  const diameter = (0.04 * 6 * (1 / 4.2 - 1 / 6) * 256) / Math.tan(18 * DEGREE);
  near(blurred(render({ ...lens, focus: 0.7 }, 512), 512) / 2, 0.687 * diameter, 2.5);
});

test("motion blur is as long as the path while the shutter is open, for a thing or the camera", () => {
  const slide = (accessor) => ({
    animations: [
      {
        samplers: [
          { input: accessor([0, 0.5, 1], 1), output: accessor([-1, 0, 0, 1, 0, 0, -1, 0, 0], 3) },
        ],
        channels: [{ sampler: 0, target: { node: 0, path: "translation" } }],
      },
    ],
  });
  const src = save("slide.gltf", gltf([{ ...square([0, 0, 0]), material: glowing() }], slide));
  const moving = { ...DARK, src, time: 0.25, shutter: 0.1 };
  const path = pixelOf([0.4, 0, 0], camera)[0] - SIDE / 2;
  assert.ok(blurred(render(moving)) <= 2);
  const smeared = render({ ...moving, "motion-blur": "on" });
  near(blurred(smeared) / 2, 0.8 * path, 2);
  assert.deepEqual(smeared.data, render({ ...moving, "motion-blur": "on" }).data);

  // The velocity stage stores the square root of the velocity, in units of an eighth of the
  // picture.
  const velocity = (params, at) =>
    colourAt(render({ ...moving, stage: "velocity", ...params }), at, 0)
      .map((byte) => (byte - 127) / 127)
      .map((root) => (SIDE / 8) * root * Math.abs(root));
  near(velocity({}, MIDDLE)[0], path, 0.4);
  near(velocity({ time: 0.75 }, MIDDLE)[0], -path, 0.4);
  near(velocity({}, [64, 4])[0], 0, 0.01);
  near(
    velocity({ orbit: 20 }, [64, 4])[0],
    (64 * Math.tan(2 * DEGREE)) / Math.tan(18 * DEGREE),
    0.3,
  );
});

test("what stands behind the mirror does not show in it", () => {
  const red = matte([1, 0, 0], { extensions: { KHR_materials_unlit: {} } });
  // The first clip decides the size of the set, and the second moves the ball behind the mirror.
  const clips = (accessor) => ({
    animations: [
      [0, 0.9, 0],
      [-2.1, 0.9, -1.2],
    ].map((place) => ({
      samplers: [{ input: accessor([0], 1), output: accessor(place, 3) }],
      channels: [{ sampler: 0, target: { node: 0, path: "translation" } }],
    })),
  });
  const ends = [0.1, 1.7].map((y) => ({ ...sphere([0, y, 0], 0.1), material: matte([0, 0, 1]) }));
  const src = save(
    "behind.gltf",
    gltf([{ ...sphere([0, 0, 0], 0.15), material: red }, ...ends], clips),
  );
  const reds = (clip) =>
    countPixels(
      render({ src, clip, set: "full", camera: [55, 5, 6] }),
      ([r, g, b]) => r > 200 && g + b < 30,
    );
  assert.ok(reds(0) > 50);
  assert.equal(reds(1), 0);
});

test("a model looks the same whatever its size, and wherever it stands", () => {
  const looks = [1e-4, 1, 1e5].map((size) => {
    const node = { scale: [size, -size, size], translation: [1e4 * size, 0, 0] };
    const src = save(
      "sized.gltf",
      gltf([{ ...sphere([0, 0, 0], 1), material: matte([0, 1, 0]), node }]),
    );
    return countPixels(
      render({ src, set: "floor", light: "sun", "sky-strength": 0 }),
      ([r, g]) => g > r + 100,
    );
  });
  assert.ok(looks[1] > SIDE ** 2 / 5);
  for (const count of looks) near(count, looks[1], 0.03 * looks[1]);
});

test("a picture of 16,384 pixels a side is scaled to fit", () => {
  save(
    "long.png",
    makePng(16384, 8, (x) => (x < 8192 ? [255, 0, 0, 255] : [0, 0, 255, 255])),
  );
  const material = matte([1, 1, 1], {}, { baseColorTexture: { index: 0 } });
  const src = save(
    "long.gltf",
    gltf([{ ...square([0, 0, 0], 1), material }], () => withPictures("long.png")),
  );
  const picture = render({ src, camera, stage: "albedo" });
  assert.deepEqual(
    [-0.5, 0.5].map((x) => colourAt(picture, pixelOf([x, 0, 0], camera))),
    [
      [255, 0, 0],
      [0, 0, 255],
    ],
  );
});
