/** The entry point of dist/tellurion.js, the element as a classic script. */
import { define } from "./define.js";

define();
