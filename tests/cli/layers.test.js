// Tests that each layer of src/ includes only the layers before it, and that the core uses no host
// API.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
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
