// Times each reader, with one frame of its scene, on an input of usual size and on one ten times as
// large. No cost should grow much faster than the input.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import * as make from "../support/oversized-inputs.js";

const BUILD = process.env.TELLURION_BUILD ?? "build/bench";
const ROUNDS = 3;
// A smaller cost cannot be told from that of starting the program, so it is raised to this much.
const LEAST = { ms: 1, mb: 0.5 };
// Sorting, caches and longer numbers make ten times the input cost about thirteen times as much.
const MAX_GROWTH = 15;

// Each row has what is counted, its usual number, and the input's generator. The cost at a count of
// 4 is taken as the start-up cost.
const SHAPES = [
  ["TLE objects", 10000, make.tle],
  ["TLE epochs of one object", 10000, make.tleEpochs],
  ["OMM objects in JSON", 10000, make.ommJson],
  ["OMM objects in CSV", 10000, make.ommCsv],
  ["OMM objects in KVN", 10000, make.ommKvn],
  ["OMM objects in XML", 10000, make.ommXml],
  ["System nodes, all roots", 1000, make.systemNodes],
  ["System nodes in chains of 64", 1000, (n) => make.systemChains(n, 64)],
  ["glTF triangles", 100000, make.gltfTriangles],
  ["glTF nodes", 6000, make.gltfNodes],
  ["glTF nodes of one name", 6000, (n) => make.gltfNodes(n, "Cube")],
  ["glTF nodes in one chain", 6000, make.gltfChain],
  ["glTF primitives", 10000, (n) => make.gltfDraws(n, 1)],
  ["glTF materials", 400, make.gltfMaterials],
  ["glTF picture files", 400, make.gltfPictures],
  ["glTF buffer files", 25, (n) => make.gltfBuffers(n, 100000)],
  ["glTF skins", 2000, make.gltfSkins],
  ["glTF clips", 2000, make.gltfClips],
  ["glTF keys", 100000, make.gltfKeys],
  ["OBJ triangles", 50000, make.objTriangles],
  ["OBJ triangles round one vertex", 50000, make.objFan],
  ["OBJ objects of one name", 6000, make.objObjects],
  ["OBJ materials with pictures", 400, make.objMaterials],
  ["OBJ material files", 25, make.objLibraries],
  ["PDS3 rows of 2,048 heights", 1000, (n) => make.pds3(2048, n)],
  ["PDS3 statements", 2500, (n) => make.pds3(2, 2, "A = (1,2)\n".repeat(n))],
  ["PNG rows of 2,048 heights", 500, (n) => make.heightPng(2048, n, true)],
  ["PNG rows of 2,048 pixels", 1000, (n) => make.pngPicture(2048, n, true)],
  ["JPEG rows of 2,048 pixels", 1000, (n) => make.jpegPicture(2048, n)],
  ["Radiance rows of 2,048 pixels", 200, (n) => make.panorama(2048, n, true)],
  ["Stars", 20000, make.stars],
  ["WAV samples", 48000, make.sound],
  ["Camera keys in a path file", 2000, make.pathKeys],
  ["Camera keys in a film", 2000, make.filmKeys],
  ["Film set's nodes", 6000, make.filmSet],
  ["Film shards", 100, make.filmGlass],
];

function cost(input, folder) {
  const command = make.place(input, folder, BUILD);
  const runs = make.many(ROUNDS, () =>
    String(execFileSync(resolve(BUILD, "cost"), command, { cwd: folder, stdio: "pipe" })).split(
      " ",
    ),
  );
  const least = (column) => Math.min(...runs.map((run) => Number(run[column])));
  return { ms: least(0) / 1000, mb: least(1) / 1024 };
}

// The environment variable SHAPES selects rows by name, as in `SHAPES=OBJ`.
export default function () {
  const folder = mkdtempSync(join(tmpdir(), "tellurion-"));
  console.log(
    "| Input | Usual | CPU, ms | Growth | Peak, MB | Growth |\n|---|---|---|---|---|---|",
  );
  try {
    for (const [name, usual, input] of SHAPES) {
      if (!name.match(process.env.SHAPES)) continue;
      const [start, small, large] = [4, usual, 10 * usual].map((n) => cost(input(n), folder));
      const cells = ["ms", "mb"].flatMap((unit) => {
        const [a, b] = [small, large].map((at) => Math.max(at[unit] - start[unit], LEAST[unit]));
        const growth = `${(b / a).toFixed(1)}×${b / a > MAX_GROWTH ? " TOO FAST" : ""}`;
        return [`${small[unit].toFixed(1)} → ${large[unit].toFixed(1)}`, growth];
      });
      console.log(`| ${[name, usual.toLocaleString("en"), ...cells].join(" | ")} |`);
    }
  } finally {
    rmSync(folder, { recursive: true });
  }
}
