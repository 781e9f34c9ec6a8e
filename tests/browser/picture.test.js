// Tests what the picture of scene `earth` shows, against geography and the almanac.
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  brightness,
  colourAt,
  countPixels,
  DEGREE,
  difference,
  nativePicture,
  project,
  readPng,
  seenFrom,
} from "../support/pictures.js";
import { slow } from "../support/slow.js";
import {
  assertNear,
  newPage,
  openEmbed,
  openPage,
  ready,
  set,
  site,
  snapshot,
  state,
} from "../support/widget.js";

const PLAIN = { controls: "none", speed: 0, "cube-guide": "off" };
const SIZE = { width: 400, height: 400 };
const SAHARA = [23, 12];
const OUTBACK = [-24, 128];
const GREENLAND = [76, -42];
const ANTARCTICA = [-82, 40];

// Looks straight down on a place. Returns the picture, and a function that gives the pixel of any
// other place.
async function above(page, centre, values, distance = 4) {
  const camera = [centre[1] + 180, centre[0], distance];
  assert.ok(await set(page, { frame: "earth", camera, ...values }));
  const picture = await snapshot(page);
  return { picture, at: (place) => project(picture, distance, seenFrom(centre, place)) };
}

for (const look of ["real", "classic"]) {
  test(`${look}: known places are lit or dark at known instants`, async () => {
    const page = await openEmbed({ ...PLAIN, look }, SIZE);
    const cases = [
      [SAHARA, "2026-03-20T11:00Z", true],
      [SAHARA, "2026-03-20T23:00Z", false],
      [OUTBACK, "2026-03-20T03:00Z", true],
      [OUTBACK, "2026-03-20T15:00Z", false],
      [GREENLAND, "2026-06-21T15:00Z", true],
      [GREENLAND, "2026-12-21T03:00Z", false],
      [ANTARCTICA, "2026-12-21T12:00Z", true],
      [ANTARCTICA, "2026-06-21T12:00Z", false],
    ];
    for (const [index, [place, time, isLit]] of cases.entries()) {
      const model = index % 4 < 2 ? "precise" : "textbook";
      const { picture, at } = await above(page, place, { time, model });
      const level = brightness(picture, at(place), 2);
      assert.ok(isLit ? level > 90 : level < 45, `${place} at ${time} is ${level}`);
    }
  });

  test(`${look}: east is on the right, north is up, and evening comes from the east`, async () => {
    const page = await openEmbed(
      { ...PLAIN, look, camera: "0,0,4", time: "2026-03-20T12:07Z" },
      SIZE,
    );
    const noon = await snapshot(page);
    const isSand = (place) => {
      const [red, , blue] = colourAt(noon, project(noon, 4, seenFrom([0, 0], place)), 2);
      return red > blue;
    };
    assert.deepEqual(
      [
        [22, 28],
        [22, -28],
        [-22, -5],
        [22, -5],
      ].map(isSand),
      [true, false, false, true],
    );

    const { picture, at } = await above(page, [20, 22], { time: "2026-03-20T16:40Z" });
    assert.ok(at([20, -10])[0] < at([20, 50])[0]);
    assert.ok(brightness(picture, at([20, -10])) > 3 * brightness(picture, at([20, 50])));
  });

  test(`${look}: no seam at longitude 180 and no pinch at a pole`, async () => {
    const page = await openEmbed({ ...PLAIN, look, "earth-specular": 0 }, SIZE);
    const pacific = await above(page, [20, 180], { time: "2026-06-21T03:30Z" });
    const step = (x) => {
      let sum = 0;
      for (let y = 130; y < 270; y++) {
        sum +=
          colourAt(pacific.picture, [x, y], 0)[2] - colourAt(pacific.picture, [x - 1, y], 0)[2];
      }
      return Math.abs(sum) / 140;
    };
    for (const x of [199, 200, 201]) assert.ok(step(x) < 1.2, `a step of ${step(x)} at ${x}`);

    const { picture } = await above(page, [-90, 0], { time: "2026-12-21T12:00Z" }, 1.5);
    const ring = Array.from({ length: 48 }, (_, i) =>
      brightness(picture, [200 + 5 * Math.cos(i / 7.6), 200 + 5 * Math.sin(i / 7.6)], 0),
    );
    assert.ok(Math.min(...ring) > 60 && Math.max(...ring) - Math.min(...ring) < 9, String(ring));
  });

  test(`${look}: the cube shines on the night side`, async () => {
    // At this time the cube is half way round its orbit in the XZ plane. It is upright after each
    // whole minute.
    const values = { time: "2700 s", inclination: 0, camera: "180,0,3", "cube-scale": 30 };
    const page = await openEmbed({ ...PLAIN, look, ...values }, SIZE);
    const picture = await snapshot(page);
    const half = (30 * 25) / 6370;
    const nearCorner = project(picture, 3, [-0.8 * half, 0.8 * half, 6770 / 6370 + half]);
    const logosGold = [255, 196, 64];
    for (const [c, level] of colourAt(picture, nearCorner).entries())
      assertNear(level, logosGold[c], 6);
    assert.ok(brightness(picture, project(picture, 3, [0, -1.3 * half, 6770 / 6370 + half])) < 45);
  });
}

test(
  "classic: the shading is Phong's sum, under a sun of 0.9 and ambient light of 0.05",
  slow,
  async () => {
    const page = await openEmbed(
      { ...PLAIN, look: "classic", time: "2026-03-20T11:20Z", camera: "0,0,4" },
      SIZE,
    );
    const black = {
      "earth-ambient": 0,
      "earth-diffuse": 0,
      "earth-specular": 0,
      "earth-emissive": 0,
    };
    const point = seenFrom([0, 0], [23, 0]); // the Sahara, as the Sun is over longitude 12°
    const red = async (values, where = point) => {
      await set(page, { ...black, ...values });
      const picture = await snapshot(page);
      return colourAt(picture, project(picture, 4, where))[0];
    };
    const map = await red({ "earth-emissive": 1 });
    assert.ok(map > 130);
    assertNear(await red({}), 0, 0);
    assertNear(await red({ "earth-ambient": 1 }), 0.05 * map, 1);
    assertNear(await red({ "earth-diffuse": "0.5,1,1" }), 0.5 * 0.9 * point[2] * map, 1.5);
    assertNear(await red({ "earth-specular": 1 }, [0, 0, 1]), 0.9 * 255, 2);
    // The reflected ray leaves at twice the latitude, and the eye is slightly on the other side of
    // the Z axis.
    const offMirror = 46 * DEGREE + Math.atan2(point[1], 4 - point[2]);
    assertNear(
      await red({ "earth-specular": 1, "earth-shininess": 2 }),
      0.9 * 255 * Math.cos(offMirror) ** 2,
      3,
    );
  },
);

test("the first frame has the season's snow, before any large map has loaded", slow, async () => {
  const files = ["day.webp", "tints.jpg", "snow.webp"].map((name) => `/assets/earth-${name}`);
  let release;
  const held = new Promise((resolve) => (release = resolve));
  for (const file of files) site.routes[file] = () => held.then(() => false);
  const siberia = { ...PLAIN, frame: "earth", camera: "255,58,4" };
  const blueOn = async (time) => {
    const page = await openEmbed({ ...siberia, time }, SIZE);
    return colourAt(readPng(await page.screenshot()), [200, 200], 3)[2];
  };
  assert.ok((await blueOn("2027-02-15T07:00Z")) > 105);
  assert.ok((await blueOn("2027-07-15T07:00Z")) < 80);
  release();
  for (const file of files) delete site.routes[file];
});

test("real: cities shine at night only, and twilight fades between", slow, async () => {
  const page = await openEmbed(PLAIN, SIZE);
  const cairo = [30.05, 31.25];
  const night = await above(page, cairo, { time: "2026-03-20T22:00Z" }, 2.5);
  const [red, , blue] = colourAt(night.picture, night.at(cairo));
  assert.ok(red > 150 && red > blue + 15, `Cairo is ${red}, ${blue}`);
  assert.ok(brightness(night.picture, night.at([23, 25])) < 30);

  // On the ice sheet with the Sun at 10°, then 3°, 9° and 23° below the horizon.
  const levels = [];
  for (const day of ["02-22", "03-28", "04-13", "06-21"]) {
    const { picture, at } = await above(page, [-90, 0], { time: `2026-${day}` });
    levels.push(brightness(picture, at([-90, 0])));
  }
  assert.ok(
    levels.every((level, i) => i === 0 || level < levels[i - 1] - 5),
    String(levels),
  );
  assert.ok(levels[1] > 1.8 * levels[3], String(levels));
});

test("real: the Sun glints on water and not on land", slow, async () => {
  const page = await openEmbed({ ...PLAIN, camera: "0,0,4" }, SIZE);
  const gain = async (time) => {
    await set(page, { time });
    const picture = await snapshot(page);
    return colourAt(picture, [200, 200], 2)[0] - colourAt(picture, [200, 160], 2)[0];
  };
  assert.ok((await gain("2026-03-20T22:00Z")) > 80); // the Pacific
  assert.ok((await gain("2026-03-20T10:30Z")) < 15); // the Congo
});

test("real: a blue rim lies outside the lit limb, and a faint one outside the dark limb", async () => {
  const page = await openEmbed({ ...PLAIN, camera: "90,0,4", time: "2026-03-20T12:00Z" }, SIZE);
  const picture = await snapshot(page);
  const limb = 200 / Math.tan(18 * DEGREE) / Math.sqrt(15);
  const [red, , blue] = colourAt(picture, [200 - limb - 1, 200], 0);
  assert.ok(blue > 70 && blue > red + 30, `${red}, ${blue}`);
  assert.ok(brightness(picture, [200 - limb - 14, 200], 0) < 6);
  const glow = brightness(picture, [200 + limb + 0.5, 200], 0);
  assert.ok(glow > 15 && glow < blue / 2, `${glow}`);
});

test("real: Orion and Sirius are where the catalogue has them", async () => {
  // With frame=earth the camera looks at declination −pitch and at right ascension yaw + sidereal
  // time, which was 280.4606° at the epoch of the coordinates below.
  const camera = [90 - 280.4606, 4, 200];
  const page = await openEmbed(
    { ...PLAIN, time: "2000-01-01T12:00Z", frame: "earth", camera },
    SIZE,
  );
  const picture = await snapshot(page);
  const star = (ra, dec) => {
    const [east, north, ahead] = seenFrom([-4, 90], [dec, ra]);
    // Seen from inside the sky, east is on the left.
    return colourAt(picture, project(picture, 0, [-east, north, -ahead]), 1);
  };
  const [betelgeuse, rigel, sirius] = [
    star(88.793, 7.407),
    star(78.634, -8.202),
    star(101.287, -16.716),
  ];
  for (const colour of [betelgeuse, rigel, sirius])
    assert.ok(Math.max(...colour) > 150, String(colour));
  assert.ok(betelgeuse[0] > betelgeuse[2] + 20 && rigel[2] > rigel[0]);
  assert.ok(Math.max(...star(91.207, 7.407)) < 40, "Betelgeuse's mirror image");
});

test("edges are antialiased", async () => {
  const lit = { look: "classic", "earth-emissive": 1, "earth-diffuse": 0, "earth-specular": 0 };
  const page = await openEmbed({ ...PLAIN, ...lit }, SIZE);
  const { picture } = await above(page, [-90, 0], {}, 4);
  const limb = 200 / Math.tan(18 * DEGREE) / Math.sqrt(15);
  let partial = 0;
  for (let i = 0; i < 200; i++) {
    const along = (r) => brightness(picture, [200 + r * Math.cos(i), 200 + r * Math.sin(i)], 0);
    partial += along(limb) > 0.15 * along(limb - 2) && along(limb) < 0.8 * along(limb - 2);
  }
  assert.ok(partial > 60, `${partial} of 200 edge pixels are partly covered`);
});

test("the aids and the cube's marker are drawn in their places", slow, async () => {
  const page = await openEmbed({ ...PLAIN, labels: "off", time: "2026-03-20T00:00Z" }, SIZE);
  const { picture, at } = await above(page, [0, 0], { show: "equator,axis", observer: "-30,10" });
  const [equator, observer] = [
    colourAt(picture, at([0, -20]), 0),
    colourAt(picture, at([-30, 10])),
  ];
  assert.ok(equator[0] > 200 && equator[1] < 140, String(equator));
  assert.ok(observer[1] > 230 && observer[0] < 140, String(observer));
  assert.ok(brightness(picture, project(picture, 4, [0, 1.12, 0]), 0) > 200);

  await set(page, {
    frame: "sun",
    camera: "0,0,4",
    show: "none",
    time: "1380 s",
    "cube-guide": true,
  });
  const [x, y] = project(picture, 4, (await state(page)).nodes.cube.world.slice(12));
  const marked = await snapshot(page);
  assert.ok(brightness(marked, [x + 9.3, y], 0) > 150 && brightness(marked, [x + 5, y], 0) < 60);

  const pale = (colour) => Math.min(...colour) > 200;
  await set(page, { "label-scale": 1.5 });
  const unlabelled = countPixels(await snapshot(page), pale);
  await set(page, { labels: true });
  assert.ok(countPixels(await snapshot(page), pale) > unlabelled + 30);
});

test("browser and native pictures agree", async () => {
  // Each host draws text with its own font engine, so labels.test.js compares the labels.
  let values = { labels: "off" };
  const page = await openEmbed(
    { ...values, controls: "none", speed: 0 },
    { width: 480, height: 360 },
  );
  const aids = "axis,equator,tropics,graticule,ecliptic,terminator,subsolar,analemma";
  const views = [
    { time: "2026-06-21T17:00Z" },
    { time: "2026-12-21T22:00Z", camera: "163,6,3.6", show: aids, observer: "48,11" },
    {
      time: "2026-11-03T12:10Z",
      look: "classic",
      "cube-scale": 30,
      show: "textbook-error,normals",
    },
  ];
  let previous;
  for (const view of views) {
    values = { ...values, ...view };
    await set(page, view);
    const native = nativePicture(values, "480x360");
    const picture = await snapshot(page);
    const { mean, share } = difference(picture, native);
    assert.ok(mean < 1 && share < 0.003, `mean ${mean}, share ${share}`);
    if (previous) assert.ok(difference(picture, previous).mean > 5);
    previous = native;
  }
});

test("flat varyings come from the first vertex, where the browser offers that", async () => {
  const page = await newPage();
  await page.addInitScript(() => {
    const { prototype } = WebGL2RenderingContext;
    const { getExtension } = prototype;
    const provoking = {
      FIRST_VERTEX_CONVENTION_WEBGL: 0x8e4d,
      provokingVertexWEBGL: (convention) => (window.convention = convention),
    };
    prototype.getExtension = function (name) {
      return name === "WEBGL_provoking_vertex" ? provoking : getExtension.call(this, name);
    };
  });
  await ready(await openPage('<tellurion-view scene="bounce"></tellurion-view>', { page }));
  assert.equal(await page.evaluate(() => convention), 0x8e4d);
});
