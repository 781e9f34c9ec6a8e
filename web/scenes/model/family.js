/**
 * The entry point of dist/model.js. It exports Emscripten's glue code for the wasm module, and the
 * code that only the scene `model` needs.
 */
export { default } from "tellurion:glue/model";
export { FileLoader } from "../../runtime/loading/file-loader.js";
export { SceneExtension } from "./extension.js";
