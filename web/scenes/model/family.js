/**
 * The source of dist/model.js: the wasm module's glue, and the code that only scene `model` needs.
 */
export { default } from "tellurion:glue/model";
export { SceneExtension } from "./extension.js";
