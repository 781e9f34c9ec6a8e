/** The entry point of dist/module.js, the element as an ES module. */

import { setBase } from "../runtime/files.js";
import { define } from "./define.js";

export { TellurionView } from "./element.js";

/**
 * Sets the URL of the folder that holds the files of dist/. A page needs this if its bundler has
 * moved this module elsewhere.
 * @param {string | URL} folder
 */
export function setFolder(folder) {
  setBase(new URL(String(folder).replace(/\/?$/, "/"), globalThis.document?.baseURI));
}

setBase(import.meta.url);
// Define the element after the importing module has run, so that it can call setFolder first.
queueMicrotask(define);
