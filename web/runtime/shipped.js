/** The files beside dist/core.js, for calls that cannot wait. */

/** Scene `model` needs no more than this, so a browser fetches it ahead. */
const FIGURE = "figure.glb";

/** In a variable, so that bundlers for the browser pass it by. */
const FS = "node:fs";

const nodeFiles = () => import(/* webpackIgnore: true */ /* @vite-ignore */ FS);

/** @param {URL} url */
export async function read(url) {
  if (url.protocol === "file:") return (await nodeFiles()).promises.readFile(url);
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url} could not be loaded: HTTP ${response.status}.`);
  return response.arrayBuffer();
}

/** Blocks the thread, which may then receive only text. @param {URL} url */
function downloadNow(url) {
  const request = new XMLHttpRequest();
  request.open("GET", url, false);
  request.overrideMimeType("text/plain; charset=x-user-defined");
  request.send();
  if (request.status === 404) return null;
  if (request.status !== 200)
    throw new Error(`${url} could not be loaded: HTTP ${request.status}.`);
  const text = request.responseText;
  return new Uint8Array(text.length).map((_, i) => text.charCodeAt(i));
}

/**
 * @param {URL} folder
 * @returns {Promise<(name: string) => Uint8Array | null>} reads a file on its first use
 */
export async function openShipped(folder) {
  const fs = folder.protocol === "file:" ? await nodeFiles() : null;
  const player = fs ? null : await read(new URL(FIGURE, folder)).catch(() => null);
  /** @type {Map<string, Uint8Array | null>} */
  const files = new Map(player ? [[FIGURE, new Uint8Array(player)]] : []);
  return (name) => {
    const url = new URL(encodeURIComponent(name), folder);
    if (!files.has(name))
      files.set(name, fs ? (fs.existsSync(url) ? fs.readFileSync(url) : null) : downloadNow(url));
    return files.get(name) ?? null;
  };
}
