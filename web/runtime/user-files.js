/** The files that parameters name: pictures, and a scene's data. */
import { namesFile } from "./bindings/params.js";
import { needsConversion } from "./bindings/text.js";
import { about, download } from "./download.js";
import { isSingleFile, loadScript, ownFile, packedFile } from "./files.js";
import { decodeUserPicture, LARGEST_DECAL, MAX_PICTURE_BYTES } from "./pictures.js";

/** @import { Wasm } from "./bindings/wasm.js" */
/** @import { Arrival, Description, Param, Transfer, UserFile } from "./types.js" */
/** @import { Player } from "./player.js" */

/**
 * A file's bytes, as UTF-8 if it is text. One byte past the limit is enough for a reader to refuse it.
 * @param {Blob} blob
 * @param {number} maxBytes
 * @returns {Promise<Uint8Array>}
 */
export async function readAsUtf8(blob, maxBytes) {
  const bytes = new Uint8Array(await blob.slice(0, maxBytes + 1).arrayBuffer());
  return bytes.length <= maxBytes && needsConversion(bytes)
    ? (await loadScript("encoding.js")).toUtf8(bytes)
    : bytes;
}

/** @type {(param: string, name: string) => string} */
export const subject = (param, name) =>
  `${param}: "${name.length > 120 ? `${name.slice(0, 120)}…` : name}"`;

/**
 * A file that the reader gave, one that the page holds, one that ships, or else a URL.
 * @param {Player} player
 * @param {Param} param
 * @param {string} text
 * @param {Blob | undefined} given
 * @param {Transfer} transfer
 * @returns {Promise<Arrival>}
 */
export function loadUserFile({ description: scene, engine }, param, text, given, transfer) {
  const isPicture = param.type === "picture";
  const maxBytes = isPicture ? MAX_PICTURE_BYTES : scene.maxFileBytes;
  const shipped = param.options.find(({ name }) => name === text.trim().toLowerCase());
  const name = shipped?.name ?? text;
  const fetchIt = async () => {
    if (!shipped) return download(name, { ...transfer, maxBytes, ifRefused: param.ifRefused });
    if (isSingleFile) throw new Error("this page was saved without it. Choose a file of your own.");
    return new Blob([await ownFile(`assets/${shipped.file}`)]);
  };
  const load = async () => {
    const atHand = given ?? (await packedFile(`user/${name}`));
    const blob = atHand ?? (await fetchIt());
    const isLinked = !atHand && !shipped && !name.startsWith("blob:");
    const url = isLinked ? new URL(name, document.baseURI).href : shipped && !given ? name : null;
    const picture = isPicture
      ? await decodeUserPicture(engine.wasm, blob, LARGEST_DECAL)
      : undefined;
    const file = { param: param.name, name, url, blob, picture };
    return {
      param: param.name,
      file,
      bytes: isPicture ? undefined : await readAsUtf8(blob, maxBytes),
    };
  };
  return about(subject(param.name, name), load()).catch((error) => ({ param: param.name, error }));
}

/** Before the name of a picture that a data file names, where a parameter's name would stand. */
export const LINKED = "linked:";

/**
 * @param {Wasm} wasm
 * @param {string} name
 * @param {string | null | undefined} base the data file's URL, if it has one
 * @param {Blob} [given]
 * @returns {Promise<UserFile>}
 */
export function loadLinkedFile(wasm, name, base, given) {
  const load = async () => {
    const atHand = given ?? (await packedFile(`user/${name}`));
    const isReachable = base || /^(https?|data):/.test(name);
    if (!atHand && !isReachable)
      throw new Error("drop this picture on the figure too, or choose it.");
    const url = atHand ? null : new URL(name, new URL(base ?? "", document.baseURI)).href;
    const blob = atHand ?? (await download(String(url), { maxBytes: MAX_PICTURE_BYTES }));
    const picture = await decodeUserPicture(wasm, blob, LARGEST_DECAL);
    return { param: LINKED + name, name, url, blob, picture };
  };
  return about(subject("texture", name), load());
}

/**
 * Gives each file to the parameter that takes its kind.
 * @param {Description} scene
 * @param {unknown[]} sources files, URLs, or the bytes or text of a file
 */
export async function assignFiles(scene, sources) {
  /** @type {import("../element/driver.js").Request & {blobs: object}} */
  const request = { settings: [], blobs: {} };
  if (sources.length === 0) throw new Error("load: there is no file in the list.");
  for (const source of sources) {
    const isContent =
      ArrayBuffer.isView(source) ||
      source instanceof ArrayBuffer ||
      (typeof source === "string" && /\n|^\s*[[{]/.test(source));
    const blob =
      source instanceof Blob
        ? source
        : isContent
          ? new Blob([/** @type {BlobPart} */ (source)])
          : undefined;
    const given = blob ? (blob instanceof File && blob.name) || "" : String(source);
    const start = await (
      blob ?? (given.startsWith("blob:") ? await download(given, { maxBytes: 4 }) : null)
    )
      ?.slice(0, 4)
      .text();
    const isPicture =
      /^data:image|\.(png|jpe?g|gif|webp|svg|bmp|tiff?|avif|heic)($|[?#])/i.test(given) ||
      blob?.type.startsWith("image/") ||
      /^.PNG|^\uFFFD{3}/.test(start ?? "");
    const takers = scene.params.filter(namesFile);
    const param = takers.find(({ type }) => (type === "picture") === !!isPicture) ?? takers[0];
    if (!param) throw new Error("load: this scene takes no file.");
    if (isPicture && blob && param.type === "file") {
      request.blobs[LINKED + given] = blob;
      continue;
    }
    if (param.name in request.blobs) {
      throw new Error(
        `load: ${param.name} takes one file, and there are several. Give one at a time.`,
      );
    }
    request.settings.push([param.name, given || (isPicture ? "picture" : "data")]);
    request.blobs[param.name] = blob;
  }
  return request;
}
