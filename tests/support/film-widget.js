// Small films and their linked files, for the tests of scene `film` in the widget.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { drop as dropFrom } from "./model-widget.js";
import { gltf, matte, save, square } from "./pbr.js";
import { flags, isNear, PROGRAM, parseState } from "./pictures.js";
import { model } from "./terrain.js";

export const SMALL = { width: 160, height: 120 };
export const WITH_BAR = { width: 240, height: 340 };
// The albedo stage needs few shader programs, and a software renderer compiles each one slowly.
export const PLAIN = { scene: "film", speed: 0, stage: "albedo", shadows: "off", labels: "off" };

const tiny = /```json\n(.*?)```/s.exec(readFileSync("docs/film-files.md", "utf8"))[1];
export const TINY = JSON.parse(tiny);

// A green wall fills the middle of the picture, and a figure behind it falls on the terrain.
const wall = {
  version: 1,
  set: "parts/my wall.gltf",
  path: "shot.txt",
  ground: { level: -5 },
  actors: [
    {
      name: "jumper",
      model: "tellurion:figure.glb",
      at: [0, 0, -1],
      acts: [{ clip: "fall", falls: [0, 0, -4] }],
    },
  ],
};
export const GREEN = [0, 255, 0];

export const FILES = {
  "tiny.json": tiny,
  "wall.json": JSON.stringify(wall),
  "my wall.gltf": gltf([{ ...square([0, 0, 0]), material: matte([0, 1, 0]) }]),
  "shot.txt": "0 0 0 0 3 0 0 1\n8 0 0 0 4 0 0 1\n",
  "other.txt": "0 0 0 0 3 0 0 1\r\n12.5 0 0 0 5 0 0 1\r\n",
  // This terrain sinks by 1 m in every 4 m toward the north, which is −Z.
  "ramp.img": model(65, 65, (_, row) => row / 4),
};

export const drop = (page, names, more) => dropFrom(page, names, { ...FILES, ...more });

export function serveFiles(site) {
  for (const [name, bytes] of Object.entries(FILES)) {
    const path = name.endsWith(".gltf") ? `parts/${encodeURI(name)}` : name;
    site.routes[`/files/${path}`] = (_, response) => response.end(bytes);
  }
}

// Returns the native program's state. A file parameter is a name in FILES, or a path.
export function nativeState(params) {
  const given = Object.entries(params).map(([name, value]) => [
    name,
    FILES[value] ? save(value, FILES[value]) : value,
  ]);
  const words = ["state", "film", ...flags(Object.fromEntries(given))];
  return parseState(execFileSync(PROGRAM, words, { maxBuffer: 1e8 }));
}

export const placeOf = (state, node) => state.nodes[node].world.slice(12, 15);

// Compares with a tolerance, because sines differ in their last bit between C libraries.
export function assertSameState(actual, expected) {
  const numbers = ({ readouts, nodes }) => [
    ...Object.entries(readouts),
    ...Object.entries(nodes).map(([name, { world }]) => [name, world]),
  ];
  const [found, wanted] = [actual, expected].map(numbers);
  assert.deepEqual(
    found.map(([name]) => name),
    wanted.map(([name]) => name),
  );
  for (const [i, [name, value]] of wanted.entries()) {
    const ours = [found[i][1]].flat();
    assert.ok(
      [value].flat().every((x, k) => isNear(ours[k], x, 1e-5)),
      `${name}: ${ours} is not ${value}`,
    );
  }
}
