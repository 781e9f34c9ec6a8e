// Tests the scene `sky` in the native program: its read-outs against Swiss Ephemeris, and the facts
// that its pictures show.
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  brightness,
  colourAt,
  countPixels,
  DEGREE,
  flags,
  nativePicture,
  parseState,
  tellurion,
} from "../support/pictures.js";
import { swissPlace } from "../support/swiss.js";

const BERLIN = "52.52,13.41";
const SYDNEY = "-33.87,151.21";
const LUXOR = "25.699,32.642";
const SIDE = 200;
const CENTRE = [SIDE / 2, SIDE / 2];
const BARE = { labels: "off", inset: "off", show: "none" };

const draw = (params) => nativePicture({ ...BARE, ...params }, `${SIDE}x${SIDE}`, "sky");
const readouts = (params) =>
  parseState(tellurion("state", "sky", ...flags(params)).stdout).readouts;
const near = (actual, expected, tolerance, what = "") =>
  assert.ok(
    actual !== null && Math.abs(actual - expected) <= tolerance,
    `${what} ${actual}, not ${expected}`,
  );

// The stereographic projection of a place, for a view of [azimuth, altitude] that is `field` wide.
function pixelOf({ azimuth, altitude }, [viewAzimuth, viewAltitude], field) {
  const [a, h, h0] = [azimuth - viewAzimuth, altitude, viewAltitude].map((x) => x * DEGREE);
  const cosine = Math.sin(h0) * Math.sin(h) + Math.cos(h0) * Math.cos(h) * Math.cos(a);
  const scale = SIDE / 2 / Math.tan((field * DEGREE) / 4) / (1 + cosine);
  const up = Math.cos(h0) * Math.sin(h) - Math.sin(h0) * Math.cos(h) * Math.cos(a);
  return [SIDE / 2 + scale * Math.cos(h) * Math.sin(a), SIDE / 2 - scale * up];
}

// Returns the centre and the extent of the pixels that are brighter than a level.
function patchOf({ data, width }, level) {
  const points = [];
  for (let i = 0; i < data.length / 4; i++)
    if (data[4 * i] > level) points.push([(i % width) + 0.5, Math.floor(i / width) + 0.5]);
  assert.ok(points.length > 0, "nothing is bright");
  const [xs, ys] = [0, 1].map((axis) => points.map((point) => point[axis]));
  const mean = (list) => list.reduce((a, b) => a + b) / list.length;
  const extent = (list) => Math.max(...list) - Math.min(...list) + 1;
  return { x: mean(xs), y: mean(ys), width: extent(xs), height: extent(ys), area: points.length };
}

test("the read-outs agree with Swiss Ephemeris", () => {
  const time = "2024-03-09T21:17:00Z";
  for (const target of "sun moon mercury venus mars jupiter saturn uranus neptune Sirius".split(
    " ",
  )) {
    const ours = readouts({ time, observer: SYDNEY, target });
    const swiss = swissPlace(time, SYDNEY, target);
    const bound = 5 / 3600;
    near(ours.target_ra_deg, swiss.ra, bound / Math.cos(swiss.dec * DEGREE), target);
    near(ours.target_dec_deg, swiss.dec, bound, target);
    near(ours.target_altitude_deg, swiss.altitude, bound, target);
    near(ours.target_azimuth_deg, swiss.azimuth, bound / Math.cos(swiss.altitude * DEGREE), target);
    if (target === "Sirius") continue;
    near(ours.target_distance_au / swiss.distance, 1, 2e-4, target);
    near(ours.target_magnitude, swiss.magnitude, target === "moon" ? 1 : 0.15, target);
    if (target !== "sun") near(ours.target_illuminated_fraction, swiss.lit, 0.003, target);
  }
});

test("the eclipse's read-outs are those of Luxor, and empty where it cannot be seen", () => {
  const time = "2027-08-02T10:05Z";
  const luxor = readouts({ time, observer: LUXOR });
  assert.equal(luxor.eclipse_obscuration, 1);
  for (const [i, clock] of ["08:40:18", "10:02:08", "10:08:29", "11:26:35"].entries())
    near(luxor[`eclipse_c${i + 1}_unix`], Date.parse(`2027-08-02T${clock}Z`) / 1000, 10);
  const berlin = readouts({ time: "2027-08-02T09:15Z", observer: BERLIN });
  assert.ok(berlin.eclipse_obscuration > 0.25 && berlin.eclipse_obscuration < 0.45);
  assert.deepEqual([berlin.eclipse_c1_unix > 0, berlin.eclipse_c2_unix], [true, null]);
  // The axis of the shadow leaves the Earth again here, at night.
  const night = readouts({ time, observer: "-10,-147" });
  assert.deepEqual([night.eclipse_obscuration, night.eclipse_c1_unix], [0, null]);
});

test("the Sun is at its pixel, in its true size", () => {
  const time = "2026-06-21T14:00Z";
  const sun = swissPlace(time, BERLIN, "sun");
  const direction = [Math.round(sun.azimuth) + 1, Math.round(sun.altitude) - 1];
  const disc = patchOf(
    draw({ time, observer: BERLIN, direction, field: 5, atmosphere: "off", stars: "off" }),
    128,
  );
  const [x, y] = pixelOf(sun, direction, 5);
  near(disc.x, x, 0.3);
  near(disc.y, y, 0.3);
  // The Sun is 31.5′ wide at the June solstice.
  near(2 * Math.sqrt(disc.area / Math.PI), (31.5 / 60 / 5) * SIDE, 0.8);
});

test("refraction lifts and flattens the setting Sun", () => {
  const time = "2026-03-20T17:15Z";
  const sun = swissPlace(time, BERLIN, "sun");
  assert.ok(sun.altitude < 0);
  const view = { time, observer: BERLIN, direction: [sun.azimuth, 0], field: 2 };
  const disc = patchOf(draw(view), 240);
  near(disc.y, pixelOf({ ...sun, altitude: sun.refracted }, [sun.azimuth, 0], 2)[1], 5);
  assert.ok(disc.height / disc.width > 0.75 && disc.height / disc.width < 0.9);
});

test("Polaris stands in the north, as high as the latitude", () => {
  for (const latitude of [20, 52, 70]) {
    const observer = `${latitude},10`;
    const time = "2026-01-17T23:00Z";
    const picture = draw({ time, observer, direction: [0, latitude], field: 4, atmosphere: "off" });
    const star = patchOf(picture, 235);
    const [x, y] = pixelOf(swissPlace(time, observer, "Polaris"), [0, latitude], 4);
    near(Math.hypot(star.x - x, star.y - y), 0, 0.7);
    near(Math.hypot(star.x - SIDE / 2, star.y - SIDE / 2), (0.63 / 4) * SIDE, 2);
  }
});

test("the waxing Moon is lit on the right in Berlin, and on the left in Sydney", () => {
  // Both are at first quarter, with the Moon near the meridian.
  const sides = (observer, time) => {
    const picture = draw({ time, observer, target: "moon", field: 0.8 });
    return [-35, 35].map((dx) => brightness(picture, [SIDE / 2 + dx, SIDE / 2], 8));
  };
  const [berlinLeft, berlinRight] = sides(BERLIN, "2026-01-26T17:30Z");
  const [sydneyLeft, sydneyRight] = sides(SYDNEY, "2026-06-22T08:10Z");
  assert.ok(berlinRight > berlinLeft + 60, `${berlinLeft}, ${berlinRight}`);
  assert.ok(sydneyLeft > sydneyRight + 60, `${sydneyLeft}, ${sydneyRight}`);
});

test("the full Moon has its dark seas above in Berlin, and below in Sydney", () => {
  const halves = (observer, time) => {
    const picture = draw({ time, observer, target: "moon", field: 0.8 });
    return [-32, 38].map((dy) => brightness(picture, [SIDE / 2, SIDE / 2 + dy], 14));
  };
  const [berlinTop, berlinBottom] = halves(BERLIN, "2026-01-02T22:40Z");
  const [sydneyTop, sydneyBottom] = halves(SYDNEY, "2026-01-03T14:10Z");
  assert.ok(berlinTop < berlinBottom - 15, `${berlinTop}, ${berlinBottom}`);
  assert.ok(sydneyBottom < sydneyTop - 15, `${sydneyTop}, ${sydneyBottom}`);
});

test("the sky is blue by day and red at sunset, and the stars come out by magnitude", () => {
  const at = (clock, altitude) =>
    draw({
      time: `2026-03-18T${clock}Z`,
      observer: BERLIN,
      direction: [265, altitude],
      planets: "off",
    });
  const [red, , blue] = colourAt(at("11:00", 30), CENTRE);
  assert.ok(blue > 170 && blue > red + 40);
  const glow = colourAt(at("17:20", 2), CENTRE);
  assert.ok(glow[0] > glow[2] + 50, String(glow));
  // A star is a pixel that is much brighter than the pixels on both sides of it.
  const counts = ["17:20", "18:00", "18:30", "20:00"].map((clock) => {
    const { data } = at(clock, 60);
    return data.filter((v, i) => i % 4 === 1 && v > data[i - 12] + 20 && v > data[i + 12] + 20)
      .length;
  });
  assert.equal(counts[0], 0);
  assert.ok(
    counts[1] > 0 && counts[2] > 3 * counts[1] && counts[3] > 1.5 * counts[2],
    String(counts),
  );
});

test("a solar eclipse has its bite, its dark sky and its corona", () => {
  const at = (clock, field) =>
    draw({ time: `2027-08-02T${clock}Z`, observer: LUXOR, target: "sun", field });
  const [whole, bitten] = ["08:30", "09:25"].map((clock) => patchOf(at(clock, 1), 200).area);
  const [sun, moon] = ["sun", "moon"].map((body) => swissPlace("2027-08-02T09:25Z", LUXOR, body));
  // The area that two discs share, in radii of the Sun. The Moon is 1.078 times as wide.
  const d =
    Math.hypot((sun.ra - moon.ra) * Math.cos(sun.dec * DEGREE), sun.dec - moon.dec) / 0.2627;
  const segment = (r, other) => {
    const angle = Math.acos((d * d + r * r - other * other) / (2 * d * r));
    return r * r * (angle - Math.sin(2 * angle) / 2);
  };
  near(1 - bitten / whole, (segment(1, 1.078) + segment(1.078, 1)) / Math.PI, 0.02);

  const total = at("10:05", 2);
  assert.ok(brightness(total, CENTRE) < 70);
  for (const dx of [-30, 30]) assert.ok(brightness(total, [SIDE / 2 + dx, SIDE / 2]) > 130);
  assert.ok(brightness(at("10:05", 90), [30, 60]) < 0.55 * brightness(at("08:30", 90), [30, 60]));
});

test("the Moon is copper in a total lunar eclipse, and grey the night before", () => {
  const at = (time) =>
    colourAt(draw({ time, observer: SYDNEY, target: "moon", field: 0.8 }), CENTRE, 20);
  const [red, green, blue] = at("2026-03-03T11:34Z");
  assert.ok(red > 60 && red > 1.4 * green && red > 2 * blue, `${[red, green, blue]}`);
  const before = at("2026-03-02T11:34Z");
  assert.ok(before[2] > 140 && before[0] < 1.15 * before[2]);
});

test("the zoom reaches Saturn's rings and the crescent of Venus", () => {
  const space = { atmosphere: "off", ground: "off", frame: "stars", stars: "off" };
  // At the opposition of 2017 the rings were 41.7″ by 18.7″, with their axis nearly north-south.
  const rings = patchOf(
    draw({ ...space, time: "2017-06-15", target: "saturn", field: 1 / 60 }),
    60,
  );
  near(rings.width, (41.7 / 60) * SIDE, 4);
  near(rings.height, (18.7 / 60) * SIDE, 5);
  // Before its inferior conjunction, Venus is east of the Sun and lit from the west, at the right.
  const venus = patchOf(draw({ ...space, time: "2026-09-25", target: "venus", field: 1 / 60 }), 60);
  assert.ok(venus.x > SIDE / 2 + 25);
  near(
    venus.area / ((Math.PI * venus.height ** 2) / 4),
    swissPlace("2026-09-25T12:00Z", "0,0", "venus").lit,
    0.05,
  );
});

test("the ground hides what is below the horizon, unless the camera follows it there", () => {
  const time = "2026-06-21T23:00Z";
  const { azimuth, altitude } = swissPlace(time, BERLIN, "sun");
  const view = { time, observer: BERLIN, direction: [azimuth, altitude], field: 5 };
  assert.ok(brightness(draw(view), CENTRE) < 60);
  assert.ok(brightness(draw({ ...view, ground: "off", atmosphere: "off" }), CENTRE) > 240);
  const followed = brightness(draw({ ...view, target: "sun", follow: "on" }), CENTRE);
  assert.ok(followed > 110 && followed < 200, String(followed));
});

test("a town names the place, and its sunset is that of the scene earth", () => {
  const midsummer = flags({ observer: "Reykjavik", time: "2026-06-21 12:00 UT" });
  const sky = parseState(tellurion("state", "sky", ...midsummer, "--target", "Sonne").stdout);
  assert.equal(sky.params["place-name"], "Reykjavík");
  // Almanacs give 00:04 on the next day.
  near(sky.readouts.target_set_unix, Date.parse("2026-06-22T00:04Z") / 1000, 60);
  const earth = parseState(tellurion("state", "earth", ...midsummer).stdout);
  near(sky.readouts.target_set_unix, earth.readouts.sunset_unix, 20);
});

test("the chart is white, with a black dot for Sirius, north at the top and east at the left", () => {
  const time = "2026-02-10T18:30Z";
  const chart = draw({ time, observer: BERLIN, view: "chart" });
  const { azimuth, altitude } = swissPlace(time, BERLIN, "Sirius");
  const radius = 0.9 * (SIDE / 2) * Math.tan(((90 - altitude) * DEGREE) / 2);
  const [east, north] = [Math.sin(azimuth * DEGREE), Math.cos(azimuth * DEGREE)];
  assert.ok(brightness(chart, [SIDE / 2 - radius * east, SIDE / 2 - radius * north], 0) < 40);
  assert.deepEqual(colourAt(chart, [5, SIDE - 5]), [255, 255, 255]);
  assert.ok(countPixels(chart, (rgb) => Math.min(...rgb) > 250) > 0.7 * SIDE * SIDE);
});

test("the dome has the noon Sun of June 61° above Berlin's southern horizon", () => {
  // From due east, the south is at the left. The sphere's radius is 0.85 of half the picture.
  const dome = draw({
    time: "2026-06-21T11:08Z",
    observer: BERLIN,
    view: "dome",
    camera: "90,0,3",
  });
  const [r, h] = [(0.85 * SIDE) / 2, (90 - 52.52 + 23.44) * DEGREE];
  const [red, green, blue] = colourAt(
    dome,
    [SIDE / 2 - r * Math.cos(h), SIDE / 2 - r * Math.sin(h)],
    3,
  );
  assert.ok(red > 240 && green > 200 && blue < 150);
});

test("a bad target gets a message that names a likely one", () => {
  for (const [target, hint] of [
    ["marz", /Did you mean "?mars/],
    ["Betelguese", /Betelgeuse/],
    ["betelg", /Betelgeuse/],
    ["earth", /a planet other/],
  ]) {
    const { status, stderr } = tellurion("state", "sky", "--target", target);
    assert.notEqual(status, 0);
    assert.match(stderr, hint);
  }
});
