/** dist/film.js: the module's glue, and all that only films need. */
export { default } from "tellurion:glue/film";
export { Loader } from "./loader.js";
