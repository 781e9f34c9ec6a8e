// Tests SGP4, in wasm and natively, against Vallado's verification output and python3-sgp4.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { builtCore } from "../../tools/scenes.js";
import { scratch } from "../support/pictures.js";
import {
  CATALOGUE,
  DATA,
  DECAYING,
  DECAYING_EPOCH_MS,
  distance,
  NEEDS_DATA,
  reference,
  run,
  table,
} from "../support/satellites.js";

const CENTIMETRE = 1e-5;
const DAY_MS = 86400e3;
const core = await builtCore();
const vector = (numbers, i) => numbers.subarray(3 * i, 3 * i + 3);

test("an epoch that lies nearly between two Julian dates is rounded as the reference does", () => {
  const file = join(scratch, "tie.tle");
  writeFileSync(
    file,
    `1 40146U 14054A   22221.58155000 -.00000156  00000-0  00000+0 0  9994
2 40146   0.0654 301.3888 0004192 207.4232 174.5853  1.00270538 29009`,
  );
  const time = Date.parse("2023-08-10");
  const [[[, ...expected]]] = reference("states", file, time / 1000);
  assert.ok(
    distance(core.openCatalogue(readFileSync(file)).propagate(time).position, expected) <
      CENTIMETRE,
  );
});

test("Vallado's verification cases are met to 1 cm", (t) => {
  const folder = reference("folder");
  const lines = readFileSync(`${folder}/SGP4-VER.TLE`, "utf8")
    .split("\n")
    .filter((line) => /^[12] /.test(line));
  const cases = readFileSync(`${folder}/tcppver.out`, "utf8")
    .split(/^\d+ xx\s*$/m)
    .slice(1);
  assert.equal(cases.length, 33);
  let [worst, count] = [0, 0];
  for (const [i, text] of cases.entries()) {
    const set = lines.slice(2 * i, 2 * i + 2).join("\n");
    for (const line of text.trim().split("\n")) {
      const [minutes, ...expected] = line.trim().split(/\s+/).slice(0, 7).map(Number);
      const [[id, , status, ...cells]] = table(
        ["satellites", "--raw", "-", "--minutes", minutes],
        set,
      );
      assert.equal(status, id === "33334" ? "invalid" : "ok", `${id} at ${minutes}`);
      if (status !== "ok") continue;
      const error = distance(cells, expected);
      assert.ok(
        error < CENTIMETRE && distance(cells.slice(3), expected.slice(3)) < 1e-8,
        `${id} at ${minutes}: ${error} km`,
      );
      [worst, count] = [Math.max(worst, error), count + 1];
    }
  }
  assert.ok(count > 600);
  t.diagnostic(`${count} states, at most ${(worst * 1e6).toFixed(3)} mm off`);
});

test(
  "the whole catalogue is within 1 cm of python3-sgp4, in any order of times",
  NEEDS_DATA,
  (t) => {
    const times = [
      "2022-08-10T13:07:11.123Z",
      "2022-09-20T00:00Z",
      "2022-08-01T05:00Z",
      "2022-08-10T01:00Z",
    ].map(Date.parse);
    const expected = reference("states", CATALOGUE, ...times.map((ms) => ms / 1000));
    const raw = core.openCatalogue(readFileSync(CATALOGUE), { raw: true });
    assert.deepEqual([raw.count, raw.warnings], [25975, []]);
    const guarded = core.openCatalogue(readFileSync(CATALOGUE));
    let worst = 0;
    const first = times.map((ms) => raw.propagate(ms));
    for (const [k, { position, velocity, status }] of first.entries()) {
      assert.equal(expected[k].length, raw.count);
      const guardedStatus = guarded.propagate(times[k]).status;
      assert.ok(guardedStatus.filter(Boolean).length < raw.count / 25);
      const native = table(["satellites", CATALOGUE, "--time", times[k] / 1000, "--raw"]);
      for (const [i, [error, ...state]] of expected[k].entries()) {
        const what = `${raw.ids[i]} at ${times[k]}`;
        // Unguarded SGP4 can put a decayed object light years away, where rounding errors alone are
        // kilometres.
        if (error === 0 && guardedStatus[i] === 1) continue;
        const code = error === 0 ? 0 : error === 6 ? 1 : 2;
        assert.deepEqual(
          [status[i], native[i][2]],
          [code, ["ok", "decayed", "invalid"][code]],
          what,
        );
        if (error) {
          assert.ok(
            Number.isNaN(position[3 * i + 2]) &&
              Number.isNaN(velocity[3 * i]) &&
              native[i].slice(3).join("") === "",
            what,
          );
          continue;
        }
        const off = Math.max(
          distance(vector(position, i), state),
          distance(native[i].slice(3), state),
        );
        assert.ok(
          off < CENTIMETRE && distance(vector(velocity, i), state.slice(3)) < 1e-7,
          `${what}: ${off} km`,
        );
        worst = Math.max(worst, off);
      }
    }
    for (const k of [2, 0, 3, 1]) assert.deepEqual(raw.propagate(times[k]), first[k]);
    raw.close();
    t.diagnostic(`at most ${(worst * 1e6).toFixed(3)} mm off`);
  },
);

test("a decayed satellite stays decayed, unless it is asked for raw", () => {
  const [guarded, raw] = [false, true].map((isRaw) => core.openCatalogue(DECAYING, { raw: isRaw }));
  const at = (catalogue, day) => catalogue.propagate(DECAYING_EPOCH_MS + day * DAY_MS);
  assert.deepEqual(
    [1600, 10, 400, 1600, 0].map((day) => at(guarded, day).status[0]),
    [1, 0, 1, 1, 0],
  );
  assert.notEqual(at(raw, 400).status[0], 0);
  assert.ok(Math.hypot(...at(raw, 1600).position) > 4e6);
  const status = (...more) =>
    table(["satellites", "-", "--minutes", 1600 * 1440, ...more], DECAYING)[0][2];
  assert.deepEqual([status(), status("--raw")], ["decayed", "ok"]);
});

test(
  "over ten years either way, the guard stops every return from afar and no living orbit",
  NEEDS_DATA,
  (t) => {
    const [guarded, raw] = [false, true].map((isRaw) =>
      core.openCatalogue(readFileSync(CATALOGUE), { raw: isRaw }),
    );
    const start = Date.parse("2022-08-10");
    const epochs = [
      ...readFileSync(CATALOGUE, "utf8").matchAll(/1 .{5}[UCS] .{9}(\d\d)([\d. ]{12}) /g),
    ].map(([, year, day]) => Date.UTC(+year + (year < 57 ? 2000 : 1900), 0, 0) + day * DAY_MS);
    assert.equal(epochs.length, raw.count);
    const revived = new Set();
    for (const direction of [1, -1]) {
      const hasFailed = new Uint8Array(raw.count);
      const isGuarded = new Uint8Array(raw.count);
      for (let day = 0; day <= 3650; day += 0.37 + day / 50) {
        const ms = start + direction * day * DAY_MS;
        const [plain, ours] = [raw, guarded].map((c) => c.propagate(ms));
        for (let i = 0; i < raw.count; i++) {
          const differs = plain.status[i] !== ours.status[i];
          if (differs && ours.status[i] !== 1)
            assert.fail(`${raw.ids[i]} is changed but not decayed`);
          if (isGuarded[i] && ours.status[i] !== 1)
            assert.fail(`${raw.ids[i]} came back on day ${day}`);
          if (differs && plain.status[i] === 0 && hasFailed[i]) revived.add(i);
          if (ours.status[i] === 0 && plain.position[3 * i] !== ours.position[3 * i])
            assert.fail(`${raw.ids[i]} moved`);
          isGuarded[i] |= differs && direction * (ms - epochs[i]) > 0;
          hasFailed[i] |= plain.status[i] !== 0;
        }
      }
    }
    assert.ok(revived.size >= 286, `${revived.size}`);
    t.diagnostic(`${revived.size} objects that plain SGP4 revives`);
  },
);

const PASSES = [
  ["the space station", "stations", 25544, [52.52, 13.405]],
  ["a polar orbit from the far south", "weather", 43013, [-77.85, 166.67]],
  ["a high, long orbit", "science", 25867, [-33.9, -70.7]],
];
for (const [what, group, id, place] of PASSES) {
  test(`ground point and passes agree with Skyfield: ${what}`, NEEDS_DATA, () => {
    const file = `${DATA}/groups-2026-05-30/${group}.tle`;
    const [start, end] = [
      Date.parse("2026-05-30T00:00Z") / 1000,
      Date.parse("2026-06-04T00:00Z") / 1000,
    ];
    const { below, events } = reference("sky", file, id, ...place, start, end);
    const row = table(["satellites", file, "--time", start]).find(
      (cells) => cells[0] === String(id),
    );
    assert.ok(distance(row.slice(-3), below) < 1e-4, `${row.slice(-3)} is not ${below}`);

    const passes = table([
      "passes",
      file,
      "--satellite",
      id,
      "--observer",
      place,
      "--time",
      start,
      "--until",
      end,
    ]);
    for (const kind of [0, 2]) {
      const ours = passes.map((pass) => pass[kind]).filter(Boolean);
      const theirs = events.filter((event) => event[0] === kind);
      assert.ok(ours.length >= 4);
      assert.equal(ours.length, theirs.length);
      for (const [i, time] of ours.entries())
        assert.ok(Math.abs(time - theirs[i][1]) < 0.02, `${time}`);
    }
    for (const [rise, highest, set, altitude] of passes.filter((pass) => pass[0] && pass[2])) {
      const [, time, top] = events
        .filter(([, t]) => t > rise && t < set)
        .sort((a, b) => b[2] - a[2])[0];
      assert.ok(
        Math.abs(highest - time) < 1 && Math.abs(altitude - top) < 0.02,
        `${highest}, ${altitude} is not ${time}, ${top}`,
      );
    }
  });
}

test("a pass that the search cuts has no rise or set there", () => {
  const search = (from, until) =>
    table(
      ["passes", "-", "--satellite", 4861, "--observer", "60,10", "--time", from, "--until", until],
      DECAYING,
    );
  const start = Math.round(DECAYING_EPOCH_MS / 1000);
  const [[rise, highest, set, altitude]] = search(start + 3600, start + 86400).map((row) =>
    row.map(Number),
  );
  const [cut, ...others] = search(rise + 5, set - 5);
  assert.deepEqual([cut[0], cut[2], others], ["", "", []]);
  assert.ok(Math.abs(cut[1] - highest) < 0.1 && Math.abs(cut[3] - altitude) < 1e-4);
  assert.deepEqual(search(set + 5, set + 600), []);
});

test("a bad call or file is explained", () => {
  const passes = "passes - --observer 1,2 --time 2022-08-10";
  const cases = [
    ["satellites", 2, /name a file/],
    ["satellites -", 2, /either --time.*or --minutes/],
    ["satellites - --time now --minutes 1", 2, /either --time/],
    ["satellites - --minute 1", 2, /Did you mean --minutes/],
    ["satellites - --minutes 1e99", 2, /minutes: .*out of range/],
    ["satellites missing.tle --minutes 0", 1, /missing\.tle: No such file/],
    [`${passes} --satellite 4861`, 2, /needs --until/],
    [`${passes} --satellite 4861 --until 2022-08-01`, 2, /until: .*after the time/],
    [`${passes} --satellite 25544 --until 2022-08-11`, 2, /"25544" is not among/],
    [`${passes} --satellite 4861 --until 2025-01-01`, 0, /has this satellite decayed/],
  ];
  for (const [line, expected, message] of cases) {
    const { status, stderr } = run(line.split(" "), DECAYING);
    assert.equal(status, expected, line);
    assert.match(stderr, message);
  }
  const catalogue = core.openCatalogue(DECAYING);
  for (const time of [Number.NaN, "2022", 1e18])
    assert.throws(() => catalogue.propagate(time), /Unix milliseconds/);
  catalogue.close();
  catalogue.close();
  assert.throws(() => catalogue.propagate(0), /closed/);
});
