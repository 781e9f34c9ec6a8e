// Tests tools/setup.sh on simulated systems, whose PATH holds only the stub programs that a test
// writes.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { findProgram } from "../support/browser.js";
import { scratch } from "../support/pictures.js";

function setUp(programs) {
  const PATH = mkdtempSync(join(scratch, "bin"));
  for (const name of ["dirname", "env"]) symlinkSync(findProgram(name), join(PATH, name));
  for (const [name, body] of Object.entries(programs)) {
    writeFileSync(join(PATH, name), `#!/bin/sh\n${body}\n`, { mode: 0o755 });
  }
  return spawnSync("/bin/sh", ["tools/setup.sh", "web"], { env: { PATH }, encoding: "utf8" });
}

const PRESENT = { make: "", cmake: "", node: "", npm: "" };
const APT = { "apt-get": 'echo "ran apt-get $*"', sudo: 'echo "ran sudo"; exec "$@"' };

test("as root it says what it installs, and uses no sudo", () => {
  const { status, stdout } = setUp({ ...PRESENT, ...APT, id: "echo 0" });
  assert.equal(status, 0);
  assert.match(
    stdout,
    /^Installing with apt-get: emscripten\n.*ran apt-get install .* emscripten\n$/s,
  );
  assert.doesNotMatch(stdout, /sudo/);
});

test("as a user it uses sudo", () => {
  assert.match(
    setUp({ ...PRESENT, ...APT, id: "echo 1000" }).stdout,
    /ran sudo\nran apt-get install/,
  );
});

test("with nothing missing it does nothing", () => {
  const { status, stdout } = setUp({ ...PRESENT, ...APT, emcc: "", id: "echo 1000" });
  assert.deepEqual([status, stdout], [0, ""]);
});

test("without apt it lists what to install", () => {
  const { status, stderr } = setUp({ make: "", cmake: "", npm: "" });
  assert.equal(status, 1);
  assert.match(stderr, /Install them.*\n {2}emscripten\n {2}nodejs\n$/);
});
