// Tests the package that is built from the last commit, by an install from git and by `npm pack`.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { assertServesSite, install } from "../support/package.js";
import { scratch } from "../support/pictures.js";
import { FULL, slowTest as test } from "../support/slow.js";

// Both tests build the same commit, so the second reuses the wasm modules that the first compiled.
// The clone is made first, so that make finds its sources older than those modules.
const BUILD = join(scratch, "wasm");
const clone = join(scratch, "clone");
if (FULL) execFileSync("git", ["clone", "--quiet", ".", clone]);

// Returns an environment in which the named programs fail, and leave a file to show that they were
// run.
function forbidding(...programs) {
  const folder = join(scratch, programs.join("-"));
  mkdirSync(folder);
  for (const name of programs) {
    writeFileSync(join(folder, name), `#!/bin/sh\ntouch "${scratch}/forbidden"\nexit 1\n`, {
      mode: 0o755,
    });
  }
  return { ...process.env, BUILD, PATH: `${folder}:${process.env.PATH}` };
}

test("an install from git builds with the emcc at hand, and runs no apt or sudo", async () => {
  await assertServesSite(
    install(`git+file://${process.cwd()}`, forbidding("apt", "apt-get", "sudo")),
  );
  assert.ok(!existsSync(join(scratch, "forbidden")));
});

test("npm pack builds a tarball that installs with no compiler", async () => {
  const tarball = execFileSync("npm", ["pack", "--silent"], {
    cwd: clone,
    env: { ...process.env, BUILD },
    encoding: "utf8",
    stdio: "pipe",
  }).trim();
  await assertServesSite(install(join(clone, tarball), forbidding("emcc", "make", "cmake")));
  assert.ok(!existsSync(join(scratch, "forbidden")));
});
