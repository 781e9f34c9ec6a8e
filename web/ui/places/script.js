/** The entry point of dist/places.js, which a page loads when it first needs a town or a zone. */
import { PlaceFile } from "../../runtime/bindings/place-file.js";
import { startStandalone } from "../../runtime/bindings/standalone.js";

export { complete } from "./completion.js";
export { locate } from "./own-position.js";

/**
 * @param {WebAssembly.Module} module places.wasm
 * @param {ArrayBuffer} bytes
 */
export const openPlaceFile = async (module, bytes) =>
  new PlaceFile(await startStandalone(module), new Uint8Array(bytes));
