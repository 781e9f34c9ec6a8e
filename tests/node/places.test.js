// Tests towns, zones and local time in core.js and in the native program.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { builtCore } from "../../tools/scenes.js";
import { nativeState, tellurion } from "../support/pictures.js";
import { SAMPLE } from "../support/satellites.js";
import { FULL } from "../support/slow.js";

const core = await builtCore();
const stateOf = (params) => core.state("earth", { speed: 0, time: 0, ...params });
const unix = (text) => Date.parse(text) / 1000;
const isNear = (a, b, tolerance) => a.every((x, i) => Math.abs(x - b[i]) <= tolerance);

function refusal(params) {
  try {
    return `accepted as ${JSON.stringify(stateOf(params).params.observer)}`;
  } catch (error) {
    return error.message;
  }
}

test("a town is found by its usual spellings, with its zone", () => {
  const towns = [
    [
      48.1,
      11.6,
      "Europe/Berlin",
      "München|Muenchen|MUNCHEN|munich|Mu\u0308nchen| Munich ,DE\u00a0",
    ],
    [48.2, 16.4, "Europe/Vienna", "Wien|Vienna, Austria|wien, österreich|Wien Oesterreich"],
    [50.9, 7, "Europe/Berlin", "Köln|KÖLN|Koeln|Cologne"],
    [47.4, 8.5, "Europe/Zurich", "Zürich|Zurich|Zuerich (Schweiz)"],
    [50.6, 8.7, "Europe/Berlin", "Gießen|Giessen"],
    [50.1, 8.7, "Europe/Berlin", "Frankfurt|Frankfurt am Main"],
    [40.7, -74, "America/New_York", "New York|new york city|NewYork|New York, NY|New_York, USA"],
    [38.9, -77, "America/New_York", "Washington|Washington DC|Washington, D.C., US"],
    [59.9, 30.3, "Europe/Moscow", "St Petersburg|St. Petersburg|Sankt Petersburg|saint-petersburg"],
    [27.8, -82.7, "America/New_York", "St Petersburg, Florida|Saint Petersburg, U.S.A."],
    [-32, 115.9, "Australia/Perth", 'Perth|Perth, AU|Perth, Australia|Perth Australien|"Perth"'],
    [52.2, 0.1, "Europe/London", "Cambridge, UK|Cambridge, England|Cambridge, GB"],
    [42.4, -71.1, "America/New_York", "Cambridge, MA|Cambridge, Massachusetts, United States"],
    [37.9, -4.8, "Europe/Madrid", "Córdoba, Spain|cordoba, spanien|Cordoba;ES"],
    [-31.4, -64.2, "America/Argentina/Cordoba", "Córdoba"],
    [45.5, -122.7, "America/Los_Angeles", "Portland|Portland, OR"],
    [43.7, -70.3, "America/New_York", "Portland, Maine|Portland ME US"],
    [51.5, -0.1, "Europe/London", "London"],
    [51.8, 19.5, "Europe/Warsaw", "Łódź|Lodz"],
    [12.1, 15, "Africa/Ndjamena", "N'Djamena|N’Djamena|Ndjamena"],
    [41, 28.9, "Europe/Istanbul", "İstanbul|Istanbul, Turkey"],
    [25.7, 32.6, "Africa/Cairo", "Luxor"],
    [47.1, 9.5, "Europe/Vaduz", "Vaduz"],
    [31.8, -106.5, "America/Denver", "El Paso"],
    [38.9, -7, "Europe/Madrid", "Badajoz"],
  ];
  for (const [lat, lon, zone, spellings] of towns) {
    for (const observer of spellings.split("|")) {
      const { params } = stateOf({ observer });
      assert.ok(isNear(params.observer, [lat, lon], 0.1), `${observer}: ${params.observer}`);
      assert.equal(params.zone, zone, observer);
    }
  }
});

test("near equals are listed in a form that can be typed back", () => {
  for (const observer of ["Springfield", "Springfield, US", "Cambridge", "Valencia", "Gorakhpur"]) {
    const message = refusal({ observer });
    assert.match(message, /could be several towns/);
    const names = [...message.matchAll(/"([^"]+)"/g)].slice(1).map(([, name]) => name);
    const places = names.map((name) => String(stateOf({ observer: name }).params.observer));
    assert.ok(names.length > 1 && new Set(places).size === names.length, message);
  }
});

test("every town has a name that finds it, and a zone that this host knows", () => {
  const heading = { "#": "", "@": "", ">": "" };
  const lines = readFileSync("assets/towns.txt", "utf8").trim().split("\n");
  let count = 0;
  for (const line of lines) {
    if (line[0] in heading) {
      if (line[0] === "#") heading[">"] = "";
      heading[line[0]] = line.slice(1).split("|")[0];
      continue;
    }
    if (count++ % 40 > 0 && !FULL) continue;
    const [names, lat, lon] = line.split(";");
    const observer = [names.split("|")[0], heading[">"], heading["#"]].join(", ");
    const { params } = stateOf({ observer });
    assert.deepEqual([...params.observer, params.zone], [+lat, +lon, heading["@"]], observer);
  }
  assert.ok(count > 9000);
});

test("a bad place or zone gets a message that says what to write", () => {
  for (const [params, message] of [
    [
      { observer: "Berln" },
      /^observer: "Berln" is not in the list.*Did you mean "Berlin, Germany"/,
    ],
    [{ observer: "Sidney" }, /Did you mean "Sydney, New South Wales, Australia"/],
    [{ observer: "Perth, France" }, /The list has "Perth, Western Australia, Australia"/],
    [{ observer: "Germany" }, /is a country.*"Berlin, Germany"/],
    [{ observer: "Qqqqqq" }, /towns\. For a town under 50,000 people, write latitude,longitude/],
    [{ observer: "北京" }, /is not in the list/],
    [{ observer: "?" }, /is not in the list of towns\. For/],
    [{ observer: "a ".repeat(900) }, /is not in the list/],
    [{ observer: "52.5" }, /is not 2 numbers/],
    [{ zone: "Europe/Berln" }, /^zone: .* not a time zone\. Did you mean "Europe\/Berlin"/],
    [{ zone: "Europe/Munich" }, /Did you mean "Europe\/Berlin"/],
    [{ zone: "Tokyo" }, /Did you mean "Asia\/Tokyo"/],
    [{ zone: "+15" }, /reach 14:00 at most/],
    ...["BST", "PST", "Europe", "localtime", "right/UTC", "+5:75", "Mars/Olympus"].map((zone) => [
      { zone },
      /is not a time zone.*Europe\/Berlin.*\+05:30/,
    ]),
  ]) {
    assert.match(refusal(params), message);
    const [[name, value]] = Object.entries(params);
    const { status, stderr } = tellurion("state", "earth", `--${name}`, value);
    assert.deepEqual([status, stderr], [2, `tellurion: ${refusal(params)}\n`]);
  }
});

test("a zone has one spelling in the state, in both hosts", () => {
  for (const [zone, spellings] of [
    ["America/New_York", "america/new_york|AMERICA/NEW YORK"],
    ["Asia/Kolkata", "asia/kolkata"],
    ["America/Port-au-Prince", "america/port-au-prince"],
    ["US/Eastern", "us/eastern"],
    ["Etc/GMT+5", "etc/gmt+5|Etc/GMT 5"],
    ["CET", "cet"],
    ["+05:30", "+05:30| 05:30|+0530|UTC+5:30|UTC 5:30|5.5|gmt + 5.30"],
    ["-03:00", "UTC-3|\u221203|-3|UTC \u20133"],
    ["UTC", "utc|Z|GMT|+00:00|0"],
    [null, "none|"],
  ]) {
    const typed = spellings.split("|");
    for (const text of typed) assert.equal(stateOf({ zone: text }).params.zone, zone, text);
    assert.equal(nativeState({ zone: typed[0] }).params.zone, zone);
  }
});

test("a given zone wins over the town's, and numbers bring none", () => {
  const zoneOf = (params) => stateOf(params).params.zone;
  assert.equal(zoneOf({ observer: "Perth", zone: "UTC" }), "UTC");
  assert.equal(zoneOf({ zone: "-03:00", observer: "Perth" }), "-03:00");
  assert.equal(zoneOf({ zone: "none", observer: "Perth" }), null);
  assert.equal(zoneOf({ zone: null, observer: "Perth" }), "Australia/Perth");
  assert.equal(zoneOf({ observer: "52.5,13.4" }), null);
  assert.equal(zoneOf({ zone: "auto" }), null);
});

// The tz database gives the position of each zone's main town.
test("zone=auto finds the zone at sea, and at the tz database's own places", (t) => {
  const zoneAt = (observer) => stateOf({ observer, zone: "auto" }).params.zone;
  assert.deepEqual(
    [
      [30, -45],
      [-40, 90],
      [-40, 0],
    ].map(zoneAt),
    ["-03:00", "+06:00", "UTC"],
  );
  for (const corner of ["90,180", "-90,-180", "0,180"]) assert.ok(zoneAt(corner));
  const degrees = (sign, d, m, s = 0) => (sign === "-" ? -1 : 1) * (+d + m / 60 + s / 3600);
  const clocks = (zone) => ["2026-01-15", "2026-07-15"].map((time) => stateOf({ time, zone }).time);
  const rows = readFileSync("/usr/share/zoneinfo/zone.tab", "utf8").matchAll(
    /^\w\w\t(.)(\d\d)(\d\d)(\d\d)?(.)(\d{3})(\d\d)(\d\d)?\t(\S+)/gm,
  );
  const verdicts = [...rows].map((row) => {
    const found = zoneAt([degrees(...row.slice(1, 5)), degrees(...row.slice(5, 9))]);
    return String(clocks(found)) === String(clocks(row[9]));
  });
  const right = verdicts.filter(Boolean).length;
  t.diagnostic(`${right} of ${verdicts.length} places have the right clock`);
  assert.ok(verdicts.length > 400 && right > 0.97 * verdicts.length);
});

// With fold=0, Python takes the first of a repeated time, and the earlier offset for a skipped one.
const PYTHON = `
import json, sys
from datetime import datetime
from zoneinfo import ZoneInfo
print([datetime.fromisoformat(t).replace(tzinfo=ZoneInfo(z)).timestamp() for z, t in json.load(sys.stdin)])`;

test("a time without an offset is local, as in Python, also where the clocks change", () => {
  const cases = [
    ["Europe/Berlin", "2026-03-29 01:59|2026-03-29 02:30|2026-03-29 03:00|2026-10-25 02:30"],
    ["Europe/Berlin", "2026-10-25 03:00|1600-06-01 12:00|1945-07-01 12:00|2399-07-01 12:00"],
    ["America/New_York", "2026-03-08 02:30|2026-11-01 01:30"],
    ["America/Santiago", "2024-09-08 00:00|2024-04-06 23:30"],
    ["Australia/Lord_Howe", "2026-10-04 02:15|2026-04-05 01:45"],
    ["Pacific/Apia", "2011-12-30 12:00|2026-06-21 00:05"],
    ["Asia/Kathmandu", "2026-06-21 12:00"],
  ].flatMap(([zone, times]) => times.split("|").map((time) => [zone, time]));
  const expected = JSON.parse(
    execFileSync("/usr/bin/python3", ["-c", PYTHON], { input: JSON.stringify(cases) }),
  );
  for (const [i, [zone, time]] of cases.entries()) {
    const found = [
      core.state("earth", { zone, time }).time,
      core.state("earth", { time, zone }).params.time,
      nativeState({ time, zone, speed: 0 }).time,
    ];
    assert.deepEqual(found, Array(3).fill(expected[i]), `${time} ${zone}`);
  }
});

test("an offset or Unix seconds ignore the zone, and a date alone is midnight or noon there", () => {
  for (const [params, time] of [
    [{ observer: "Perth", time: "2026-06-21 12:00" }, "2026-06-21T12:00+08:00"],
    [{ observer: "Perth", time: "2026-06-21 12:00Z" }, "2026-06-21T12:00Z"],
    [{ observer: "Perth", time: "2026-06-21 12:00 UTC" }, "2026-06-21T12:00Z"],
    [{ observer: "Perth", time: "2026-06-21T12:00-03" }, "2026-06-21T15:00Z"],
    [{ observer: "Perth", time: 86400 }, "1970-01-02T00:00Z"],
    [{ observer: "Apia", time: "2026-06-21" }, "2026-06-21T12:00+13:00"],
    [{ zone: "Asia/Tokyo", time: "21 June 2026" }, "2026-06-21T00:00+09:00"],
  ])
    assert.equal(stateOf(params).time, unix(time), JSON.stringify(params));
});

// The altitude of the Sun from ERFA, without aberration and parallax, is good to 0.01°.
const SUN_ALTITUDE = `
import erfa, json, math, sys
def altitude(lat, lon, unix):
    utc = 2440587.5 + unix / 86400
    earth = erfa.epv00(utc, 69 / 86400)[0][0]
    ra, dec = erfa.c2s(erfa.pnm06a(utc, 0) @ -earth)
    hour_angle = erfa.gst06a(utc, 0, utc, 0) + math.radians(lon) - ra
    return math.degrees(erfa.hd2ae(hour_angle, dec, math.radians(lat))[1])
print([altitude(*row) for row in json.load(sys.stdin)])`;

test("sunrise is that of the civil date, and its sunset may follow midnight", () => {
  const events = [];
  for (const [observer, date, offset, setsOn = date] of [
    ["Perth", "2026-06-21", "+08:00"],
    ["Apia", "2026-06-21", "+13:00"],
    ["Santiago de Compostela", "2026-06-21", "+02:00"],
    ["Reykjavik", "2026-06-21", "Z", "2026-06-22"],
  ]) {
    for (const clock of ["00:00", "00:05", "23:58"]) {
      const { params, readouts } = stateOf({ observer, time: `${date} ${clock}` });
      const { sunrise_unix: rise, sunset_unix: set } = readouts;
      const hoursInto = (day, time) => (time - unix(`${day}T00:00${offset}`)) / 3600;
      assert.ok(isNear([hoursInto(date, rise), hoursInto(setsOn, set)], [12, 12], 12), observer);
      assert.ok(isNear([readouts.day_length_h], [(set - rise) / 3600], 1e-5));
      events.push([...params.observer, rise], [...params.observer, set]);
    }
  }
  const altitudes = JSON.parse(
    execFileSync("/usr/bin/python3", ["-c", SUN_ALTITUDE], { input: JSON.stringify(events) }),
  );
  assert.ok(isNear(altitudes, Array(events.length).fill(-0.833), 0.02), String(altitudes));
  assert.equal(stateOf({ observer: "Tromsø", time: "2026-06-21" }).readouts.day_length_h, 24);
});

test("the native program's ranges are local, and daily rows reach the last date", () => {
  const times = (...words) =>
    tellurion("state", "earth", "--format", "csv", "--observer", "Berlin", ...words)
      .stdout.trim()
      .split("\n")
      .slice(1)
      .map((row) => Number.parseFloat(row));
  assert.deepEqual(
    times("--time", "2026-03-29 01:00", "--until", "2026-03-29 04:00", "--step", "1 h"),
    ["00", "01", "02"].map((hour) => unix(`2026-03-29T${hour}:00Z`)),
  );
  assert.equal(times("--time", "2026-03-27", "--until", "2026-03-31", "--step", "1 d").length, 5);
  assert.equal(times("--time", "2026-10-23", "--until", "2026-10-27", "--step", "1 d").length, 5);

  const passes = (...words) => tellurion("passes", SAMPLE, "--satellite", "25544", ...words).stdout;
  const range = (offset) => [
    "--time",
    `2022-02-23 06:00${offset}`,
    "--until",
    `2022-02-23 18:00${offset}`,
  ];
  const expected = passes(
    "--observer",
    String(stateOf({ observer: "Perth" }).params.observer),
    ...range("+08"),
  );
  assert.ok(expected.split("\n").length > 2);
  assert.equal(passes("--observer", "Perth", ...range("")), expected);
  assert.notEqual(passes("--observer", "Perth", "--zone", "UTC-4", ...range("")), expected);
});
