/** Runs the decoder of src/host/web/image_exports.c, on whichever thread this is. */
import { readText } from "../bindings/wasm.js";

/** @import { Picture } from "../types.js" */
/** @typedef {{module: WebAssembly.Module, bytes: ArrayBuffer, channels: number, largestSide: number}} Job */

/** LARGEST_DECAL in src/render/assets.c. */
export const LARGEST_DECAL = 1024;

/**
 * @param {Job} job
 * @returns {Promise<Picture>}
 */
export async function decode({ module, bytes, channels, largestSide }) {
  const env = { emscripten_notify_memory_growth() {} };
  const { exports } = await WebAssembly.instantiate(module, { env });
  const memory = /** @type {WebAssembly.Memory} */ (exports.memory);
  const c = /** @type {Record<string, (...args: number[]) => number>} */ (exports);

  const file = c.tl_web_room_for(bytes.byteLength);
  if (!file) throw new Error("out of memory.");
  new Uint8Array(memory.buffer).set(new Uint8Array(bytes), file);
  const image = c.tl_web_decode(file, bytes.byteLength, channels, largestSide);
  if (!image) throw new Error(readText(memory, c.tl_web_message()));

  const [width, height, , start] = new Uint32Array(memory.buffer, image, 4);
  const pixels = new Uint8Array(memory.buffer).slice(start, start + width * height * channels);
  return { width, height, channels, pixels };
}
