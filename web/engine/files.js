/**
 * Tellurion's own files. They lie beside its script or, in a single-file page, in script elements
 * of that page; share/single-file.js writes those.
 */
import { sizes } from "tellurion:manifest";
import { fromBase85 } from "../share/base85.js";
import { about, download, whyUnreachable } from "./download.js";

const script = /** @type {HTMLScriptElement | null} */ (globalThis.document?.currentScript);

export const isSingleFile = !!script?.dataset.file;
let base = script?.src || globalThis.document?.baseURI;

/** @param {string | URL} url */
export function setBase(url) {
  base = String(url);
}

/** @param {string} name */
export const urlOf = (name) => new URL(name, base).href;

/** @param {string} name */
export const elementOf = (name) =>
  isSingleFile ? [...document.scripts].find(({ dataset }) => dataset.file === name) : undefined;

/**
 * A file that this page holds, or null.
 * @param {string} name
 */
export async function packedFile(name) {
  const element = elementOf(name);
  if (!element) return null;
  if (!element.type) return new Blob([element.text]);
  if (element.type === "text/plain")
    return new Blob([Uint8Array.from(atob(element.text), (c) => c.charCodeAt(0))]);
  const blob = new Blob([fromBase85(element.text)]);
  return new Response(blob.stream().pipeThrough(new DecompressionStream("gzip"))).blob();
}

/** @param {string} name */
async function read(name) {
  const blob = isSingleFile
    ? await packedFile(name)
    : await about(urlOf(name), download(urlOf(name), { size: sizes[name] }));
  if (!blob) throw new Error(`${name} is missing from this page. Save it again from Share.`);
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
 * Starts a download that the next `ownFile` for that name will take over.
 * @param {string} name
 */
export function fetchAhead(name) {
  const bytes = ownFile(name);
  bytes.catch(() => fetchedAhead.delete(name));
  fetchedAhead.set(name, bytes);
}

/** @param {string} name */
export async function compile(name) {
  const bytes = await ownFile(name);
  const isWasm = new TextDecoder().decode(bytes.slice(1, 4)) === "asm";
  if (!isWasm) {
    throw new Error(
      `${urlOf(name)}: the server sent something else, perhaps a login page. Log in again and reload the page.`,
    );
  }
  try {
    return await WebAssembly.compile(bytes);
  } catch (error) {
    throw new Error(
      "WebAssembly is blocked here. Allow it in the browser, or add 'wasm-unsafe-eval' to the " +
        `site's script-src policy. The browser said: ${error}`,
    );
  }
}

/**
 * Shares one run of some work among all who ask for the same key. A failure is not kept.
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

/**
 * Code that loads on demand. It is a classic script that leaves its exports on its own element:
 * that needs no global and no right MIME type, and works inline as well.
 * @type {(name: string) => Promise<any>}
 */
export const loadScript = shared(async (name) => {
  /** @type {HTMLScriptElement & {exported?: unknown}} */
  const element = document.createElement("script");
  const text = await (await packedFile(name))?.text();
  await new Promise((resolve) => {
    Object.assign(
      element,
      text ? { text } : { src: urlOf(name), onload: resolve, onerror: resolve },
    );
    element.nonce = script?.nonce ?? "";
    document.head.append(element);
    if (text) resolve(null); // it has run
  });
  element.remove();
  if (!element.exported) throw new Error(`${urlOf(name)}: ${whyUnreachable()}`);
  return element.exported;
});

/** A worker's script must come from the page's origin, or from a blob. */
export const workerUrl = shared(async (name) =>
  !isSingleFile && new URL(urlOf(name)).origin === origin
    ? urlOf(name)
    : URL.createObjectURL(new Blob([await ownFile(name)], { type: "text/javascript" })),
);

/** @param {string} scene */
export function posterUrl(scene) {
  const name = `assets/${scene}-poster.jpg`;
  return isSingleFile ? `data:image/jpeg;base64,${elementOf(name)?.text}` : urlOf(name);
}
