/**
 * The source of dist/mars.js: the wasm module's glue, and the code that only scene `mars` needs.
 */
export { default } from "tellurion:glue/mars";
export { SceneExtension } from "./extension.js";
