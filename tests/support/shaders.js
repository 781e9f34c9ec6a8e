// Edits shaders in ways that a test can detect by counting pixels.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { shaderPaths } from "../../tools/shader-files.js";
import { spliced } from "./lists.js";
import { countPixels } from "./pictures.js";

export const sourceOf = (name) => readFileSync(shaderPaths("shaders_es").get(name), "utf8");

export function replaced(name, old, text) {
  const source = sourceOf(name);
  assert.notEqual(source.replace(old, text), source, `${name} has no ${old}`);
  return source.replace(old, text);
}

// Returns a fragment shader's source, changed to output magenta, which no scene uses.
export const magenta = (name) =>
  replaced(name, /}\n$/, "    o_colour = vec4(1.0, 0.0, 1.0, 1.0);\n}\n");

export const magentaPixels = (picture) =>
  countPixels(
    picture,
    ([red, green, blue]) => red > 60 && blue > 60 && green < 0.4 * Math.min(red, blue),
  );

// Inserts a line into a text, so that it has the given line number.
export const withLine = (text, number, line) =>
  spliced(text.split("\n"), number - 1, 0, line).join("\n");
