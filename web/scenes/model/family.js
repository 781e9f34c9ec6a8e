/** dist/model.js: the module's glue, and all that only models need. */
export { default } from "tellurion:glue/model";
export { Loader } from "./loader.js";
