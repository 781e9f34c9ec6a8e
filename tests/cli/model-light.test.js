// Tests the lighting of scene `model` in the native program, against geometry and the laws of
// light.
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  gltf,
  lightAt,
  matte,
  panorama,
  pixelOf,
  render,
  save,
  sphere,
  square,
  toLinear,
  withPictures,
} from "../support/pbr.js";
import { colourAt, countPixels, DEGREE, makePng } from "../support/pictures.js";

function assertLight(actual, expected, tolerance, what) {
  const wanted = [expected, expected, expected].flat();
  assert.ok(
    actual.every((part, c) => Math.abs(part - wanted[c]) <= tolerance),
    `${what}: ${actual.map((part) => part.toFixed(3))} is not ${expected} ± ${tolerance}`,
  );
}

const FRONT = [0, 0, 6];
const grid = (i) => [(i % 3) - 1, Math.floor(i / 3) - 1, 0];

for (const floats of ["on", "off"]) {
  test(`white spheres vanish in a white furnace, to 3%, with float targets ${floats}`, () => {
    const parts = [...Array(9).keys()].map((i) => ({
      ...sphere(grid(i), 0.45),
      material: {
        pbrMetallicRoughness: {
          metallicFactor: (i % 3) / 2,
          roughnessFactor: Math.floor(i / 3) / 2,
        },
      },
    }));
    const picture = render({
      src: save("spheres.gltf", gltf(parts)),
      environment: save(
        "furnace.hdr",
        panorama(() => [0.5, 0.5, 0.5]),
      ),
      light: "auto",
      camera: FRONT,
      "float-targets": floats,
      backdrop: "off",
    });
    const isFurnace = (rgb) => rgb.every((byte) => Math.abs(toLinear(byte) / 0.5 - 1) < 0.03);
    for (let i = 0; i < 9; i++) {
      for (const offset of [0, 0.2, 0.37]) {
        const [x, y] = grid(i);
        const seen = colourAt(picture, pixelOf([x, y + offset, 0], FRONT), 0);
        assert.ok(isFurnace(seen), `sphere ${i}, ${offset} up: ${seen}`);
      }
    }
    assert.ok(!isFurnace(colourAt(picture, [2, 2])), "the spheres are what was measured");
  });
}

test("a panorama lights a matte sphere by the cosine law, and a polished one mirrors it", () => {
  // Red light comes from the +Y hemisphere, green from the +X hemisphere, and blue from the +Z
  // hemisphere.
  const halves = panorama(([x, y, z]) => [y, x, z].map((part) => (part > 0 ? 0.75 : 0)));
  const chrome = { pbrMetallicRoughness: { roughnessFactor: 0 } };
  const parts = [
    { ...sphere([-1, 0, 0], 1, 48), material: matte([1, 1, 1]) },
    { ...sphere([1, 0, 0], 1, 48), material: chrome },
  ];
  const camera = [0, 0, 7];
  const picture = render({
    src: save("two.gltf", gltf(parts)),
    environment: save("halves.hdr", halves),
    camera,
  });
  for (const normal of [
    [0, 0, 1],
    [0.6, 0, 0.8],
    [0, -0.6, 0.8],
    [0.48, 0.6, 0.64],
  ]) {
    const [x, y, z] = normal;
    const expected = [y, x, z].map((cosine) => (0.75 * (1 + cosine)) / 2);
    assertLight(
      lightAt(picture, pixelOf([x - 1, y, z], camera)),
      expected,
      0.025,
      `normal ${normal}`,
    );
  }
  assertLight(lightAt(picture, pixelOf([1.3, 0.3, 0.906], camera)), 0.75, 0.03, "upper right");
  assertLight(
    lightAt(picture, pixelOf([0.6, -0.3, 0.866], camera)),
    [0, 0, 0.75],
    0.03,
    "lower left",
  );
  assertLight(lightAt(picture, [120, 8]), [0.75, 0.75, 0], 0.02, "the backdrop toward −Z");
});

test("each map, mask, blend and glass has its effect", () => {
  const png = (name, colourAtX) => save(name, makePng(16, 1, colourAtX)) && name;
  const pictures = withPictures(
    png("orange.png", () => [255, 128, 0, 0]), // opaque materials ignore its alpha
    png("half.png", (x) => [255, 255, 255, x < 8 ? 255 : 0]),
    png("tilted.png", () => [204, 128, 230, 255]),
    png("dim.png", () => [64, 255, 0, 255]),
  );
  const map = (index) => ({ index });
  const glass = {
    KHR_materials_transmission: { transmissionFactor: 1 },
    KHR_materials_ior: { ior: 1.5 },
  };
  const materials = [
    matte([1, 1, 1], {}, { baseColorTexture: map(0) }),
    matte([0, 0, 1], { alphaMode: "MASK" }, { baseColorTexture: map(1) }),
    matte([1, 1, 1], { normalTexture: map(2) }),
    matte([1, 1, 1], { occlusionTexture: map(3) }),
    matte([0, 0, 0], { emissiveFactor: [0.5, 1, 1], emissiveTexture: map(0) }),
    matte([0.5, 0.5, 0.5], {}, { metallicFactor: 1, metallicRoughnessTexture: map(3) }),
    matte([0, 0, 1, 0.25], { alphaMode: "BLEND" }),
    matte([1, 0.5, 0], { extensions: glass }, { roughnessFactor: 0 }),
    matte([0.1, 0.2, 0.3], { extensions: { KHR_materials_unlit: {} } }),
  ];
  const parts = materials.map((material, i) => ({ ...square(grid(i)), material }));
  // The sky gives 0.25 from every direction, and a sun at +Z adds 0.5 to a white surface that faces
  // it.
  const sun = {
    light: "sun",
    "light-azimuth": 180,
    "light-elevation": 0,
    "light-size": 0,
    "light-strength": Math.PI / 2,
  };
  const src = save(
    "materials.gltf",
    gltf(parts, () => pictures),
  );
  const picture = render({ src, camera: FRONT, "sky-strength": 0.25, ...sun });
  const at = (i, dx = 0) => lightAt(picture, pixelOf([grid(i)[0] + dx, grid(i)[1], 0], FRONT));
  const white = (sky, cosine) => [1, 0.97, 0.93].map((tint) => 0.25 * sky + 0.5 * tint * cosine);
  const [r, g, b] = white(1, 1);
  assertLight(at(0), [r, toLinear(128) * g, 0], 0.02, "base colour");
  assertLight(at(1, -0.2), [0, 0, b], 0.02, "what a mask keeps");
  assertLight(at(1, 0.2), 0.25, 0.01, "what it cuts");
  assertLight(at(2), white(1, 0.8), 0.02, "normal map");
  assertLight(at(3), white(0.25, 1), 0.02, "occlusion");
  assertLight(at(4), [0.5, toLinear(128), 0], 0.02, "emission");
  assertLight(at(5), [r / 2, g / 2, b / 2], 0.02, "a map that turns the metal off");
  assertLight(at(6), [0.1875, 0.1875, 0.1875 + b / 4], 0.02, "blend");
  assertLight(
    at(7),
    [1, 0.5, 0].map((tint) => 0.25 * (0.04 + 0.96 * tint)),
    0.006,
    "glass",
  );
  assertLight(at(8), [0.1, 0.2, 0.3], 0.01, "unlit");
});

test("shadows lie where the rays from a sun or a point put them, and soften with its size", () => {
  const parts = [
    { ...square([0, 0, -0.5], 1.5), material: matte([1, 1, 1]) },
    { ...square([0.5, 0, 0.5], 0.3), material: matte([0, 0, 0]) },
  ];
  const base = {
    src: save("wall.gltf", gltf(parts)),
    camera: FRONT,
    "sky-strength": 0,
    "light-azimuth": 135,
    "light-elevation": 0,
    "light-strength": 2,
  };
  const onWall = (picture, x, y = 0) => lightAt(picture, pixelOf([x, y, -0.5], FRONT), 0)[0];
  const full = (2 / Math.PI) * Math.cos(45 * DEGREE);

  // The sun is 45° to the right, so the shadow runs from x = −0.8 to −0.2.
  const sharp = render({ ...base, light: "sun", "light-size": 0 });
  const soft = render({ ...base, light: "sun", "light-size": 12 });
  for (const x of [-0.74, -0.5, -0.26]) assert.ok(onWall(sharp, x) < 0.01, `shade at ${x}`);
  for (const x of [-1.3, -0.86, -0.14])
    assert.ok(Math.abs(onWall(sharp, x) - full) < 0.02, `light at ${x}`);
  const [inside, outside] = [-0.74, -0.86].map((x) => onWall(soft, x) / full);
  assert.ok(
    inside > 0.05 && inside < 0.5 && outside > 0.5 && outside < 0.95,
    `${inside}, ${outside}`,
  );
  assert.ok(onWall(soft, -0.5) < 0.02);

  // A near point light needs six shadow maps, and a far one needs only one. Distances are in
  // half-diagonals of the model's bounds.
  for (const distance of [1, 3]) {
    const side = (distance * Math.hypot(3, 3, 1)) / 2 / Math.SQRT2;
    const picture = render({
      ...base,
      light: "point",
      "light-size": 0,
      "light-distance": distance,
    });
    const grown = (side + 0.5) / (side - 0.5);
    const middle = side + (0.5 - side) * grown;
    assert.ok(
      onWall(picture, middle + 0.2 * grown, 0.3 * grown - 0.07) < 0.01,
      "its corner is dark",
    );
    const [x, y] = [middle, 0.3 * grown + 0.08];
    const range = Math.hypot(side - x, y, side + 0.5);
    const expected = ((2 / Math.PI) * 2 * side * side * (side + 0.5)) / range ** 3;
    assert.ok(
      Math.abs(onWall(picture, x, y) / expected - 1) < 0.05,
      `inverse square at ${distance}`,
    );
  }
});

test("the GPU morphs a vertex, and moves it by eight of 256 joints", () => {
  const each = (four) => [...four, ...four, ...four, ...four];
  const skinned = {
    ...square([0, 0, 0], 0.2),
    JOINTS_0: each([0, 1, 2, 3]),
    JOINTS_1: each([128, 200, 254, 255]),
    WEIGHTS_0: each([0.15, 0.15, 0.15, 0.15]),
    WEIGHTS_1: each([0.1, 0.1, 0.1, 0.1]),
    targets: [{ POSITION: each([9, 0, 0]) }, { POSITION: each([0, 2, 0]) }],
    node: { skin: 0, weights: [0, 0.5] },
    material: matte([1, 0, 0]),
  };
  const joints = [...Array(256).keys()];
  const rig = () => ({
    nodes: joints.map((i) => ({ translation: [i === 255 ? 12 : i === 1 ? -2 : 0, 0, 0] })),
    skins: [{ joints: joints.map((i) => i + 2) }],
  });
  const wall = {
    ...square([0, 0, 0], 1.5),
    node: { translation: [0, 0, -1e-2] },
    material: matte([0, 0, 1]),
  };
  const picture = render({ src: save("rig.gltf", gltf([skinned, wall], rig)), camera: FRONT });
  assertLight(
    lightAt(picture, pixelOf([0.1 * 12 - 0.15 * 2, 1, 0], FRONT), 4),
    [1, 0, 0],
    0.02,
    "there",
  );
  assert.ok(countPixels(picture, ([red, green]) => red > 128 && green < 128) < 15 ** 2);
});

test("a mirror shows a thing where the law of reflection says, inside its stencil", () => {
  // With a model 1.8 m tall, the set stands at the origin and is not scaled. The mirror's place
  // comes from src/scenes/model/set.c.
  const parts = [0.1, 1.7].map((y) => ({ ...sphere([0, y, 0], 0.1), material: matte([0, 1, 0]) }));
  const [centre, normal] = [
    [-1.4, 1.08, -0.6],
    [Math.sin(50 * DEGREE), 0, Math.cos(50 * DEGREE)],
  ];
  const height = normal.reduce((sum, part, i) => sum + part * ([0, 1.7, 0][i] - centre[i]), 0);
  const image = [0, 1.7, 0].map((part, i) => part - 2 * height * normal[i]);
  const camera = [20, 10, 5];
  const where = pixelOf(image, camera, [-0.08, 0.8, 0.04]);
  const params = { src: save("column.gltf", gltf(parts)), set: "full", camera };
  const [red, green] = lightAt(render(params), where, 0);
  assert.ok(red < 0.05 && green > 0.7, `${red}, ${green}`);
  const stencil = render({ ...params, stage: "stencil" });
  assert.deepEqual(
    [where, [100, 64]].map((at) => colourAt(stencil, at, 0)[0]),
    [255, 0],
  );
});

test("a mask with a cutoff of 0 hides nothing", () => {
  const material = matte([0, 0.5, 0, 0], { alphaMode: "MASK", alphaCutoff: 0 });
  const src = save("mask.gltf", gltf([{ ...square([0, 0, 0]), material }]));
  assertLight(lightAt(render({ src, camera: FRONT }), [64, 64]), [0, 0.5, 0], 0.03, "the square");
});

test("a grey bump map holds heights", () => {
  const lit = (statement, levelAt) => {
    save(
      "bump.png",
      makePng(64, 64, (x) => [levelAt(x), levelAt(x), levelAt(x), 255]),
    );
    save("bump.mtl", `newmtl a\nKd 0.8 0.8 0.8\nNi 1\n${statement}\n`);
    const corners = "v -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1";
    const src = save("bump.obj", `mtllib bump.mtl\n${corners}\nusemtl a\nf 1/1 2/2 3/3 4/4\n`);
    const sun = { light: "sun", "light-azimuth": 120, "light-elevation": 0, "sky-strength": 0 };
    return lightAt(render({ src, camera: FRONT, shadows: "off", ...sun }), [64, 64]);
  };
  const plain = lit("", () => 0);
  assertLight(
    lit("map_bump bump.png", () => 128),
    plain,
    0.01,
    "a level map",
  );
  // The sun is in the east, so ground that falls toward the east is the brighter.
  const ramp = (sign) => (x) => Math.min(Math.max(128 + sign * 16 * (x - 32), 0), 255);
  const [falling, rising] = [-1, 1].map((sign) => lit("bump bump.png", ramp(sign))[0]);
  assert.ok(rising < plain[0] - 0.01 && falling > plain[0] + 0.01, `${rising} ${plain} ${falling}`);
});
