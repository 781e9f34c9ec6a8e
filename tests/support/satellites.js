// Helpers for the satellite tests. Real catalogues are outside the repository, in TELLURION_DATA.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { PROGRAM } from "./pictures.js";

export const DATA = `${process.env.TELLURION_DATA ?? "../shared/data"}/satellites`;
export const CATALOGUE = `${DATA}/catalogue-2022-08-09.tle`;
export const SAMPLE = "assets/satellites-sample.txt";

// Options for a test that needs those catalogues. Without them it is skipped, or in CI it fails.
export const NEEDS_DATA = { skip: !existsSync(DATA) && !process.env.CI && `${DATA} is absent` };

// This satellite decays, but unguarded SGP4 reports it in orbit again years later.
export const DECAYING = `1  4861U 70025ER  22221.64228889  .00109374  00000-0  43344-2 0  9993
2  4861  99.6966  21.9602 0003707  61.5986 298.5617 15.24918208706188
`;
export const DECAYING_EPOCH_MS = Date.UTC(2022, 0, 221) + 0.64228889 * 86400e3;

const BIG = { encoding: "utf8", maxBuffer: 1e9 };

// Runs sgp4_reference.py. Only Debian's own Python finds Debian's Python packages.
export const reference = (...words) =>
  JSON.parse(
    execFileSync(
      "/usr/bin/python3",
      ["tests/support/sgp4_reference.py", ...words.map(String)],
      BIG,
    ),
  );

export const run = (words, input) => spawnSync(PROGRAM, words.map(String), { ...BIG, input });

// Runs a command and returns its CSV output as rows of cells, without the heading.
export function table(words, input) {
  const { status, stdout, stderr } = run(words, input);
  assert.equal(status, 0, stderr);
  return stdout
    .trim()
    .split("\n")
    .slice(1)
    .map((line) => line.split(","));
}

export const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1], a[2] - b[2]);
