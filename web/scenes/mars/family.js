/**
 * The entry point of dist/mars.js. It exports Emscripten's glue code for the wasm module, and the
 * code that only the scene `mars` needs.
 */
export { default } from "tellurion:glue/mars";
export { FileLoader } from "../../runtime/loading/file-loader.js";
export { SceneExtension } from "./extension.js";
