/** dist/tellurion.js: the classic script. */
import { define } from "./define.js";

define();
