/** Starts a wasm module that was linked without Emscripten's JavaScript. */
import { Wasm } from "./wasm.js";

/** @param {WebAssembly.Module} module */
export async function startStandalone(module) {
  const env = { emscripten_notify_memory_growth() {} };
  const { exports } = await WebAssembly.instantiate(module, { env });
  const c = Object.fromEntries(Object.entries(exports).map(([name, item]) => [`_${name}`, item]));
  return new Wasm(/** @type {any} */ (c), /** @type {WebAssembly.Memory} */ (exports.memory));
}
