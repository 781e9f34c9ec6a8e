/** Cuts a function out of a C or GLSL file, so that a lesson always shows the code that runs. */
import { readFileSync } from "node:fs";

/**
 * The definition with the comment above it. It relies on clang-format: a definition starts in the
 * first column, and ends at the first "}" there.
 * @param {string} text
 * @param {string} name
 * @returns {{code: string, line: number} | null} the line is that of the definition, from 1
 */
export function findFunction(text, name) {
  if (!/^\w+$/.test(name)) return null;
  const definition = new RegExp(`^\\w[\\w *]*[ *]${name}\\([^;{]*\\{\\n[\\s\\S]*?^\\}$`, "m").exec(
    text,
  );
  if (!definition) return null;
  const before = text.slice(0, definition.index);
  const comment = /(?<=^|\n)(\/\*(?:(?!\*\/)[\s\S])*\*\/\n)?(\/\/.*\n)*$/.exec(before)?.[0] ?? "";
  return {
    code: comment.replace(/^\/\/ NOLINT.*\n/gm, "") + definition[0],
    line: before.split("\n").length,
  };
}

/**
 * Leaves out those paragraphs of a function's body that lack the word.
 * @param {string} code
 * @param {string} word
 */
export function abridged(code, word) {
  const start = code.indexOf("{\n") + 2;
  const paragraphs = code.slice(start, -2).split("\n\n");
  const kept = paragraphs
    .map((text) => (text.includes(word) ? text : "    /* … */"))
    .filter((text, i, all) => text !== all[i - 1]);
  return `${code.slice(0, start)}${kept.join("\n\n")}\n}`;
}

/**
 * Throws if the function is gone, or the word from it.
 * @param {string} reference as `src/sim/ball.c:tl_ball_step`, and perhaps `:word` to abridge it
 */
export function excerpt(reference) {
  const [file, name = "", word = ""] = reference.split(":");
  const found = findFunction(readFileSync(file, "utf8"), name);
  if (!found) {
    throw new Error(`${file} has no function "${name}". Name the one that does its work now.`);
  }
  if (!found.code.includes(word)) throw new Error(`${name} in ${file} has no "${word}" any more.`);
  return { file, name, line: found.line, code: word ? abridged(found.code, word) : found.code };
}
