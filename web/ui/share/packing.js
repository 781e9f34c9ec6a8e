/**
 * Packs files into an HTML page, for a single file and for a lesson. web/runtime/files.js reads
 * them back. This module uses no DOM, so `tellurion-site` uses it too.
 *
 * Each file is a script element with the file's name in `data-file`. The user's files have "user/"
 * before their names. Scripts that run and the credits are plain text, a file that is used as a
 * data URL is in base 64, and all other files are gzipped and in base 64.
 */
import { toBase64 } from "../../runtime/link-text.js";
import { escapeHtml } from "./snippets.js";
import { localeWith, usedIdentifiers } from "./used-texts.js";

/**
 * @typedef {Pick<typeof import("tellurion:manifest"), "families" | "lightFamilies" | "fullParams" | "lazyPanels" | "sceneFiles" | "languages">} Manifest
 */
/** Reads a file of dist/. @typedef {(name: string) => Promise<ArrayBuffer | Uint8Array<ArrayBuffer>>} Read */

/** @type {(type: string, name: string, text: string) => string} */
const fileElement = (type, name, text) =>
  `<script type="${type}" data-file="${escapeHtml(name)}">${text}</script>`;

/**
 * @param {string} name
 * @param {BlobPart} contents
 */
export async function gzippedElement(name, contents) {
  // Compress every file, because gzip shrinks even JPEG files a little.
  const stream = new Blob([contents]).stream().pipeThrough(new CompressionStream("gzip"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  return fileElement("application/gzip", name, toBase64(bytes));
}

/** @type {(name: string, bytes: Uint8Array) => string} */
export const base64Element = (name, bytes) => fileElement("text/plain", name, toBase64(bytes));

/** @type {(read: Read, name: string) => Promise<string>} */
export const readText = async (read, name) => new TextDecoder().decode(await read(name));

/** @type {(read: Read, scene: string) => Promise<string>} */
export async function posterElement(read, scene) {
  const name = `assets/${scene}-poster.jpg`;
  // Some scenes have no poster.
  return base64Element(name, new Uint8Array(await read(name).catch(() => [])));
}

/**
 * The main script needs no escaping, because it is ASCII and contains no closing script tag. A test
 * checks both.
 * @param {Read} read
 * @param {string[]} [lightModules] those that the page holds in place of a scene's full module
 */
export async function mainElement(read, lightModules = []) {
  const light = lightModules.length > 0 ? ` data-light="${lightModules}"` : "";
  return `<script data-file="tellurion.js"${light}>${await readText(read, "tellurion.js")}</script>`;
}

/**
 * Packs the files of locales/, with only the texts that the page's code can show.
 * @param {Read} read
 * @param {string[]} tags the languages besides English, which gives a translation its identifiers
 * @param {string[]} names the other files of dist/ that the page holds
 * @param {string[]} scenes
 */
export async function localeElements(read, tags, names, scenes) {
  const textsOf = async (/** @type {string} */ tag) =>
    JSON.parse(await readText(read, `locales/${tag}.json`));
  const code = ["tellurion.js", ...names].filter((name) => /\.(js|wasm)$|^help\//.test(name));
  const ids = usedIdentifiers(await textsOf("en"), await Promise.all(code.map(read)), scenes);
  const elements = [...new Set(["en", ...tags])].map(async (tag) =>
    gzippedElement(`locales/${tag}.json`, localeWith(await textsOf(tag), ids)),
  );
  return (await Promise.all(elements)).join("\n");
}

/**
 * Lists the code and the assets that a widget needs when its reader has all controls.
 * @param {Pick<Manifest, "families" | "lazyPanels" | "sceneFiles">} manifest
 * @param {string} scene
 */
export function allFilesOf({ families, lazyPanels, sceneFiles }, scene) {
  const family = families[scene];
  return [
    `${family}.wasm`,
    `${family}.js`,
    `shaders/${family}.json`,
    ...lazyPanels[scene].map((name) => `${name}.js`),
    "code-editor.js",
    "encoding.js",
    "embed.css",
    ...sceneFiles[scene],
  ];
}
