/** The entry point of dist/figure_full.js, the form of the scene `figure` with the ephemeris. */
export { default } from "tellurion:glue/figure_full";
export { FileLoader } from "../../runtime/loading/file-loader.js";
export { SceneExtension } from "../figure/extension.js";
