/**
 * Loads the list of towns and the map of zones on first use. The C code asks for a file
 * synchronously, and fails if it has not loaded. The caller then loads it and tries again.
 */
import { sizes } from "tellurion:manifest";
import { compile, loadScript, readPastCache, shared } from "./files.js";

/** @import { PlaceFile } from "./bindings/place-file.js" */

/** @type {Map<string, PlaceFile>} */
const loaded = new Map();
/** @type {Set<string>} */
const missed = new Set();

/** @param {string} name */
export function findPlaceFile(name) {
  if (!loaded.has(name)) missed.add(name);
  return loaded.get(name);
}

/** @type {(name: string) => Promise<PlaceFile>} */
export const loadPlaceFile = shared(async (name) => {
  const path = `assets/${name}`;
  const isWhole = (/** @type {ArrayBuffer} */ bytes) => bytes.byteLength === sizes[path];
  const [script, module, bytes] = await Promise.all([
    loadScript("places.js"),
    compile("places.wasm"),
    readPastCache(path, isWhole),
  ]);
  if (!isWhole(bytes)) throw new Error(`${path}: the file is cut short or damaged.`);
  const file = await script.openPlaceFile(module, bytes);
  loaded.set(name, file);
  return file;
});

/**
 * Runs `attempt`, and loads the files that it lacked.
 * @param {() => void} attempt
 * @returns {Promise<unknown> | null} null if it lacked none. The promise is never rejected, because
 *   the next attempt reports a file that is still missing.
 */
export function loadPlacesFor(attempt) {
  missed.clear();
  attempt();
  return missed.size > 0 ? Promise.allSettled([...missed].map(loadPlaceFile)) : null;
}
