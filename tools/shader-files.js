/** Finds the shader files of a folder such as shaders_es/. */
import { readdirSync } from "node:fs";
import { basename, join } from "node:path";

/**
 * The paths of a folder's entries, without hidden ones. Anything but a folder has none.
 * @param {string} folder
 */
function entriesOf(folder) {
  try {
    return readdirSync(folder).flatMap((name) => (name.startsWith(".") ? [] : join(folder, name)));
  } catch {
    return [];
  }
}

/**
 * The path of each shader in a folder and its subfolders, by file name. A file at the top wins over
 * one of the same name in a subfolder, as in tools/shaders.cmake.
 * @param {string} folder
 */
export function shaderPaths(folder) {
  const top = entriesOf(folder);
  const paths = [...top.flatMap(entriesOf), ...top].filter((path) =>
    /\.(vert|frag|glsl)$/.test(path),
  );
  return new Map(paths.map((path) => [basename(path), path]));
}
