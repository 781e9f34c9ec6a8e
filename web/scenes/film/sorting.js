/** Tells the film, its parts, a camera path and a terrain apart, by their contents and their names. */
import { mainFile, startOf } from "../mars/sorting.js";
import { fileName, identify } from "../model/sorting.js";

/** @import { Tools } from "../../runtime/types.js" */
/** @typedef {"src" | "path" | "terrain" | "part"} Role */
/** @typedef {{name: string, base: string, blob?: Blob, role?: Role}} Sorted */

/** @type {[Role, RegExp][]} */
const BY_CONTENTS = [
  ["part", /^(glTF|RIFF|OggS|ID3|fLaC|....ftyp)/s],
  ["terrain", /^(.PNG|\s*(PDS_VERSION_ID|ODL_VERSION_ID|CCSD))/s],
  ["src", /^(\u00EF\u00BB\u00BF)?\s*(\/\/.*[\r\n]\s*|\/\*([^*]|\*(?!\/))*\*\/\s*)*\{/],
];

/** @type {[Role, RegExp][]} */
const BY_NAME = [
  ["part", /\.(glb|gltf|obj|wav|mp3|og[ga]|opus|m4a|aac|flac|webm)$/i],
  ["terrain", /\.(img|lbl|png|cub|tiff?|jp2|jpe?g)$/i],
  ["src", /\.json$/i],
  ["path", /\.(txt|[ct]sv)$/i],
];

/** A line that holds nothing but numbers, and several of them. */
const KEY = /^[\s"]*[-+.\d][-+.\de]*([ \t,;"]+[-+.\d][-+.\de]*){2,}[\s"]*$/im;

/** @type {(table: [Role, RegExp][], text: string) => Role | undefined} */
const match = (table, text) => table.find(([, pattern]) => pattern.test(text))?.[0];

/**
 * @param {unknown} source
 * @param {Tools} tools
 * @returns {Promise<Sorted>}
 */
async function sortFile(source, { download }) {
  const isKey = typeof source === "string" && KEY.test(source);
  const { name, blob } = identify(isKey ? new Blob([source]) : source);
  const base = blob ? name : fileName(name);
  const named = match(BY_NAME, base);
  const sniffed =
    blob ?? (named ? null : await download(name, { maxBytes: 4096 }).catch(() => null));
  const start = sniffed ? await startOf(sniffed) : "";
  const held = match(BY_CONTENTS, start) ?? (KEY.test(start) ? "path" : undefined);
  // A .gltf is JSON too, and an .obj or a raw image may hold anything.
  const role = named === "part" || named === "terrain" ? named : (held ?? named);
  const fallback = typeof source === "string" && blob ? "path" : undefined;
  return { name, base, blob, role: role ?? fallback };
}

/**
 * A file of no known kind goes with a label or a film, if there is one. Otherwise it is tried as a
 * film, so that the reader can say what it is.
 * @param {unknown[]} sources files, URLs, or the bytes or text of a file
 * @param {Tools} tools
 * @param {(name: string) => boolean} isAwaited whether the last film lacked it
 */
export async function sortFiles(sources, tools, isAwaited) {
  if (sources.length === 0) throw new Error("load: there is no file in the list.");
  const files = await Promise.all(sources.map((source) => sortFile(source, tools)));
  const withRole = (/** @type {Role} */ wanted) => files.filter(({ role }) => role === wanted);
  const hasFilm = withRole("src").length > 0;
  const hasLabel = files.some(({ base }) => /\.lbl$/i.test(base));
  for (const file of files) {
    if (!hasFilm && isAwaited(file.base)) file.role = "part";
    file.role ??= hasLabel ? "terrain" : hasFilm ? "part" : "src";
  }
  if (withRole("src").length > 1)
    throw new Error("load: there is more than one film in the list. Give one at a time.");
  return {
    film: withRole("src").at(0),
    parts: withRole("part"),
    paths: withRole("path"),
    terrains: withRole("terrain"),
    terrain: /** @type {Sorted | undefined} */ (mainFile(withRole("terrain"), "terrain")),
  };
}
