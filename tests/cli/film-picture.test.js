// Tests what a film's picture shows, using small generated films.
import assert from "node:assert/strict";
import { test } from "node:test";
import { gltf, lightAt, matte, save, sphere, square } from "../support/pbr.js";
import { brightness, colourAt, nativePicture } from "../support/pictures.js";

const SIDE = 96;
const EYE = [0, 2, 6];
const BARE = { bloom: "off", labels: "off", antialiasing: "off" };

// Projects a point to a pixel. The eye looks along −Z, with a 40° field of view.
const pixelOf = ([x, y, z]) => {
  const scale = SIDE / 2 / Math.tan(Math.PI / 9) / (EYE[2] - z);
  return [SIDE / 2 + scale * x, SIDE / 2 - scale * (y - EYE[1])];
};

function render(parts, film, params = {}) {
  save("set.gltf", gltf(parts));
  const whole = { version: 1, set: "set.gltf", path: [[0, 0, 2, 0, 6, 0, 0, 1]], ...film };
  const src = save("film.json", JSON.stringify(whole));
  return nativePicture({ ...BARE, src, ...params }, `${SIDE}x${SIDE}`, "film");
}

const greenBall = (centre) => ({
  ...sphere(centre, 0.6, 12),
  material: matte([0, 0, 0], { emissiveFactor: [0, 1, 0] }),
});
const greenness = (picture, point) => {
  const [red, green] = lightAt(picture, pixelOf(point));
  return green - red;
};

test("mirror and pane show what is behind the camera, and the pane only until it breaks", () => {
  const parts = [greenBall([2, 2, 7]), greenBall([-2, 2, 7])];
  const film = {
    mirror: { centre: [-1, 2, 0], size: [1.6, 2] },
    glass: { centre: [1, 2, 0], size: [1.6, 2], yaw: 180, breaks: 1, shards: 5 },
  };
  const whole = render(parts, film, { time: 0.9 });
  const [inMirror, inPane] = [-2, 2].map((x) => greenness(whole, [x, 2, -7]));
  const beside = greenness(whole, [2, 3.2, -7]);
  assert.ok(inMirror > 0.3, `${inMirror}`);
  assert.ok(inPane > beside + 0.05 && inPane < inMirror / 2, `${inPane} and ${beside}`);
  const broken = render(parts, film, { time: 6 });
  assert.ok(greenness(broken, [2, 2, -7]) < beside + 0.02);
  assert.ok(greenness(broken, [-2, 2, -7]) > 0.3);
});

test("a room's light and its lamp stay inside it, and follow their keys", () => {
  const parts = [-1, 1].map((x) => ({ ...square([x, 2, 0]), material: matte([0.5, 0.5, 0.5]) }));
  const film = {
    sun: { strength: 0 },
    room: {
      centre: [-2, 2, 0],
      size: [4, 4, 4],
      daylight: 0,
      colour: [
        [1, 0, 0, 1],
        [2, 0, 0, 0],
      ],
    },
    lamps: [
      {
        at: [-0.1, 2, 1],
        colour: [
          [1, 0, 0, 0],
          [2, 5, 0, 0],
        ],
        pulse: 1,
      },
    ],
  };
  const [blue, red, dark] = [0, 2, 2.5].map((time) => render(parts, film, { time }));
  const inside = (picture) => colourAt(picture, pixelOf([-1, 2, 0]));
  const outside = (picture) => colourAt(picture, pixelOf([1, 2, 0]));
  assert.ok(inside(blue)[2] > 120 && inside(blue)[0] < 40, `${inside(blue)}`);
  assert.ok(inside(red)[0] > 120 && inside(red)[2] < 40, `${inside(red)}`);
  assert.ok(Math.max(...inside(dark)) < 5, `${inside(dark)}`);
  assert.deepEqual(outside(red), outside(blue));
  assert.ok(Math.min(...outside(blue)) > 30);
});

for (const [name, ground] of [
  ["plain", undefined],
  ["terrain", { level: 0 }],
]) {
  test(`the set's shadow falls on the ${name}, where the sun puts it`, () => {
    const label = `PDS_VERSION_ID = PDS3\nRECORD_BYTES = 512\n^IMAGE = 2\nMAP_SCALE = 1 <METERS/PIXEL>
OBJECT = IMAGE\nLINES = 64\nLINE_SAMPLES = 64\nSAMPLE_BITS = 8\nSAMPLE_TYPE = UNSIGNED_INTEGER\nEND_OBJECT = IMAGE\nEND\n`;
    const terrain = save("flat.img", label.padEnd(512) + "d".repeat(4096));
    const ball = { ...sphere([1, 2, -3], 1, 12), material: matte([0.5, 0.5, 0.5]) };
    const picture = render([ball], { ground, sun: { azimuth: 90, elevation: 45 } }, { terrain });
    const [shaded, lit] = [-1, 2].map((x) => brightness(picture, pixelOf([x, 0, -3])));
    assert.ok(shaded < 0.75 * lit, `${shaded} and ${lit}`);
  });
}

test("shards reflect the sky where there is only black behind them", () => {
  const wall = { ...square([0, 2, -1], 3), material: matte([0, 0, 0]) };
  const glass = { centre: [0, 2, 0], size: [2, 2], breaks: 0, shards: 30 };
  const picture = render([wall], { glass, sun: { strength: 0 } }, { time: 0.001 });
  const [red, , blue] = colourAt(picture, pixelOf([0.5, 2.6, 0]), 3);
  assert.ok(red > 60 && red > blue, `the sky is butterscotch, and this has ${red} and ${blue}`);
  assert.ok(brightness(picture, pixelOf([1.5, 2.6, 0])) < 15);
});
