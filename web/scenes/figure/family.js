/**
 * The entry point of dist/figure.js. It exports Emscripten's glue code for the light wasm module,
 * and the code that only the scene `figure` needs.
 */
export { default } from "tellurion:glue/figure";
export { FileLoader } from "../../runtime/loading/file-loader.js";
export { SceneExtension } from "./extension.js";
