/** dist/mars.js: the module's glue, and all that only terrain needs. */
export { default } from "tellurion:glue/mars";
export { Loader } from "./loader.js";
