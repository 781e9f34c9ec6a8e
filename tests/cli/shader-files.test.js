// The files of shaders_es/: their first lines, and which file of a name the build takes.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { filesIn } from "../../tools/files.js";
import { shaderPaths } from "../../tools/shader-files.js";
import { scratch } from "../support/pictures.js";

test("each shader starts with one whole sentence of its own, on one line", () => {
  const paths = filesIn("shaders_es");
  const firstLines = paths.map((path) => {
    const [first, second] = readFileSync(path, "utf8").split("\n");
    assert.match(first, /^\/\/ [A-Z].{15,}\.$/, path);
    assert.doesNotMatch(second, /^\/\/ ./, path);
    return first;
  });
  assert.equal(new Set(firstLines).size, paths.length);
});

test("a shader at the top of the folder wins over one in a subfolder", () => {
  const tree = mkdtempSync(join(scratch, "embed-"));
  const folder = join(tree, "shaders_es");
  const files = {
    "a/one.frag": "N",
    "one.frag": "T",
    "z/one.frag": "N",
    "z/two.vert": "S",
    ".one.frag": "N",
    "one.frag~": "N",
  };
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
  assert.deepEqual(Object.fromEntries(shaderPaths(folder)), {
    "one.frag": join(folder, "one.frag"),
    "two.vert": join(folder, "z/two.vert"),
  });

  cpSync("tools/shaders.cmake", join(tree, "tools/shaders.cmake"));
  execFileSync("cmake", ["-DOUTPUT=out.c", "-P", "tools/shaders.cmake"], { cwd: tree });
  const embedded = readFileSync(join(tree, "out.c"), "utf8").matchAll(
    /{"(.*)", \(const char\[\]\){(0x..)/g,
  );
  assert.deepEqual(
    [...embedded].map(([, name, byte]) => `${name}: ${String.fromCharCode(Number(byte))}`),
    ["one.frag: T", "two.vert: S"],
  );
});
