/**
 * Loads Tellurion's own scripts, wasm modules and assets. They lie beside the main script, or in
 * script elements of a single-file page, which web/ui/share/packing.js writes.
 */
import { build, englishTexts, sizes } from "tellurion:manifest";
import { isOfThisBuild } from "./bindings/build.js";
import { about, DownloadError, download, whyUnreachable } from "./download.js";

const script = /** @type {HTMLScriptElement | null} */ (globalThis.document?.currentScript);

export const isSingleFile = !!script?.dataset.file;
let base = script?.src || globalThis.document?.baseURI;

/** @param {string | URL} url */
export function setBase(url) {
  base = String(url);
}

/** @param {string} name */
export const urlOf = (name) => new URL(name, base).href;

/** Returns the URL of dist/, or null in a single-file page. */
export const distFolder = () => (isSingleFile ? null : urlOf("."));

/** @param {string} name */
export const elementOf = (name) =>
  isSingleFile ? [...document.scripts].find(({ dataset }) => dataset.file === name) : undefined;

/**
 * Whether this page holds a scene's light module in place of its full one.
 * @param {string} family
 */
export const isPackedLight = (family) => !!script?.dataset.light?.split(",").includes(family);

/**
 * A lesson's widgets start while its files are still arriving. This waits until the parser has
 * passed an element, or has reached the end of the page.
 * @param {() => HTMLScriptElement | undefined} find
 */
export async function whenArrived(find) {
  while (isSingleFile && document.readyState === "loading" && !find()?.nextSibling) {
    await new Promise((resolve) => {
      setTimeout(resolve, 50);
      addEventListener("DOMContentLoaded", resolve);
    });
  }
  return find();
}

/**
 * Returns a file that is packed into this single-file page, or null.
 * @param {string} name
 */
export const packedFile = async (name) => unpack(await whenArrived(() => elementOf(name)));

/** @param {HTMLScriptElement | undefined} element */
export async function unpack(element) {
  if (!element) return null;
  if (!element.type || element.type === "text/markdown") return new Blob([element.text]);
  const binary = atob(element.text);
  const blob = new Blob([new Uint8Array(binary.length).map((_, i) => binary.charCodeAt(i))]);
  if (element.type === "text/plain") return blob;
  return new Response(blob.stream().pipeThrough(new DecompressionStream("gzip"))).blob();
}

/**
 * Adds the build's id to a URL, so that no cache can answer with a file of another build.
 * @param {string} name
 */
const uncachedUrl = (name) => `${urlOf(name)}?build=${build}`;

/**
 * @param {string} name
 * @param {RequestCache} [cache]
 */
async function read(name, cache) {
  const url = cache ? uncachedUrl(name) : urlOf(name);
  const blob = isSingleFile
    ? await packedFile(name)
    : await about(urlOf(name), download(url, { size: sizes[name], cache }));
  if (!blob)
    throw new Error(
      `${name} is missing from this page, which was saved without it. Use a figure on a web site for this.`,
    );
  return blob.arrayBuffer();
}

/** @type {Map<string, Promise<ArrayBuffer>>} */
const fetchedAhead = new Map();

/** @param {string} name */
export function ownFile(name) {
  const ahead = fetchedAhead.get(name);
  fetchedAhead.delete(name);
  return ahead ?? read(name);
}

/**
 * Starts downloading a file early. The next call of `ownFile` for that name uses the result.
 * @param {string} name
 */
export function fetchAhead(name) {
  const bytes = ownFile(name);
  bytes.catch(() => fetchedAhead.delete(name));
  fetchedAhead.set(name, bytes);
}

/**
 * Creates the error for a file that comes from a different build than this script. The usual cause
 * is an old main script in the browser's cache, so this also refreshes the cached script. Reloading
 * the page then fixes the problem.
 * @param {string} name
 */
function otherBuild(name) {
  if (!isSingleFile) fetch(String(base), { cache: "reload", mode: "no-cors" }).catch(() => {});
  return new Error(
    `${urlOf(name)}: it is from another version of Tellurion than the page's script. Reload the page. ` +
      "If that does not help, copy all of Tellurion's files to the server again.",
  );
}

/**
 * Reads a file. If the file comes from a different build, it is fetched again, bypassing the
 * browser's cache.
 * @param {string} name
 * @param {(bytes: ArrayBuffer) => boolean} isOurs returns whether the file belongs to this build
 */
export async function readPastCache(name, isOurs) {
  const bytes = await ownFile(name);
  return isOurs(bytes) ? bytes : read(name, "reload");
}

/** Reads a script or JSON file, and checks that it contains the build's id. @param {string} name */
async function matchingFile(name) {
  const isOurs = (/** @type {ArrayBuffer} */ bytes) =>
    new TextDecoder().decode(bytes).includes(build);
  const bytes = await readPastCache(name, isOurs);
  if (isOurs(bytes)) return bytes;
  throw otherBuild(name);
}

/** @param {string} name */
async function moduleBytes(name) {
  const bytes = await readPastCache(name, isOfThisBuild);
  if (isOfThisBuild(bytes)) return bytes;
  const start = new TextDecoder().decode(bytes.slice(0, 4));
  if (!"\0asm".startsWith(start)) {
    throw new Error(
      `${urlOf(name)}: the server sent something else, perhaps a login page. Log in again and reload the page.`,
    );
  }
  if (bytes.byteLength > 8 && WebAssembly.validate(bytes)) throw otherBuild(name);
  throw new Error(
    `${urlOf(name)}: the file is cut short or damaged. Reload the page. ` +
      "If that does not help, copy all of Tellurion's files to the server again.",
  );
}

export const compile = shared(async (name) => {
  const bytes = await moduleBytes(name);
  try {
    return await WebAssembly.compile(bytes);
  } catch (error) {
    if (globalThis.WebAssembly && !WebAssembly.validate(bytes))
      throw new Error(
        `This browser cannot run the figure. Use a current one. The browser said: ${error}`,
      );
    throw new Error(
      "WebAssembly is blocked here. Allow it in the browser, or add 'wasm-unsafe-eval' to the " +
        `site's script-src policy. The browser said: ${error}`,
    );
  }
});

/**
 * Memoises an asynchronous function by its argument. A failed call is not cached.
 * @template T
 * @param {(key: string) => Promise<T>} work
 */
export function shared(work) {
  /** @type {Map<string, Promise<T>>} */
  const runs = new Map();
  return (/** @type {string} */ key) => {
    const run = runs.get(key) ?? work(key);
    runs.set(key, run);
    run.catch(() => runs.delete(key));
    return run;
  };
}

/** @type {Record<string, unknown[]>} */
const imports = {};

/**
 * Supplies what the scripts that load on demand import from this one; see tools/lazy-scripts.js.
 * @param {unknown[]} exported
 */
export function offerImports(exported) {
  imports[build] = exported;
}

/**
 * @param {{text: string} | {src: string}} source
 * @returns {Promise<{exported?: unknown, build?: string, texts?: object}>}
 */
async function runScript(source) {
  const element = document.createElement("script");
  await new Promise((resolve) => {
    Object.assign(element, source, {
      imports,
      onload: resolve,
      onerror: resolve,
      nonce: script?.nonce ?? "",
    });
    document.head.append(element);
    if ("text" in source) resolve(null); // An inline script has already run by now.
  });
  element.remove();
  return /** @type {object} */ (element);
}

/**
 * Loads a script on demand, and returns its exports. The script is a classic script that stores its
 * exports on its own script element, so it needs no global variable. Unlike an ES module, it works
 * inline and with any MIME type.
 * @type {(name: string) => Promise<any>}
 */
export const loadScript = shared(async (name) => {
  const text = isSingleFile && new TextDecoder().decode(await read(name));
  let result = await runScript(text ? { text } : { src: urlOf(name) });
  if (result.exported && result.build !== build)
    result = await runScript({ src: uncachedUrl(name) });
  if (!result.exported) throw new DownloadError(`${urlOf(name)}: ${whyUnreachable()}`);
  if (result.build !== build) throw otherBuild(name);
  Object.assign(english, result.texts);
  return result.exported;
});

/** The English texts by their identifiers. A script that loads on demand adds its own. */
export const english = englishTexts;

/**
 * Returns the URL for a worker's script. Browsers require the page's own origin, so a script from
 * elsewhere is wrapped in a blob URL.
 */
export const workerUrl = shared(async (name) =>
  !isSingleFile && new URL(urlOf(name)).origin === origin
    ? urlOf(name)
    : URL.createObjectURL(new Blob([await ownFile(name)], { type: "text/javascript" })),
);

/**
 * Returns the URL from which a worker can import a script of this build.
 * @param {string} name
 */
export const importUrl = async (name) => (isSingleFile ? workerUrl(name) : uncachedUrl(name));

/**
 * Reads one of Tellurion's files. If the file is code, this checks that it belongs to this build.
 * @param {string} name
 */
export const checkedFile = (name) =>
  name.endsWith(".wasm")
    ? moduleBytes(name)
    : /\.js$|^shaders\//.test(name)
      ? matchingFile(name)
      : ownFile(name);

/** @param {string} scene */
export function posterUrl(scene) {
  const name = `assets/${scene}-poster.jpg`;
  return isSingleFile ? `data:image/jpeg;base64,${elementOf(name)?.text}` : urlOf(name);
}
