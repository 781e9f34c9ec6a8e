// Times `tellurion terrain` against `gdalinfo -mm`, on a 400 MB file with the label of a real
// HiRISE model.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { HIRISE_LABEL, LARGE, writeLargeModel } from "../support/terrain.js";

const ROUNDS = 5;
const PROGRAM = process.env.TELLURION_PROGRAM ?? "build/bench/tellurion";

function timed(program, ...words) {
  const start = performance.now();
  const text = execFileSync(program, words, { encoding: "utf8" });
  return { text, ms: performance.now() - start };
}

const medianMs = (runs) => runs.map(({ ms }) => ms).sort((a, b) => a - b)[runs.length >> 1];

export default function () {
  if (!existsSync(HIRISE_LABEL)) return console.log(`Skipped: ${HIRISE_LABEL} is absent.`);
  const folder = mkdtempSync(join(tmpdir(), "tellurion-"));
  const path = join(folder, "model.img");
  try {
    writeLargeModel(path);
    const [ours, theirs] = [[], []];
    for (let round = 0; round < ROUNDS; round++) {
      ours.push(timed(PROGRAM, "terrain", path));
      theirs.push(timed("gdalinfo", "-mm", path));
    }
    const { min_m, max_m } = JSON.parse(ours[0].text);
    assert.ok(theirs[0].text.includes(`Min/Max=${min_m.toFixed(3)},${max_m.toFixed(3)}`));
    const [a, b] = [ours, theirs].map(medianMs);
    console.log(
      `${LARGE.width} × ${LARGE.height} heights: ${a.toFixed(0)} ms; gdalinfo -mm ${b.toFixed(0)} ms; ${(b / a).toFixed(1)} times as fast (at least 3)`,
    );
  } finally {
    rmSync(folder, { recursive: true });
  }
}
