/** Tells which of the files that a reader gives is the model, and which the environment. */
import { baseName } from "../../runtime/models/file-bundle.js";

/** @import { Tools } from "../../runtime/types.js" */
/** @typedef {{name: string, blob?: Blob, role: "model" | "environment" | "part" | "other"}} Sorted */

/** Of a file, or of what a URL leads to. @param {string} name */
export function fileName(name) {
  if (!/^https?:|[?#%]/.test(name)) return baseName(name);
  const last = baseName(name.replace(/[?#].*/s, ""));
  try {
    return decodeURIComponent(last);
  } catch {
    return last;
  }
}

/**
 * @param {string} name
 * @param {string} start of its contents, if they are at hand
 * @returns {Sorted["role"]}
 */
function roleOf(name, start) {
  if (/\.(hdr|exr)$/i.test(name) || start.startsWith("#?R")) return "environment";
  if (/\.(glb|gltf|obj)$/i.test(name) || start === "glTF") return "model";
  const isPart = /\.(bin|mtl|png|jpe?g)$/i.test(name) || /^.PNG|^\uFFFD{3}/.test(start);
  return isPart ? "part" : "other";
}

/**
 * Its name, and its contents if they are at hand.
 * @param {unknown} source a file, a URL, or the bytes or text of a file
 */
export function identify(source) {
  const isContent =
    ArrayBuffer.isView(source) ||
    source instanceof ArrayBuffer ||
    (typeof source === "string" && /\n|^\s*\{/.test(source));
  const made = isContent ? new Blob([/** @type {BlobPart} */ (source)]) : undefined;
  const blob = source instanceof Blob ? source : made;
  return { name: blob ? (blob instanceof File && blob.name) || "data" : String(source), blob };
}

/**
 * @param {unknown} source
 * @param {Tools} tools
 * @returns {Promise<Sorted>}
 */
async function sortFile(source, { download }) {
  const { name, blob } = identify(source);
  const sniffed = blob ?? (/^blob:/.test(name) ? await download(name, { maxBytes: 4 }) : null);
  const start = (await sniffed?.slice(0, 4).text()) ?? "";
  return { name, blob, role: roleOf(blob ? name : fileName(name), start) };
}

/**
 * Where there is a model, a file of any other kind counts as one of its parts. Where there is none,
 * that file is tried as one, so that the reader can say what it is.
 * @param {unknown[]} sources
 * @param {Tools} tools
 */
export async function sortFiles(sources, tools) {
  if (sources.length === 0) throw new Error("load: there is no file in the list.");
  const files = await Promise.all(sources.map((source) => sortFile(source, tools)));
  const withRole = (/** @type {string} */ wanted) => files.filter(({ role }) => role === wanted);
  for (const role of ["model", "environment"]) {
    if (withRole(role).length > 1)
      throw new Error(`load: there is more than one ${role} in the list. Give one at a time.`);
  }
  /** @type {(Sorted | undefined)[]} */
  const [model, environment] = [
    withRole("model")[0] ?? withRole("other")[0],
    ...withRole("environment"),
  ];
  return { model, environment, parts: files.filter((f) => f !== model && f !== environment) };
}
