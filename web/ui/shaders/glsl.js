/** Parses GLSL for the shader lab: summaries, includes and compiler logs. */

/** @typedef {{file: string, line: number, message: string}} Problem */

/**
 * Returns the comment on a shader's first line, which says what the shader does.
 * @param {string} text
 */
export const summaryOf = (text) => /^\/\/ *(.*)/.exec(text)?.[1] ?? "";

/** @param {string} text */
export const includesOf = (text) =>
  [...text.matchAll(/^[ \t]*#include "([^"\n]*)"/gm)].map(([, name]) => name);

/**
 * Parses the compiler's log into a list of errors.
 * @param {string} log lines of the form FILE:LINE: MESSAGE
 * @param {(name: string) => string | undefined} textOf returns the source of a file
 * @returns {Problem[]}
 */
export function problemsIn(log, textOf) {
  const problems = [...log.matchAll(/^([^:\n]+):(\d+): (.*)/gm)].map(([, file, number, said]) => {
    const lines = (textOf(file) ?? "").trimEnd().split("\n");
    // An error at the end of a truncated file is shown on its last line that is not empty.
    const line = Math.min(+number, lines.length);
    const [included] = includesOf(lines[line - 1]);
    // An error on an #include line means that the renderer could not resolve the include.
    const why = file.endsWith(".glsl")
      ? "only a .vert or .frag file can include another"
      : textOf(included) === undefined && "this scene has no such file";
    const message = included !== undefined && why ? `"${included}": ${why}` : said;
    return { file, line, message: message.replace(/^'' : /, "") };
  });
  // Only a line's first error is kept, because the others usually follow from it.
  return problems.filter((a) => a === problems.find((b) => a.file === b.file && a.line === b.line));
}

/** @param {Problem} problem */
export const describe = ({ file, line, message }) => `${file}:${line}: ${message}`;
