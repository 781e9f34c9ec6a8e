// Tests that each layer of src/ includes only the layers before it, and that the core uses no host
// API.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { dirname } from "node:path";
import { test } from "node:test";
import { filesIn } from "../../tools/files.js";

const LAYERS = ["base", "sim", "formats", "scenes", "render", "view", "host"];

test("each layer includes only those before it", () => {
  for (const [rank, layer] of LAYERS.entries()) {
    for (const file of filesIn(`src/${layer}`)) {
      const text = readFileSync(file, "utf8");
      for (const [, used] of text.matchAll(/^#include "([^/"]*)/gm)) {
        assert.ok(LAYERS.slice(0, rank + 1).includes(used), `${file} includes ${used}`);
      }
      if (layer !== "render" && layer !== "host") {
        assert.doesNotMatch(
          text,
          /#include [<"](GL|EGL|emscripten|render\/|time\.h)|\bfopen\(/,
          file,
        );
      }
    }
  }
});

/** The files of src/render, each with the files of src/render that it includes. */
const renderIncludes = filesIn("src/render").map((file) => ({
  file: file.slice("src/render/".length),
  used: [...readFileSync(file, "utf8").matchAll(/^#include "render\/([^"]*)/gm)].map(
    ([, name]) => name,
  ),
}));

test("each folder of the renderer includes only those that it builds on", () => {
  const allowed = {
    gl: [],
    overlay: ["gl"],
    globe: ["gl"],
    sky: ["gl"],
    mesh: ["gl", "overlay"],
    terrain: ["gl", "overlay"],
    pbr: ["gl", "terrain"],
    ".": ["gl", "overlay", "globe", "sky", "mesh", "terrain", "pbr"],
  };
  for (const { file, used } of renderIncludes) {
    const folder = dirname(file);
    for (const name of used)
      assert.ok([folder, ...allowed[folder]].includes(dirname(name)), `${file} includes ${name}`);
  }
});

test("the renderer's modules include one another in no cycle", () => {
  const moduleOf = (file) => file.replace(/\.[ch]$/, "");
  const visit = (module, path) => {
    assert.ok(!path.includes(module), [...path, module].join(" → "));
    const files = renderIncludes.filter(({ file }) => moduleOf(file) === module);
    for (const other of new Set(files.flatMap(({ used }) => used.map(moduleOf))))
      if (other !== module) visit(other, [...path, module]);
  };
  for (const { file } of renderIncludes) visit(moduleOf(file), []);
});

test("the renderer names no scene and no body, except in a shader's file name", () => {
  for (const file of filesIn("src/render")) {
    const text = readFileSync(file, "utf8").replaceAll("tl_mars_sky_frag", "");
    assert.doesNotMatch(text, /(?<![a-z])(mars|earth|orrery|pivot|film(?!ic))/i, file);
  }
});
