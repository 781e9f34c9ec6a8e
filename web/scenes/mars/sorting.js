/** Tells which of the files that a reader gives are the heights, and which the orthoimage. */

/** @import { Request } from "../../element/driver.js" */
/** @import { Tools } from "../../runtime/types.js" */
/** @typedef {{name: string, base: string, blob?: Blob, isOrthoimage: boolean}} Sorted */

const SNIFFED_BYTES = 8192;

/** Of the file at an address. @param {string} name */
export function baseName(name) {
  const last = name.replace(/[?#].*/s, "").replace(/.*[/\\]/s, "");
  try {
    return decodeURIComponent(last);
  } catch {
    return last;
  }
}

/** @param {string} name */
const stem = (name) => name.replace(/\.[^.]*$/, "").toLowerCase();

/** @param {{base: string}} file */
const isLabel = ({ base }) => /\.lbl$/i.test(base);

/** @param {Blob} blob */
export const startOf = async (blob) =>
  new TextDecoder("latin1").decode(await blob.slice(0, SNIFFED_BYTES).arrayBuffer());

/** @param {string} start */
export const isPicture = (start) => /^(.PNG|\u00FF\u00D8\u00FF)/s.test(start);

/**
 * A 16-bit grey PNG is heights, and any other picture is not. HiRISE names its orthoimages so.
 * @param {string} name
 * @param {string} start
 */
function looksLikeOrthoimage(name, start) {
  if (/ortho/i.test(name)) return true;
  if (/^.PNG/s.test(start)) return start.charCodeAt(24) !== 16 || start.charCodeAt(25) !== 0;
  return (
    isPicture(start) ||
    /^\s*BANDS\s*=\s*3\s/m.test(start) ||
    /\.(jpe?g|gif|webp|svg|bmp|avif|heic)$/i.test(name)
  );
}

/**
 * @template {{base: string}} T
 * @param {T[]} files all of one role
 * @param {string} param
 */
export function mainFile(files, param) {
  const labels = files.filter(isLabel);
  // A label may name an image of any name.
  const isPair = labels.length === 1 && files.length === 2;
  if (files.length > 1 && !isPair)
    throw new Error(
      `load: ${param} takes one file, or a label with its image, and there are several. Give one at a time.`,
    );
  return labels[0] ?? files[0];
}

/**
 * @param {unknown[]} sources files, URLs, or the bytes of a file
 * @param {Tools} tools
 * @returns {Promise<Request>}
 */
export async function sortFiles(sources, { download, LINKED }) {
  if (sources.length === 0) throw new Error("load: there is no file in the list.");
  /** @type {Sorted[]} */
  const files = await Promise.all(
    sources.map(async (source) => {
      const isBytes = ArrayBuffer.isView(source) || source instanceof ArrayBuffer;
      const blob = isBytes
        ? new Blob([/** @type {BlobPart} */ (source)])
        : source instanceof Blob
          ? source
          : undefined;
      const given = blob ? (blob instanceof File && blob.name) || "" : String(source);
      const mayBeEither = /^(blob|data):|\.png($|[?#])/i.test(given);
      const sniffed =
        blob ??
        (mayBeEither ? await download(given, { maxBytes: SNIFFED_BYTES }).catch(() => null) : null);
      const base = blob ? given : baseName(given);
      const isOrthoimage = looksLikeOrthoimage(base, sniffed ? await startOf(sniffed) : "");
      return { name: given || (isOrthoimage ? "picture" : "data"), base, blob, isOrthoimage };
    }),
  );
  for (const label of files.filter((file) => isLabel(file) && file.isOrthoimage))
    for (const file of files) file.isOrthoimage ||= stem(file.base) === stem(label.base);

  /** @type {Request & {blobs: object}} */
  const request = { settings: [], blobs: {} };
  for (const { name, blob } of files) request.blobs[LINKED + name] = blob;
  for (const param of ["src", "ortho"]) {
    const main = mainFile(
      files.filter(({ isOrthoimage }) => isOrthoimage === (param === "ortho")),
      param,
    );
    if (!main) continue;
    request.settings.push([param, main.name]);
    request.blobs[param] = main.blob;
  }
  return request;
}
