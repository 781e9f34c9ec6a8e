/** dist/tellurion.js: the classic script. */
import { define } from "./element/define.js";

define();
