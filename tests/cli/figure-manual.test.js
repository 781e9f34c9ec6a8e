// Draws the figures that ship, and those of the manual. This also compiles their GLSL.
import assert from "node:assert/strict";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { examplesIn } from "../support/figure-examples.js";
import { colourAt, countPixels, nativePicture, scratch } from "../support/pictures.js";
import { slow } from "../support/slow.js";

// Draws a figure without its title, and counts the pixels that differ from the backdrop.
function drawnPixels(text) {
  const src = join(scratch, "example.tell");
  writeFileSync(src, text.replace(/^title\(.*/m, ""));
  const picture = nativePicture({ src, time: 0 }, "160x120", "figure");
  const backdrop = colourAt(picture, [159, 0], 0);
  return countPixels(picture, (colour) =>
    backdrop.some((value, i) => Math.abs(colour[i] - value) > 20),
  );
}

test("the figures that ship and those of the tutorial draw something", () => {
  const files = readdirSync("assets").filter((name) => name.endsWith(".tell"));
  const shipped = files.map((name) => readFileSync(`assets/${name}`, "utf8"));
  for (const text of [...shipped, ...examplesIn("docs/figures.md")])
    assert.ok(drawnPixels(text) > 100, text);
});

test("the examples of the reference draw something, unless they only report", slow, () => {
  for (const text of examplesIn("docs/figure-reference.md"))
    assert.ok(drawnPixels(text) > 10 || /^(readout|matrix|plot)\(/m.test(text), text);
});
