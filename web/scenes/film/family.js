/**
 * The source of dist/film.js: the wasm module's glue, and the code that only scene `film` needs.
 */
export { default } from "tellurion:glue/film";
export { SceneExtension } from "./extension.js";
