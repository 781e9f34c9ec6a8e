// Tests the readers of satellite catalogues on TLE and OMM files, in the forms in which people
// really save them.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { builtCore } from "../../tools/scenes.js";
import {
  DATA,
  DECAYING,
  DECAYING_EPOCH_MS,
  distance,
  NEEDS_DATA,
  run,
} from "../support/satellites.js";

const core = await builtCore();

function read(source, ms = DECAYING_EPOCH_MS + 86400e3) {
  const { ids, names, warnings, propagate, close } = core.openCatalogue(source);
  const { position } = propagate(ms);
  close();
  return { ids, names, warnings, position };
}

const [LINE_1, LINE_2] = DECAYING.split("\n");
const EXPECTED = read(DECAYING).position;

// The same elements as an OMM. Day 221.64228889 of 2022 is 9 August, 15:24:53.760096.
const OMM = {
  OBJECT_NAME: "DEB, A & B",
  EPOCH: "2022-08-09T15:24:53.760096",
  MEAN_MOTION: 15.24918208,
  ECCENTRICITY: 0.0003707,
  INCLINATION: 99.6966,
  RA_OF_ASC_NODE: 21.9602,
  ARG_OF_PERICENTER: 61.5986,
  MEAN_ANOMALY: 298.5617,
  NORAD_CAT_ID: 799500001,
  BSTAR: 0.0043344,
};
const pairs = (more) => Object.entries({ ...OMM, ...more });
const json = (more, convert = (value) => value) =>
  JSON.stringify(
    Object.fromEntries(pairs(more).map(([key, value]) => [key, convert(value)])),
    null,
    1,
  );
const kvn = (more) =>
  `CCSDS_OMM_VERS = 2.0\n${pairs(more)
    .map(([key, value]) => `${key} = ${value}\n`)
    .join("")}`;
const xml = (more) =>
  `<omm><body><segment>${pairs(more)
    .map(([key, value]) => `<${key}>${String(value).replace(" & ", " &amp; ")}</${key}>\n`)
    .join("")}</segment></body></omm>`;
const header = (separator = ",") => `${Object.keys(OMM).join(separator)}\n`;
const row = (more, separator = ",", convert = String) =>
  `${pairs(more)
    .map(([, value]) => convert(value))
    .map((cell) => (cell.includes(separator) ? `"${cell}"` : cell))
    .join(separator)}\n`;
const decimalComma = (value) => String(value).replace(".", ",");

function assertReads(cases, id, name) {
  for (const [what, source] of Object.entries(cases)) {
    const { ids, names, warnings, position } = read(source);
    assert.deepEqual([ids, names, warnings], [[id], [name], []], what);
    assert.ok(distance(position, EXPECTED) < 1e-6, what);
  }
}

test("two-line sets read alike however they were saved", () => {
  const named = `2 PATHFINDER\n${DECAYING}`;
  assertReads(
    {
      named,
      "a leading 0": `0 ${named}`,
      "BOM and CRLF": `\uFEFF${named.replaceAll("\n", "  \r\n")}`,
      "CR alone, no last line end": named.trim().replaceAll("\n", "\r"),
      "UTF-16": Buffer.from(`\uFEFF${named}`, "utf16le"),
      "no-break spaces": named.replaceAll(" ", "\u00A0"),
      "no-break spaces in Latin-1": Buffer.from(named.replaceAll(" ", "\u00A0"), "latin1"),
      "indented, with blank lines": named.replace(/^/gm, "\n  "),
      "a title and comments": `My objects\n# of 2022\n${named.replace("\n2  ", "\n# note\n2  ")}`,
      "no checksum": named.replace(/\d$/gm, ""),
      "extra columns": named.replace(/\d$/gm, "$&   0.0  1440.0"),
      "classification S": named.replace("4861U", "4861S"),
    },
    4861,
    "2 PATHFINDER",
  );
});

test("Alpha-5 numbers count on from 100000", () => {
  const numbered = (id) => DECAYING.replaceAll(" 4861", id).replace(/\d$/gm, "");
  assert.deepEqual(
    read(["A0000", "T0449", "Z9999", "J0001"].map(numbered).join("")).ids,
    [100000, 270449, 339999, 180001],
  );
});

test("an OMM reads alike in each syntax", () => {
  assertReads(
    {
      JSON: `[${json()}]`,
      "one object": json({ DECAY_DATE: null, COMMENT: 'a "}" b' }),
      "numbers as strings": `[${json({ EPOCH: `${OMM.EPOCH}Z` }, String)}]`,
      "wrapped, with escapes": `{"data":[${json().replace("&", "\\u0026")}],"n":1}`,
      "a comment with a bracket": `[${json().replace(",\n", ", /* } */\n")}]`,
      "a number with no leading zero": `[${json().replace("0.0003707", ".0003707")}]`,
      "JSON under a comment": `// exported today\n[${json()}]`,
      "a line break in a quoted cell": header() + row({ OBJECT_NAME: "DEB,\nA & B" }),
      KVN: kvn({ COMMENT: "EPOCH = soon" }),
      "KVN with units and a day of the year": kvn({
        INCLINATION: "99.6966 [deg]",
        EPOCH: "2022-221T15:24:53.760096",
      }),
      XML: `<?xml version="1.0"?>\n<!-- <EPOCH>1</EPOCH> --><ndm>${xml()}</ndm>`,
      "XML with attributes and prefixes": xml()
        .replaceAll(/<(\/?)(?=[A-Z])/g, "<$1n:")
        .replace("<n:BSTAR", '<n:BSTAR units="1/ER"'),
      CSV: header() + row(),
      "from a German spreadsheet":
        `\uFEFFsep=;\nObjects;;\n\n${header(";")}${row({ EPOCH: "2022-08-09 15:24:53.760096", BSTAR: "4.3344E-03" }, ";", decimalComma)};;;;\n`.replaceAll(
          "\n",
          "\r\n",
        ),
      "tabs and lower case": header("\t").toLowerCase() + row({}, "\t"),
      "quoted decimal commas": header() + row({}, ",", decimalComma),
    },
    799500001,
    "DEB, A & B",
  );
});

test("a broken entry is reported with its line, and the rest load", () => {
  const bad = { MEAN_MOTION: "fast" };
  const cases = [
    [
      `${DECAYING}${LINE_1}\n${LINE_2.replace("99.6966", "99.6x66")}\n${DECAYING}`,
      /^line 4: columns 9 to 16 .*inclination/,
    ],
    [`${DECAYING}${LINE_1}\n${DECAYING}`, /^line 3: .*no line 2/],
    [`${DECAYING}${LINE_2}\n${DECAYING}`, /^line 3: .*no line 1/],
    [
      `${DECAYING}${LINE_1}\n${LINE_2.replace("4861", "4862")}\n${DECAYING}`,
      /^line 4: .*object 4862, after .*4861/,
    ],
    [DECAYING + DECAYING.replaceAll(/ +/g, " ") + DECAYING, /^line 3: .*columns have shifted/],
    [`[${json()},\n${json(bad)},${json()}]`, /^line 14: MEAN_MOTION is "fast"/],
    [`[${json()},\n${json().replace("99.69", "99/**/.69")},${json()}]`, /^line 14: INCLINATION/],
    [`[${json()},${json()},${json().slice(0, -5)}`, /ends within this entry/],
    [
      kvn() + kvn({ MEAN_ELEMENT_THEORY: "DSST" }) + kvn(),
      /^line 13: MEAN_ELEMENT_THEORY is "DSST"/,
    ],
    [xml() + xml({ ECCENTRICITY: 1.2 }) + xml(), /^line 11: the eccentricity/],
    [header() + row() + row({ BSTAR: "" }) + row(), /^line 3: BSTAR is missing/],
    [header() + row() + row({ EPOCH: "8/9/2022 15:24" }) + row(), /^line 3: EPOCH .*spreadsheet/],
    [header() + row() + row({ EPOCH: "24:53.8" }) + row(), /^line 3: EPOCH .*spreadsheet/],
    [header() + row() + row().replaceAll('"', "") + row(), /^line 3: .*more cells/],
  ];
  for (const [text, message] of cases) {
    const { ids, warnings } = read(text);
    assert.deepEqual([ids.length, warnings.length], [2, 1], text);
    assert.match(warnings[0], message);
  }
  const { ids, warnings } = read(DECAYING.replace("9993", "9994"));
  assert.deepEqual(ids, [4861]);
  assert.match(warnings[0], /^line 1: the checksum is 4 and should be 3/);
});

test("what is no catalogue is named, as are the limits", () => {
  const cases = [
    ["<!DOCTYPE html>\n<title>403 Forbidden</title>", /an HTML page/],
    ["No GP data found", /no element sets, and begins "No GP data found"/],
    [" \n", /empty/],
    [gzipSync(DECAYING), /gzip/],
    [LINE_1, /no entry can be used.*line 1:/],
    [DECAYING.repeat(200001), /more than 200000 objects/],
    [new Uint8Array((128 << 20) + 1), /over 128 MB/],
  ];
  for (const [source, message] of cases) assert.throws(() => core.openCatalogue(source), message);
  assert.equal(read(DECAYING.repeat(200000)).ids.length, 200000);
});

test("the CSV that is printed has no cell that a spreadsheet would run", () => {
  const { stdout } = run(["satellites", "-", "--minutes", 0], `=HYPERLINK("x",1)\n${DECAYING}`);
  assert.match(
    stdout,
    /^id,name,status,x_km,y_km,z_km,vx_km_s,vy_km_s,vz_km_s,lat_deg,lon_deg,alt_km\n4861,"'=HYPERLINK\(""x"",1\)",ok,/,
  );
});

test("the same real objects in five formats are the same", NEEDS_DATA, () => {
  const [tle, ...others] = ["tle", "json", "csv", "xml", "kvn"].map((suffix) =>
    read(readFileSync(`${DATA}/stations-2020-12-15/stations.${suffix}`), Date.parse("2020-12-16")),
  );
  assert.equal(tle.ids.length, 76);
  for (const omm of others) {
    assert.deepEqual([omm.ids, omm.names, omm.warnings], [tle.ids, tle.names, []]);
    assert.ok(
      omm.position.every(
        (km, i) => Object.is(km, tle.position[i]) || Math.abs(km - tle.position[i]) < 1e-5,
      ),
    );
  }
});

test("a name keeps its letters in any encoding", () => {
  const name = "Öl 天宫 🛰";
  const escaped = json({ OBJECT_NAME: name }).replace(
    /[^\n -~]/g,
    (c) => `\\u${c.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
  for (const source of [
    `${name}\n${DECAYING}`,
    Buffer.from(`\uFEFF${name}\n${DECAYING}`, "utf16le"),
    escaped,
    xml({ OBJECT_NAME: "&#214;l 天宫 &#x1F6F0;" }),
  ]) {
    assert.deepEqual(read(source).names, [name]);
  }
});

test("keys may come in any order, and what is silently lost or rounded gets a warning", () => {
  const fields = {
    MEAN_MOTION_DOT: 0,
    OBJECT_NAME: "A",
    EPOCH: "2022-08-09T15:24:53.76",
    MEAN_MOTION: 15.2,
    ECCENTRICITY: 0,
    INCLINATION: 99,
    RA_OF_ASC_NODE: 0,
    ARG_OF_PERICENTER: 0,
    MEAN_ANOMALY: 0,
    NORAD_CAT_ID: 7,
    BSTAR: 0,
  };
  const json = JSON.stringify([fields], null, 1);
  const csv = `${Object.keys(fields)}\n${Object.values(fields)}\n`;
  const kvn = Object.entries(fields)
    .map((pair) => pair.join(" = "))
    .join("\n");
  for (const [text, warning] of [
    [json, /^$/],
    [kvn, /^$/],
    [json.replace('"A"', '"A'), /^line 4: a text has no closing quote/],
    [json.replace('"OBJECT_NAME"', 'OBJECT_NAME"'), /^line 4: a text has no opening quote/],
    [csv.replace("T15:24:53.76", " 15:24:53"), /^line 2: EPOCH has whole seconds/],
    [`${DECAYING.repeat(200)}${csv}`, /^line 401: OMM among TLE is left out/],
  ]) {
    assert.match(String(core.openCatalogue(text).warnings), warning);
  }
});

test("a file that is cut anywhere gives only whole entries, and says that it is cut", () => {
  const whole = [1, 2, 3].map((id) => ({
    NORAD_CAT_ID: id,
    MEAN_MOTION_DOT: 0.001,
    MEAN_MOTION_DDOT: 0,
  }));
  const files = {
    JSON: `[${whole.map((more) => json(more))}]`,
    XML: `<ndm>${whole.map(xml).join("")}</ndm>`,
    CSV:
      header().replace("\n", ",MEAN_MOTION_DOT,MEAN_MOTION_DDOT\n") +
      whole.map((more) => row(more)).join(""),
    KVN: whole.map(kvn).join(""),
  };
  for (const [format, text] of Object.entries(files)) {
    for (let length = Math.ceil(0.7 * text.length); length < text.length - 1; length++) {
      const cut = text.slice(0, length);
      const { ids, warnings, position } = read(cut);
      const what = `${format} that ends in ${JSON.stringify(cut.slice(-30))}`;
      for (const i of ids.keys())
        assert.ok(distance(position.slice(3 * i), EXPECTED) < 1e-6, `${what}: entry ${i}`);
      // CSV and KVN have no closing mark, so a file that ends with a whole entry is a whole file.
      const mayBeWhole = /CSV|KVN/.test(format) && /([,=] ?0\n?|\n)$/.test(cut);
      assert.ok(mayBeWhole || /cut short/.test(warnings), what);
    }
  }
});

test("what a spreadsheet has done to the numbers is named", () => {
  const table = (convert, separator = ",") =>
    header(separator) +
    ["15:24:53.760096", "16:01:07.5", "17:13:20.25"]
      .map((clock) => row({ EPOCH: `2022-08-09T${clock}` }, separator, convert))
      .join("");
  const ofNumbers = (convert) => (value) => String(value % 1 ? convert(value) : value);
  for (const [text, message] of [
    [table(ofNumbers((x) => x.toFixed(2))), /MEAN_MOTION is rounded to 2 decimals/],
    [table(ofNumbers((x) => x.toFixed(4))), /MEAN_MOTION is rounded to 4 decimals/],
    [table(String).replace(/(T\d\d:\d\d):[\d.]+/g, "$1:00"), /EPOCH is rounded to the minute/],
    [header() + row({ INCLINATION: 100, RA_OF_ASC_NODE: 22 }), /INCLINATION is rounded to 0/],
    [header() + row({ ECCENTRICITY: "0.00" }), /ECCENTRICITY is rounded to 2/],
    [table(String, ";").replaceAll("15.24918208", "1.524.918.208"), /thousands/],
    [`[${json().replace(/"([^"]*)"/g, "“$1”")}]`, /curly quotes/],
  ])
    assert.throws(() => read(text), message);
});

test("a table whose rows were each saved as one cell is read", () => {
  const asOneCell = (line) => `"${line.trim().replaceAll('"', '""')}"\r\n`;
  assertReads({ "one column": asOneCell(header()) + asOneCell(row()) }, 799500001, "DEB, A & B");
});

test("8-bit and UTF-16 names are the same in core.js and in the program", () => {
  const withName = (...bytes) => Buffer.concat([Buffer.from(bytes), Buffer.from(`\n${DECAYING}`)]);
  const utf16 = (text) => Buffer.from(`${text}\n${DECAYING}`, "utf16le");
  for (const [source, name] of [
    [withName(0x93, 0x8a, 0x61, 0x74, 0x94, 0x20, 0x80), "“Šat” €"],
    [Buffer.from(`Ørsted\n${DECAYING}`, "latin1"), "Ørsted"],
    [Buffer.from(header() + row({ OBJECT_NAME: "Würfel é" }), "latin1"), "Würfel é"],
    [Buffer.from(json({ OBJECT_NAME: "Ñusat" }), "latin1"), "Ñusat"],
    [Buffer.from(xml({ OBJECT_NAME: "Größe" }), "latin1"), "Größe"],
    [utf16("\uFEFFØrsted"), "Ørsted"],
    [utf16("\uFEFFØrsted").swap16(), "Ørsted"],
    [utf16("Škoda"), "Škoda"],
    [utf16("Škoda").swap16(), "Škoda"],
  ]) {
    assert.deepEqual(read(source).names, [name]);
    const { stdout, stderr } = run(["satellites", "-", "--minutes", 0], source);
    assert.equal(stdout.split("\n")[1]?.split(",")[1], name, stderr);
  }
});

test("propagate refuses Unix seconds", () => {
  assert.throws(() => read(DECAYING, DECAYING_EPOCH_MS / 1000), /milliseconds/);
});

test("the commands say when the elements are old", () => {
  const passes = ["passes", "-", "--satellite", 4861, "--observer", "52,13", "--until"];
  for (const [words, isOld] of [
    [["satellites", "-", "--time", "2022-08-10"], false],
    [["satellites", "-", "--time", "2022-10-10"], true],
    [[...passes, "2022-08-11", "--time", "2022-08-10"], false],
    [[...passes, "2022-10-11", "--time", "2022-10-10"], true],
  ]) {
    const { status, stderr } = run(words, DECAYING);
    assert.deepEqual([status, /not the true/.test(stderr)], [0, isOld], stderr);
  }
});
