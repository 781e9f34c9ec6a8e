// Tests pictures of the Earth's seasons, of the Moon's shadow, and of the Moon from the ground. The
// astronomical numbers are from Swiss Ephemeris.
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  brightness,
  colourAt,
  DEGREE,
  nativePicture,
  nativeState,
  project,
  seenFrom,
} from "../support/pictures.js";
import { FULL, slow } from "../support/slow.js";

const LUXOR = [25.699, 32.642];
const ECLIPSE = "2027-08-02T10:05Z";
const PLAIN = { "cube-guide": "off", "cube-scale": 0, labels: "off" };

// Looks straight down on a place. Returns a function that gives the colour of any other place.
function above(centre, params, distance = 4, size = "300x300") {
  const camera = [centre[1] + 180, centre[0], distance];
  const picture = nativePicture({ ...PLAIN, frame: "earth", camera, ...params }, size);
  return (place, reach = 1) =>
    colourAt(picture, project(picture, distance, seenFrom(centre, place)), reach);
}

// The classic look with only the emissive term shows the map's own colours, by day or night.
const mapOn = (time, centre, distance) =>
  above(
    centre,
    {
      time,
      look: "classic",
      "earth-emissive": 1,
      "earth-ambient": 0,
      "earth-diffuse": 0,
      "earth-specular": 0,
    },
    distance,
  );

const isSnow = ([red, , blue]) => red > 110 && blue > 0.9 * red;

test("snow comes and goes with the seasons, in both hemispheres", () => {
  const siberia = [66, 100];
  const moscow = [55.8, 37.6];
  const delhi = [28.6, 77.2];
  const snowy = (time) => {
    const colourOf = mapOn(time, [55, 70]);
    return [siberia, moscow, delhi].map((place) => isSnow(colourOf(place)));
  };
  assert.deepEqual(snowy("2027-01-20"), [true, true, false]);
  assert.deepEqual(snowy("2027-07-15"), [false, false, false]);
  if (!FULL) return;
  assert.deepEqual(snowy("2027-04-30"), [true, false, false]);
  assert.deepEqual(snowy("1627-11-01"), [true, false, false]);
  const andes = [-35, -70.3];
  assert.ok(isSnow(mapOn("2027-07-25", andes, 1.5)(andes)));
  assert.ok(!isSnow(mapOn("2027-01-25", andes, 1.5)(andes)));
});

test(
  "the Sahel greens in its rainy season, while the sea and the ice stay as they are",
  slow,
  () => {
    const [dry, wet] = ["2027-02-15", "2027-08-15"].map((time) => mapOn(time, [35, 0]));
    const greenness = ([red, green]) => green / red;
    assert.ok(greenness(wet([12.5, 35], 2)) > 1.15 * greenness(dry([12.5, 35], 2)));
    for (const place of [
      [30, -40],
      [70, -42],
    ])
      assert.deepEqual(wet(place), dry(place));
  },
);

test("the map does not jump at New Year", slow, () => {
  const [before, after] = ["2026-12-31T22:00Z", "2027-01-01T04:00Z"].map((time) =>
    mapOn(time, [30, 30]),
  );
  for (let lat = -10; lat <= 65; lat += 5)
    for (const [channel, level] of before([lat, 30], 2).entries())
      assert.ok(Math.abs(level - after([lat, 30], 2)[channel]) < 4, `at latitude ${lat}`);
});

test("the real look, the flat map and the orrery have the seasons too", slow, () => {
  const siberia = [58, 75];
  const views = {
    real: (time) => above(siberia, { time })(siberia, 3),
    map: (time) => {
      const params = { ...PLAIN, time, orbit: "geostationary", map: "large" };
      return colourAt(nativePicture(params, "360x180"), [180 + 75, 90 - 58], 1);
    },
    orrery: (time) => {
      const params = { time, view: "ride", frame: "body", camera: "255,58,36", show: "none" };
      return colourAt(nativePicture(params, "200x200", "orrery"), [100, 100], 3);
    },
  };
  for (const [name, colourOn] of Object.entries(views)) {
    assert.ok(isSnow(colourOn("2027-02-15T07:00Z")), name);
    assert.ok(!isSnow(colourOn("2027-07-15T07:00Z")), name);
  }
});

test("the Moon's shadow lies on Luxor, and fades to the edge of the penumbra", () => {
  // On Luxor's meridian half of the Sun is covered at 12.6° north, and none south of 5.1° south.
  const on = (lat) => [lat, LUXOR[1]];
  const seen = (params) => above(on(10), { time: ECLIPSE, ...params }, 2.2, "500x500");
  const [during, dayBefore] = [seen({}), seen({ time: "2027-08-01T10:05Z" })];
  assert.ok(Math.max(...during(LUXOR)) < 25);
  assert.ok(dayBefore(LUXOR)[0] > 150);

  // This undoes the gamma and the tone mapping of colour.glsl.
  const light = ([red]) => Math.tan(Math.asin(((red / 255 + 0.055) / 1.055) ** 2.4));
  const sunlit = (lat) => light(during(on(lat), 2)) / light(dayBefore(on(lat), 2));
  assert.ok(Math.abs(sunlit(12.6) - 0.5) < 0.04);
  assert.ok(Math.abs(sunlit(-6) - 1) < 0.02);

  const outlined = seen({ show: "shadow-edges" });
  const ink = (lat) => outlined(on(lat), 0)[0] - during(on(lat), 0)[0];
  assert.ok(Math.max(ink(-5.2), ink(-5.1), ink(-5)) > 25);
  assert.deepEqual([ink(-4.6), ink(-5.6)], [0, 0]);
});

test(
  "the flat map has the shadow, but the textbook model and the classic look have none",
  slow,
  () => {
    const params = { ...PLAIN, time: ECLIPSE, orbit: "geostationary", map: "large" };
    const map = nativePicture(params, "720x360");
    assert.ok(brightness(map, [2 * (180 + LUXOR[1]), 2 * (90 - LUXOR[0])], 0) < 80);
    for (const other of [{ model: "textbook" }, { look: "classic" }])
      assert.ok(above(LUXOR, { time: ECLIPSE, ...other })(LUXOR)[0] > 120);
  },
);

test("the Sun is nearest in January", () => {
  const distance = (time) => nativeState({ time }).readouts.sun_distance_au;
  assert.ok(Math.abs(distance("2027-01-04") - 0.983335) < 1e-5);
  assert.ok(Math.abs(distance("2027-07-04") - 1.016724) < 1e-5);
});

// Returns the offsets, right and up from the Moon's centre, of the pixels in a square round it that
// are brighter than `level`. The square is the inset's, or else the whole picture's.
function litPixels(params, level) {
  const picture = nativePicture(
    { model: "precise", show: "phase", labels: "off", ...params },
    "600x450",
    "orrery",
  );
  const [centreX, centreY, reach] = params.view === "look" ? [300, 225, 120] : [74, 374, 62];
  const lit = [];
  for (let up = -reach; up <= reach; up++)
    for (let right = -reach; right <= reach; right++)
      if (colourAt(picture, [centreX + right, centreY - up], 0)[1] > level) lit.push([right, up]);
  return lit;
}

// The azimuths and altitudes are those of the first quarter, soon after sunset.
const EVENINGS = {
  Sydney: {
    params: { observer: "-33.87,151.21", time: "2027-03-15T09:00Z" },
    sun: [260.3, -10.3],
    moon: [340.7, 24.9],
    side: -1,
  },
  Berlin: {
    params: { observer: "52.52,13.4", time: "2027-03-15T18:00Z" },
    sun: [277.7, -8.4],
    moon: [203, 63.3],
    side: 1,
  },
};

for (const [town, { params, sun, moon, side }] of Object.entries(EVENINGS)) {
  test(`from ${town} the waxing Moon is lit on the ${side > 0 ? "right" : "left"}`, () => {
    const [apart, sunUp, moonUp] = [sun[0] - moon[0], sun[1], moon[1]].map((d) => d * DEGREE);
    const towardSun = Math.atan2(
      Math.cos(sunUp) * Math.sin(apart),
      Math.sin(sunUp) * Math.cos(moonUp) - Math.cos(sunUp) * Math.sin(moonUp) * Math.cos(apart),
    );
    const further = [
      [{ view: "look" }, 4],
      [{ model: "textbook" }, 12],
    ];
    for (const [view, tolerance] of [[{}, 4], ...(FULL ? further : [])]) {
      const lit = litPixels({ ...params, ...view }, 60);
      const [right, up] = [0, 1].map((axis) => lit.reduce((sum, pixel) => sum + pixel[axis], 0));
      assert.equal(Math.sign(right), side);
      const error = (Math.atan2(right, up) - towardSun) / DEGREE;
      assert.ok(Math.abs(error) < tolerance, `${JSON.stringify(view)} is off by ${error}°`);
    }
  });
}

test(
  "from Luxor the Moon hides the Sun only between the second and the third contact",
  slow,
  () => {
    const sunPixels = (time) =>
      litPixels({ observer: LUXOR, time: `2027-08-02T${time}Z` }, 170).length;
    assert.ok(sunPixels("10:00") > 20);
    assert.deepEqual([sunPixels("10:02:40"), sunPixels("10:08")], [0, 0]);
    assert.ok(sunPixels("10:10:30") > 20);
  },
);
