/**
 * The entry point of dist/film.js. It exports Emscripten's glue code for the wasm module, and the
 * code that only the scene `film` needs.
 */
export { default } from "tellurion:glue/film";
export { FileLoader } from "../../runtime/loading/file-loader.js";
export { SceneExtension } from "./extension.js";
