/** The entry point of dist/module.js, the element as an ES module. */

import { setBase } from "../runtime/files.js";
import { define } from "./define.js";

export { TellurionView } from "./element.js";

/**
 * Says where the files of dist/ are served, for a page whose bundler has moved this module.
 * @param {string | URL} folder
 */
export function setFolder(folder) {
  setBase(new URL(String(folder).replace(/\/?$/, "/"), globalThis.document?.baseURI));
}

setBase(import.meta.url);
// Define the element after the importing module has run, so that it can call setFolder first.
queueMicrotask(define);
